// What a round kept, and why each work was or was not kept. next, show and the action all say it in these words.
import { unique } from '../base/collections.js';
import { tidy } from '../base/ratio.js';
import { clip, oneLine, percent, series, titleOf, UNKNOWN } from '../base/words.js';
import type { Difference, Fate, Measurement, RoundResult, Withheld } from '../formats.js';
import { commandBlocks, figureColumn, list, type Block, type Cell } from '../output/blocks.js';
import { bestFirstBy, valueText, type Better } from '../round/metric.js';
import { describePart } from '../round/parts.js';
import { costBlocks } from './cost.js';

export const FATES: Readonly<Record<Fate, string>> = {
  kept: 'kept',
  unchanged: 'changed nothing',
  unfinished_merge: 'left a merge or a rebase unfinished',
  conflict_markers: 'left conflict markers',
  submodule_changed: 'changed a submodule',
  does_not_apply: "does not apply to the round's start",
  not_found: 'its worktree is gone',
  holds_key: 'put one of your keys into a tracked file',
  only_protected: 'changed only protected files',
  not_built: 'said that it built nothing',
  no_report: 'gave no report',
  said_no: 'said that it did not help',
  failed_setup: 'failed the set-up',
  failed_test: 'failed the test',
  no_result: 'has no result',
  no_gain: 'gained nothing',
  not_best: 'was not the best',
  conflicts: 'conflicts with what is kept',
  breaks_test: 'fails with what is kept',
  adds_nothing: 'adds nothing to what is kept',
  not_chosen: 'not chosen',
};

const WITHHELD: Readonly<Record<Withheld['reason'], string>> = {
  outside_link: 'a link that leads outside',
  secret: 'may hold secrets',
  repository: 'another repository',
  ignored_by_user: 'you have it as an ignored path',
  campaign_file: "one of cohort's own files",
  protected: 'protected',
  key: 'holds one of your keys',
  too_large: 'new, and over 10 MB',
  stash: 'the changes that match your stash',
};

export const withheldList = (paths: readonly Withheld[]): string =>
  series(
    paths.map(
      ({ path, reason, section }) =>
        `${section === undefined ? '' : `${section} in `}${path} (${WITHHELD[reason]})`,
    ),
    8,
  );

export function resultSentence(
  { by, kept, before, after, combined }: RoundResult,
  { metric }: Measurement,
): string {
  if (by === null) return 'Nothing is kept yet: with no metric, the choice is yours.';
  if (kept.length === 0)
    return by === 'add_up'
      ? 'Nothing was kept: no work is sound and changes a file.'
      : `Nothing was kept: no work is known to have helped${before === null ? '' : `. ${metric?.key} stays at ${valueText(before, metric)}`}.`;
  const who = `Kept the work of ${series(kept, 6)}${by === 'choice' ? ', as you chose' : ''}${combined === 'kept' ? ', with what the combine step added' : ''}`;
  if (!metric || after === null) return `${who}.`;
  const change =
    before === null
      ? `is ${valueText(after, metric)}`
      : `went from ${valueText(before, metric)} to ${valueText(after, metric)}`;
  return `${who}: ${metric.key} ${change}${by === 'reports' ? ", on the agent's own word" : ''}.`;
}

