import type { Command } from 'commander';
import type { BriefFlags } from '../app/brief.js';
import { example, fieldFlag, historyFlag, roundFlag } from './flags.js';
import { finish } from './streams.js';

export function addBrief(program: Command): void {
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
    .addHelpText('after', example('cohort brief agenda.yaml', 'cohort brief allocation.json --agent ada'))
    .action(async (path: string, flags: BriefFlags) =>
      finish((await import('../app/brief.js')).runBrief(path, flags)),
    );
}
