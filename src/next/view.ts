// Where a round stands: what is wanted from whom, or at its end, what was kept and how to take it.
import { allocationView, shareBlocks } from '../allocate/view.js';
import { count, series, shellWord } from '../base/words.js';
import type { Allocation, Measurement, Next, RoundResult } from '../formats.js';
import { costText } from '../measure/cost.js';
import { mergeAdvice } from '../measure/merging.js';
import { partsLeftOver, workBlocks } from '../measure/result-view.js';
import { ledByResult, measurementView, varietyView } from '../measure/view.js';
import { measurementAdvice } from '../measure/wording.js';
import {
  commandBlocks,
  figureColumn,
  list,
  titled,
  type Block,
  type SuggestedCommand,
  type View,
} from '../output/blocks.js';
import { valueText } from '../round/metric.js';
import { FINDINGS_RECIPE } from './messages.js';

type Task = Next['tasks'][number];
type Charts = Parameters<typeof measurementView>[1];

const WANTED: Readonly<Record<Exclude<Next['step'], 'done'>, string>> = {
  plan: 'to plan',
  mend: 'to mend what they planned',
  settle_plans: 'to say which plans are one idea',
  replan: 'to plan again, since the cohort has no room for what they offered',
  build: 'to build',
  settle_work: 'to say which of the works are one idea',
  combine: 'to combine the works that git cannot merge',
};

const HOW = [
  "For each task, start a fresh agent in the task's folder, and give it the prompt. They can all run at once.",
  'Save what the agent says as the answer, but only once it has ended: an answer that exists is final. Leave an empty file for an agent that failed.',
];

export const whoHas = ({ agent, role }: Task): string =>
  agent ?? (role === 'judge' ? 'a judge' : 'a combiner');

/** With `tablesCommand`, the end of a round leaves the tables on variety to that command. */
export function nextView(next: Next, rows: number, charts?: Charts, tablesCommand?: string): View {
  const { round, step, tasks, measurement, allocation } = next;
  if (measurement) return endView(next, measurement, charts, tablesCommand);
  const allocated = allocation && allocatedView(allocation, rows);
  return {
    title: titled('Tasks', round),
    verdict: `Round ${round} waits for ${series(tasks.map(whoHas), 6)} ${step === 'done' ? '' : WANTED[step]}.`,
    tone: 'plain',
    advice: HOW,
    next: ['Then run cohort next again.'],
    blocks: [
      ...(allocated ? [{ kind: 'text', text: allocated.verdict } as const, ...allocated.blocks] : []),
      { kind: 'code', lines: tasks.flatMap(taskLines) },
    ],
    annotations: [],
  };
}

/** Shows who builds what. The rest of the allocation's view is about commands that a round runs by itself. */
export function allocatedView(allocation: Allocation, rows: number): View {
  const view = allocationView(allocation, rows);
  return {
    ...view,
    advice: [],
    next: [],
    blocks: [
      ...view.blocks.slice(0, 1),
      ...(allocation.assignments.length > rows ? [] : shareBlocks(allocation)),
    ],
    annotations: [],
  };
}

function taskLines({ role, agent, folder, prompt, answer }: Task): string[] {
  return [
    agent === null ? role : `${role}: ${agent}`,
    `  folder  ${folder}`,
    `  prompt  ${prompt}`,
    `  answer  ${answer}`,
  ];
}

