import { diagnosticsOfRun, type Diagnosed } from '../base/diagnosed.js';
import { refuse } from '../base/diagnostics.js';
import { briefsFor, createBriefWriter, type BriefRequest } from '../briefs/brief.js';
import { aboutBriefs } from '../briefs/messages.js';
import type { AgendaFile, Allocation } from '../formats.js';
import { historyBefore } from '../history/campaign.js';
import { loadDocument, readSettledIdeas } from '../inputs/load.js';
import { logLines, logText } from '../output/escape.js';
import { isPattern, pathFor } from '../round/discover.js';
import { defineCommand, option, requiredOption } from './command.js';
import { fileOf, saveAll } from './frontends/outputs.js';
import { inputOf, switchOption, TEXT } from './option-types.js';
import { agentsOption, HISTORY_OPTIONS, ideasOption, outputOption, roundOption } from './shared-options.js';

export const briefCommand = defineCommand({
  summary: 'write the prompts: to plan, to work or to replan',
  description:
    "Print a prompt in Markdown. From an agenda, it asks for a pool. From an allocation, it is one agent's work order.",
  examples: ["cohort brief agenda.yaml -o 'briefs/{agent}.md'", 'cohort brief allocation.json --agent ada'],
  arguments: {
    from: requiredOption(
      '<file>',
      inputOf<AgendaFile | Allocation>('an agenda or an allocation'),
      'an agenda or an allocation',
    ),
  },
  options: {
    agent: option('<id>', TEXT, 'the agent that it is for'),
    replan: switchOption('ask fallback and unassigned agents for more candidates'),
    agents: agentsOption,
    round: roundOption,
    ...HISTORY_OPTIONS,
    ideas: ideasOption,
  },
  flags: { output: outputOption("write every agent's brief, as in 'briefs/{agent}.md', and list the files") },

  start(values, { readers }): Diagnosed<BriefRequest> {
    const from = loadDocument(values.from, ['agenda', 'allocation']);
    const history =
      values.history &&
      historyBefore(readers!.historyAt(values.history, values.field), values.round ?? from.agenda.round);
    return {
      result: { ...values, from, earlier: history?.earlier, ideas: readSettledIdeas(values.ideas) },
      diagnostics: [...from.diagnostics, ...(history?.diagnostics ?? [])],
    };
  },

  async run(start, flags) {
    const { result: request, diagnostics } = start();
    const { from, agent, agents } = request;
    const pattern = fileOf(flags);
    if (pattern === undefined) return { stdout: createBriefWriter(request)(agent), diagnostics };

    const isForOne = agent !== undefined || !(agents ?? from.agenda.roster ?? from.kind === 'allocation');
    if (!isPattern(pattern) && !isForOne) refuse(aboutBriefs.one_brief_each());
    const briefs = isPattern(pattern)
      ? briefsFor(request)
      : new Map([['', createBriefWriter(request)(agent)]]);
    const findings = briefs.size === 0 ? [aboutBriefs.nobody_replans()] : [];
    const files = new Map<string, string>();
    for (const [owner, text] of briefs) {
      const file = pathFor(pattern, owner);
      if (file === null) findings.push(aboutBriefs.unfit_name(owner));
      else files.set(file, text);
    }
    await saveAll(files);
    return {
      stdout: logLines([...files.keys()].map((file) => `${logText(file)}\n`).join('')),
      diagnostics: [...diagnostics, ...diagnosticsOfRun(findings).printed],
    };
  },
});
