import type { Command } from 'commander';
import { EXIT } from '../gate/exit-codes.js';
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
    .summary('print a stored allocation or measurement')
    .description('Print a stored allocation or measurement as its command did.')
    .argument('<file>', 'an allocation or a measurement')
    .option('--agent <id>', "tell one agent's story")
    .addOption(formatFlag(ALL_FORMATS))
    .addHelpText('after', example('cohort show allocation.json --agent ada'))
    .action(finishing(runShow));
}

async function runShow(path: string, { agent, format = 'table' }: ShowFlags): Promise<Outcome> {
  const loaded = load(path, ['allocation', 'measurement']);
  if (agent !== undefined)
    return {
      ...renderedStory(loaded, agent, await renderRequest(format, [])),
      diagnostics: [],
      exitCode: EXIT.done,
    };
  const result = loaded.kind === 'allocation' ? loaded.allocation : loaded.measurement;
  return delivered({ result, diagnostics: result.diagnostics }, { format });
}
