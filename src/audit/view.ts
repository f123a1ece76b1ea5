import { groupBy, tally } from '../base/collections.js';
import { index } from '../base/words.js';
import type { Audit } from '../formats.js';
import { conflictBlocks, evidenceFor, howToSettle, settlingWays, unsureBlocks } from '../ideas/view.js';
import { figureColumn, figureOf, list, type Annotation, type Block, type View } from '../output/blocks.js';
import { cellOf, tabbed } from '../output/data.js';
import { bestFirst } from '../round/metric.js';
import { VERDICT_TONES } from '../round/wording.js';
import { branchesView } from './branches-view.js';
import type { ideasChart } from './ideas-chart.js';
import {
  agentHint,
  auditNextSteps,
  auditVerdict,
  baseLine,
  collapseLines,
  countWorks,
  isOfOpenBranches,
  memberLine,
  readingLines,
  repeatLines,
} from './wording.js';

const SHOWN_COLLAPSES = 5;
/** A table that ranks ideas has at most this many rows. */
const SHOWN_IDEAS = 8;

export function auditView(audit: Audit, chart?: typeof ideasChart): View {
  if (audit.branches) return branchesView(audit, audit.branches, chart);
  const verdict = auditVerdict(audit);
  const isOpen = isOfOpenBranches(audit);
  const byIdea = groupBy(audit.experiments, ({ idea }) => idea);
  const repeated = audit.ideas
    .filter((idea) => idea.count > 1)
    .map((idea) => ({ idea, members: byIdea.get(idea.name)! }));
  const groups = repeated.map(({ idea, members }) => {
    const rounds = tally(members.map(({ round }) => round)).size;
    return {
      name: idea.name,
      about: `${countWorks(idea.count, audit)}${rounds > 1 ? ` in ${rounds} rounds` : ''}, joined by ${evidenceFor(idea)}.`,
      members: members.map(memberLine),
    };
  });
  const openTone = repeated.length > 0 ? 'warn' : 'good';

  return {
    title: 'Audit',
    mustFit: true,
    verdict,
    tone: isOpen ? openTone : audit.rounds_from === null ? 'plain' : VERDICT_TONES[audit.verdict],
    advice: [
      ...collapseLines(audit, SHOWN_COLLAPSES),
      ...(audit.experiments.length > 0 ? baseLine(audit) : []),
      ...agentHint(audit),
      ...(audit.sure === false && (isOpen || audit.rounds_from === null)
        ? [`The groups are a guess. ${settlingWays(audit)}`]
        : howToSettle(audit)),
    ],
    next: auditNextSteps(audit),
    blocks:
      audit.experiments.length === 0
        ? []
        : [
            ...(groups.length > 0 ? [figureOf(chart?.(audit))] : []),
            ...bestTable(audit),

            ...(groups.length > 0
              ? [{ kind: 'groups', title: 'Repeated and similar ideas', groups } as const]
              : []),
            ...conflictBlocks(audit.conflicts),
            ...list('Repeats', repeatLines(audit)),
            ...(audit.rounds.length > 1 ? [roundsTable(audit)] : []),
            ...list('How it was read', readingLines(audit)),
            ...unsureBlocks(audit, (name) => audit.experiments.find(({ id }) => id === name)?.text),
          ],
    annotations: [
      { level: 'notice', title: 'Audit', message: verdict },
      ...collapseLines(audit, Infinity).map((message): Annotation => ({
        level: 'error',
        title: 'Collapsed',
        message,
      })),
    ],
  };
}

function bestTable({ ideas, better, columns }: Audit): Block[] {
  if (!better) return [];
  const ranking = bestFirst(
    ideas.map((idea) => ({ ...idea, ...idea.best })),
    better,
  );
  return [
    {
      kind: 'table',
      columns: [
        figureColumn(`best ${columns.metric ?? 'value'}`),
        { title: 'in' },
        figureColumn('tries'),
        { title: 'best ideas', kind: 'prose' },
      ],
      rows: ranking
        .slice(0, SHOWN_IDEAS)
        .map(({ value, id = '', count, name }) => [String(value), id, String(count), name]),
    },
  ];
}

function roundsTable({ rounds }: Audit): Block {
  return {
    kind: 'table',
    columns: [
      { title: 'round' },
      ...['experiments', 'ideas', 'HHI'].map(figureColumn),
      { title: 'verdict' },
      { title: 'largest idea', kind: 'prose' },
    ],
    rows: rounds.map((round) => [
      round.round,
      String(round.experiments),
      String(round.ideas),
      index(round.hhi),
      { text: round.doubt === 'unsettled' ? round.doubt : round.verdict, tone: VERDICT_TONES[round.verdict] },
      round.largest_count > 1 ? `${round.largest} (${round.largest_count})` : '',
    ]),
  };
}

/**
 * id, idea and the id that it repeats, and for a branch its state, its tip and its refs.
 * A spreadsheet would take a cell that begins with =, +, -, @ or a quote for a formula, or for quoted.
 */
export function auditTsv({ experiments, branches }: Audit): string {
  const inert = (text: string | null = null): string => cellOf(text ?? '').replace(/^\s*[=+\-@"]/, '\\$&');
  const experimentOf = new Map(experiments.map((one) => [one.id, one]));
  const rows =
    branches?.map(({ id, state, of, commit, refs }) => {
      const experiment = experimentOf.get(id);
      return [
        id,
        experiment?.idea,
        experiment && (state === 'repeat' || state === 'contained') ? of : null,
        state,
        commit,
        refs.join(' '),
      ];
    }) ?? experiments.map(({ id, idea, repeats }) => [id, idea, repeats]);
  return tabbed(rows.map((cells) => cells.map(inert)));
}