function endView(
  next: Next,
  measurement: Measurement,
  charts: Charts,
  tablesCommand: string | undefined,
): View {
  const { round, ending, chain, commands } = next;
  const { result, metric } = measurement;
  const over = `Round ${round} is over. Commit its folder, and ideas.yaml if there is one. Start another with cohort run, or with cohort next --new.`;
  if (!result)
    return {
      ...measurementView(measurement, charts),
      advice: measurementAdvice(measurement),
      next: [...mergeAdvice(measurement), over],
    };

  const variety = varietyView(measurement, charts);
  const view = ledByResult(variety, result, measurement);
  const isOneLine = tablesCommand !== undefined && variety.tone === 'good';
  const diffs = new Map(ending?.diffs.map(({ agent, command }) => [agent, command]));
  return {
    ...view,
    verdict: chain && chain.length > 1 ? chainSentence(chain, metric) : view.verdict,
    advice: [
      ...(ending ? [...obstacleLines(ending), ...repliesLines(ending)] : []),
      ...partsLeftOver(measurement),
    ],
    next: [],
    commands: [...(ending?.merge ? [mergeSuggestion(ending.merge)] : []), ...choiceCommand(result)],
    isSaidOnce: true,
    blocks: [
      ...chainTable(next, metric),
      ...workBlocks(result, measurement, diffs),
      { kind: 'text', text: [variety.verdict, ...variety.next].join(' ') },
      ...list('Behind that verdict', isOneLine ? [] : measurementAdvice(measurement)),
      ...(tablesCommand === undefined ? variety.blocks : commandBlocks('To see the tables', [tablesCommand])),
      ...commandBlocks(
        'To tidy up',
        commands.filter((command) => command !== ending?.merge),
      ),
      ...list('Worktrees that are spared', ending?.spared.map(sparedLine) ?? []),
      { kind: 'text', text: over },
    ],
  };
}

export const mergeSuggestion = (line: string): SuggestedCommand => ({ purpose: 'To take it, run:', line });

const repliesLines = ({ replies }: NonNullable<Next['ending']>): string[] =>
  replies === undefined
    ? []
    : [`No agent changed a file. Their replies are in ${replies}. ${FINDINGS_RECIPE}`];

function choiceCommand({ by, works }: RoundResult): SuggestedCommand[] {
  const example = works.find(({ fate }) => fate === 'not_chosen') ?? works.find(({ lines }) => lines !== 0);
  if (by !== null || !example) return [];
  return [
    {
      purpose: 'Compare the works below, and name one or more with --choose, as in:',
      line: `cohort next --choose ${shellWord(example.agent)}`,
    },
  ];
}

function obstacleLines({ obstacle, start }: NonNullable<Next['ending']>): string[] {
  const reasons = {
    merged: 'Your branch holds it already.',
    lacks_start: `No merge is offered, because your branch lacks the commit ${start.slice(0, 7)} at which you began, and would get that too. Switch to a branch that has it, and run cohort next.`,
    not_here: 'No merge is offered, because the result was made in another clone.',
    conflicts:
      'It conflicts with what your branch has gained since the round began, so the merge will need your help.',
  };
  return obstacle === null ? [] : [reasons[obstacle]];
}

export const sparedLine = ({ folder, files }: NonNullable<Next['ending']>['spared'][number]): string =>
  `${folder}: ${files.length > 0 ? `only it has ${series(files, 6)}` : 'it may hold work that is on no branch'}.`;

function chainSentence(chain: NonNullable<Next['chain']>, metric: Measurement['metric']): string {
  const gains = chain.filter(({ kept }) => kept.length > 0);
  const rounds = count(chain.length, 'round');
  if (gains.length === 0) return `Nothing was kept in ${rounds}.`;
  const kept = `Kept ${count(gains.flatMap(({ kept }) => kept).length, 'work')} in ${rounds}`;
  const { after } = gains.at(-1)!;
  return after === null
    ? `${kept}.`
    : `${kept}: ${metric?.key} went from ${valueText(chain[0]!.before, metric)} to ${valueText(after, metric)}.`;
}

function chainTable({ chain = [] }: Next, metric: Measurement['metric']): Block[] {
  if (chain.length < 2) return [];
  const isMeasured = chain.some(({ before }) => before !== null);
  return [
    {
      kind: 'table',
      columns: [
        { title: 'round' },
        ...(isMeasured ? [figureColumn(`${metric?.key} before`), figureColumn(`${metric?.key} after`)] : []),
        figureColumn('cost'),
        { title: 'kept', kind: 'prose' },
      ],
      rows: chain.map(({ round, kept, before, after, cost }) => [
        round,
        ...(isMeasured
          ? [before, kept.length > 0 ? after : before].map((value) => valueText(value, metric))
          : []),
        costText(cost),
        series(kept, 6) || 'nothing',
      ]),
    },
  ];
}

/** No path holds a tab or a line break, so none is escaped. */
export const tasksTsv = ({ tasks }: Next): string =>
  tasks.map(({ role, folder, prompt, answer }) => `${[role, folder, prompt, answer].join('\t')}\n`).join('');
