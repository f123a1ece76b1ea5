import type { Command } from 'commander';
import { EXIT } from '../../measure/gates.js';
import { resultOf } from '../../round/read/stored.js';
import { ALL_FORMATS, type Format } from '../uses/formats.js';
import { renderedStory } from '../uses/render.js';
import { example, formatFlag } from './flags.js';
import { load } from './inputs.js';
import { delivered, renderRequest } from './outputs.js';
import { finishing, type Outcome } from './streams.js';

interface ShowFlags {
  readonly agent?: string;
  readonly format?: Format;
}

export function add(program: Command): void {
  program
    .command('show')
    .summary('print a stored result again')
    .description('Print a stored result as its command did.')
    .argument('<file>', 'an allocation, a measurement, an audit or a sweep')
    .option('--agent <id>', "tell one agent's story")
    .addOption(formatFlag(ALL_FORMATS))
    .addHelpText('after', example('cohort show allocation.json --agent ada'))
    .action(finishing(runShow));
}

async function runShow(path: string, { agent, format = 'table' }: ShowFlags): Promise<Outcome> {
  if (agent !== undefined)
    return {
      ...renderedStory(load(path, ['allocation', 'measurement']), agent, await renderRequest(format, [])),
      diagnostics: [],
      exitCode: EXIT.done,
    };
  const result = resultOf(load(path, ['allocation', 'measurement', 'audit', 'sweep']));
  return delivered({ result, diagnostics: result.diagnostics }, { format });
}
