// What a metric says to merge.
import { series, titleOf, UNKNOWN } from '../base/words.js';
import type { Measurement } from '../formats.js';
import { conflictLine } from '../ideas/view.js';
import { figureColumn, list, type Block, type Cell } from '../output/blocks.js';
import { bestFirst, type MetricEffect } from '../round/metric.js';

const EFFECTS: Readonly<Record<MetricEffect, Cell>> = {
  better: 'better, but a repeat',
  worse: { text: 'worse', tone: 'bad' },
  within_noise: 'within noise',
};

/** Every value, best first, with what to merge marked. */
export function metricBlocks({ metric, best = [], best_conflicts = [], work = [] }: Measurement): Block[] {
  const valued = metric ? bestFirst(work, metric.better) : [];
  if (!metric || valued.length === 0) return [];
  const merged = new Set(best.map(({ agent }) => agent));
  return [
    { kind: 'heading', text: 'What to merge' },
    {
      kind: 'table',
      columns: [
        { title: 'agent' },
        figureColumn(metric.key),
        { title: 'effect' },
        { title: 'work', kind: 'prose' },
      ],
      rows: valued.map(({ agent, value, effect, helped, text }) => [
        agent,
        String(value),
        merged.has(agent)
          ? { text: effect ? 'better: merge' : 'said to help: merge', tone: 'good' }
          : helped === false && (effect ?? 'better') === 'better'
            ? { text: 'said not to help', tone: 'bad' }
            : effect
              ? EFFECTS[effect]
              : UNKNOWN,
        titleOf(text ?? '', 80),
      ]),
    },
    ...list('More conflicts among those', best_conflicts.slice(NAMED_CONFLICTS).map(conflictLine)),
  ];
}

/** The conclusion names so many, and a list has the rest. */
const NAMED_CONFLICTS = 3;

export function mergeAdvice({ metric, best = [], best_conflicts = [], work = [] }: Measurement): string[] {
  if (!metric) return [];
  const { key, baseline } = metric;
  const unmeasured = work.filter(({ helped, value }) => helped && value === null).map(({ agent }) => agent);
  const values = series(
    best.map(({ agent, value }) => `${agent} (${value})`),
    6,
  );
  const ground =
    baseline === null
      ? "on the agents' own word, for lack of --baseline"
      : `against a baseline of ${baseline}`;
  return [
    best.length === 0
      ? `Nothing to merge: no work with a known ${key} helped, ${ground}.`
      : `Merge${best.length > 1 ? ', best first' : ''}: ${values}, by ${key} ${ground}.`,
    ...(best.length > 0
      ? ['Each was measured alone, and gains may not add up, so measure again after each merge.']
      : []),
    ...(best_conflicts.length > 0
      ? [`Likely to conflict: ${best_conflicts.slice(0, NAMED_CONFLICTS).map(conflictLine).join(' ')}`]
      : []),
    ...(unmeasured.length > 0 ? [`${series(unmeasured, 6)} claimed a gain, but gave no ${key}.`] : []),
  ];
}
