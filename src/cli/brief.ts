import type { Command } from 'commander';
import { EXIT } from '../gate/exit-codes.js';
import { briefFor } from '../uses/brief.js';
import { historyDiagnostics } from '../uses/given.js';
import { example, fieldFlag, historyFlag, roundFlag } from './flags.js';
import { loadSources, type HistoryFlags } from './history.js';
import { entriesAt, ideasFlag } from './ideas-file.js';
import { load } from './inputs.js';
import { finishing, type Outcome } from './streams.js';

interface BriefFlags extends HistoryFlags {
  readonly agent?: string;
  readonly replan?: boolean;
  readonly round?: string;
  readonly ideas?: string;
}

export function add(program: Command): void {
  program
    .command('brief')
    .summary('print a prompt: to plan, to work or to replan')
    .description(
      "Print a prompt in Markdown. From an agenda, it asks for a pool. From an allocation, it is one agent's work order.",
    )
    .argument('<file>', 'an agenda or an allocation')
    .option('--agent <id>', 'the agent that it is for')
    .option('--replan', 'ask a fallback or unassigned agent for more candidates')
    .addOption(roundFlag())
    .addOption(historyFlag())
    .addOption(fieldFlag())
    .addOption(ideasFlag())
    .addHelpText('after', example('cohort brief agenda.yaml', 'cohort brief allocation.json --agent ada'))
    .action(finishing(runBrief));
}

function runBrief(path: string, flags: BriefFlags): Outcome {
  const loaded = load(path, ['agenda', 'allocation']);
  const history = flags.history && loadSources(flags.history, flags.field).sources;
  return {
    stdout: briefFor({ ...flags, from: loaded, history, ideas: entriesAt(flags.ideas) }),
    diagnostics: [
      ...loaded.diagnostics,
      ...historyDiagnostics(history, flags.round ?? loaded.agenda.round).printed,
    ],
    exitCode: EXIT.done,
  };
}
