import type { Command } from 'commander';
import { located, refuse } from '../../base/diagnostics.js';
import { aboutBriefs } from '../../briefs/messages.js';
import { historyDiagnostics } from '../../history/sources.js';
import { EXIT } from '../../measure/gates.js';
import { logLines, logText } from '../../output/escape.js';
import { isPattern, pathFor } from '../../round/discover.js';
import { briefFor, briefsFor } from '../uses/brief.js';
import { agentsFlag, example, fieldFlag, historyFlag, roundFlag, type HistoryFlags } from './flags.js';
import { entriesAt, ideasFlag } from './ideas-file.js';
import { load } from './inputs.js';
import { fileOf, saveAll } from './outputs.js';
import { finishing, type Outcome } from './streams.js';

interface BriefFlags extends HistoryFlags {
  readonly agent?: string;
  readonly agents?: readonly string[];
  readonly output?: string;
  readonly replan?: boolean;
  readonly round?: string;
  readonly ideas?: string;
}

export function add(program: Command): void {
  program
    .command('brief')
    .summary('write the prompts: to plan, to work or to replan')
    .description(
      "Print a prompt in Markdown. From an agenda, it asks for a pool. From an allocation, it is one agent's work order.",
    )
    .argument('<file>', 'an agenda or an allocation')
    .option('--agent <id>', 'the agent that it is for')
    .option(
      '-o, --output <pattern>',
      "write every agent's brief, as in 'briefs/{agent}.md', and list the files",
    )
    .option('--replan', 'ask fallback and unassigned agents for more candidates')
    .addOption(agentsFlag())
    .addOption(roundFlag())
    .addOption(historyFlag())
    .addOption(fieldFlag())
    .addOption(ideasFlag())
    .addHelpText(
      'after',
      example("cohort brief agenda.yaml -o 'briefs/{agent}.md'", 'cohort brief allocation.json --agent ada'),
    )
    .action(finishing(runBrief));
}

async function runBrief(path: string, flags: BriefFlags): Promise<Outcome> {
  const from = load(path, ['agenda', 'allocation']);
  const history = flags.history && (await import('./history.js')).loadSources(flags.history, flags.field);
  const request = { ...flags, from, history: history?.sources, ideas: entriesAt(flags.ideas) };
  const diagnostics = [
    ...from.diagnostics,
    ...historyDiagnostics(history?.sources, flags.round ?? from.agenda.round).printed,
  ];
  const pattern = fileOf(flags);
  if (pattern === undefined) return { stdout: briefFor(request), diagnostics, exitCode: EXIT.done };

  const isForOne =
    flags.agent !== undefined || !(flags.agents ?? from.agenda.roster ?? from.kind === 'allocation');
  if (!isPattern(pattern) && !isForOne) refuse(aboutBriefs.one_brief_each());
  const briefs = isPattern(pattern) ? briefsFor(request) : new Map([['', briefFor(request)]]);
  if (briefs.size === 0) diagnostics.push(located(aboutBriefs.nobody_replans()));
  const files = new Map<string, string>();
  for (const [agent, brief] of briefs) {
    const file = pathFor(pattern, agent);
    if (file === null) diagnostics.push(located(aboutBriefs.unfit_name(agent)));
    else files.set(file, brief);
  }
  await saveAll(files, [path, flags.ideas ?? [], history?.files ?? []].flat());
  return {
    stdout: logLines([...files.keys()].map((file) => `${logText(file)}\n`).join('')),
    diagnostics,
    exitCode: EXIT.done,
  };
}