/** Compares the works, so that a person can choose. `diffs` has the command that shows each one. */
export function workBlocks(
  result: RoundResult,
  measurement: Measurement,
  diffs: ReadonlyMap<string, string> = new Map(),
): Block[] {
  const { metric, work = [] } = measurement;
  const reportOf = new Map(work.map((one) => [one.agent, one]));
  const works = metric ? bestWorksFirst(result.works, metric.better) : result.works;
  const hasTests = works.some(({ test }) => test !== null);
  const hasSizes = works.some(({ lines }) => lines !== null);
  if (works.length === 0) return [];
  return [
    {
      kind: 'table',
      columns: [
        { title: 'agent' },
        { title: 'work', kind: 'prose' },
        ...(hasTests ? [{ title: 'test' }] : []),
        ...(metric ? [figureColumn(metric.key)] : []),
        ...(hasSizes ? [figureColumn('lines')] : []),
        { title: 'result', kind: 'prose' },
      ],
      rows: works.map(({ agent, test, value, lines, ...outcome }): Cell[] => [
        agent,
        titleOf(reportOf.get(agent)?.text ?? '', 80) ||
          (reportOf.get(agent)?.state === 'built' ? '' : '(no report)'),
        ...(hasTests ? [test === 'failed' ? { text: test, tone: 'bad' as const } : (test ?? 'not run')] : []),
        ...(metric ? [valueText(value, metric)] : []),
        ...(hasSizes ? [String(lines ?? UNKNOWN)] : []),
        fateCell(outcome, result),
      ]),
    },
    ...(result.combined === null || result.combined === 'kept'
      ? []
      : [
          {
            kind: 'text',
            text: `The work of the combine step was not kept: it ${FATES[result.combined]}.`,
          } as const,
        ]),
    ...list(
      'Reported otherwise than measured',
      works.flatMap(({ agent, value, reported }) =>
        reported === undefined
          ? []
          : `${agent} reported ${reported}, and measures ${valueText(value, metric)}.`,
      ),
    ),
    ...list(
      'Left out',
      works.flatMap(({ agent, left_out }) =>
        left_out.length === 0 ? [] : `${agent}: ${withheldList(left_out)}.`,
      ),
    ),
    ...list(
      'Lessons',
      works.flatMap(({ agent }) => {
        const lesson = reportOf.get(agent)?.lesson;
        return lesson ? `${agent}: ${clip(oneLine(lesson), 600)}` : [];
      }),
    ),
    ...costBlocks(measurement),
    ...commandBlocks(
      "To see a work's diff",
      works.flatMap(({ agent }) => diffs.get(agent) ?? []),
    ),
  ];
}

type ResultWork = RoundResult['works'][number];

/** Each work's gain is over its own runs of the start, since values from different minutes cannot be compared. */
function bestWorksFirst(works: readonly ResultWork[], better: Better): ResultWork[] {
  const haveChanges = works.some(({ difference }) => difference);
  const ranked = bestFirstBy(works, better, ({ difference, value }) =>
    haveChanges ? difference?.change : value,
  );
  return unique([...ranked, ...works]);
}

function whyNoGainText(fate: Fate, { effect, change, spread }: Difference): string {
  const verdict =
    effect !== 'worse' ? FATES[fate] : fate === 'no_gain' ? 'is worse' : 'makes what is kept worse';
  const runs = spread === null ? '' : `, where the runs spread by ${percent(spread)}`;
  return `${verdict}: ${change > 0 ? '+' : ''}${percent(change)}${runs}`;
}

function fateCell(
  { fate, held, difference, fault }: Pick<ResultWork, 'fate' | 'held' | 'difference' | 'fault'>,
  { combined }: RoundResult,
): Cell {
  if (fate === 'kept') return { text: FATES.kept, tone: 'good' };
  if (difference && (fate === 'no_gain' || fate === 'adds_nothing')) return whyNoGainText(fate, difference);
  if (fate === 'no_result' && fault) return `${FATES.no_result}: the benchmark ${fault}`;
  if (held === undefined) return FATES[fate];
  // Only all of a work is 100%.
  const share = held === null ? '' : `: the result holds ${Math.floor(tidy(100 * held))}% of its added lines`;
  return { text: `went to the combiner${share}`, tone: combined === 'kept' ? 'good' : 'plain' };
}

/** Names each part of the code whose agent's work the result lacks. */
export function partsLeftOver({ parts = [], work = [], result }: Measurement): string[] {
  const inResult = new Set(result && agentsInResult(result));
  return parts
    .filter(({ agent }) => !inResult.has(agent))
    .map((part) => {
      const wasBuilt = work.some(({ agent, state }) => agent === part.agent && state === 'built');
      return `${wasBuilt ? 'Nothing is kept of' : 'Nobody worked on'} the part of ${part.agent}: ${describePart(part)}.`;
    });
}

/** A work that went to the combine step is in the result wherever that step's work was kept. */
export const agentsInResult = ({ kept, combined, works }: RoundResult): string[] => [
  ...kept,
  ...works.flatMap(({ agent, held }) => (combined === 'kept' && held !== undefined ? agent : [])),
];
