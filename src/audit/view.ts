import { groupBy, tally } from '../base/collections.js';
import { index } from '../base/words.js';
import type { Audit } from '../formats.js';
import { conflictBlocks, howToSettle, settlingWays, unsureBlocks } from '../ideas/view.js';
import { evidenceFor, IDEA_AGENDA } from '../ideas/wording.js';
import { figureColumn, figureOf, list, type Annotation, type Block, type View } from '../output/blocks.js';
import { cellOf, tabbed } from '../output/data.js';
import { bestFirst } from '../round/metric.js';
import { VERDICT_TONES } from '../round/wording.js';
import type { ideasChart } from './ideas-chart.js';
import {
  agentHint,
  auditNextSteps,
  auditVerdict,
  baseLine,
  collapseLines,
  isOfOpenBranches,
  memberLine,
  readingLines,
  repeatLines,
  some,
} from './wording.js';

const SHOWN_COLLAPSES = 5;
/** Of a table that ranks ideas. */
const SHOWN_IDEAS = 8;

const AGENDA_BLOCKS: Block[] = [
  { kind: 'heading', text: 'An agenda that gives each agent an idea of its own' },
  { kind: 'code', lines: IDEA_AGENDA },
];

type Audited = Audit['experiments'][number];

interface Repeated {
  readonly idea: Audit['ideas'][number];
  readonly members: readonly Audited[];
}

export function auditView(audit: Audit, chart?: typeof ideasChart): View {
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
      about: `${some(idea.count, audit)}${rounds > 1 ? ` in ${rounds} rounds` : ''}, joined by ${evidenceFor(idea)}.`,
      members: members.map(memberLine),
    };
  });
  const openTone = repeated.length > 0 ? 'warn' : 'good';

  return {
    title: 'Audit',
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
            ...(isOpen && repeated.length > 2 ? [ideasTable(repeated)] : []),
            ...(groups.length > 0 ? [figureOf(chart?.(audit))] : []),
            ...bestTable(audit),
            ...unsureBlocks(audit, (name) => audit.experiments.find(({ id }) => id === name)?.text),
            ...(groups.length > 0
              ? [{ kind: 'groups', title: 'Repeated and similar ideas', groups, isToActOn: isOpen } as const]
              : []),
            ...conflictBlocks(audit.conflicts),
            ...list('Repeats', repeatLines(audit)),
            ...(audit.rounds.length > 1 ? [roundsTable(audit)] : []),
            ...list('How it was read', readingLines(audit)),
            ...(isOpen || audit.rounds_from === null ? [] : AGENDA_BLOCKS),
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

function ideasTable(repeated: readonly Repeated[]): Block {
  return {
    kind: 'table',
    columns: [
      figureColumn('branches'),
      { title: 'most repeated ideas', kind: 'prose' },
      { title: 'oldest' },
      { title: 'newest' },
    ],
    rows: repeated
      .slice(0, SHOWN_IDEAS)
      .map(({ idea, members }) => [
        String(idea.count),
        idea.name,
        members[0]!.date ?? '',
        members.at(-1)!.date ?? '',
      ]),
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

/** id, idea, and the id that it repeats. A spreadsheet would take a cell that begins with one of these for a formula, or for quoted. */
export function auditTsv({ experiments }: Audit): string {
  const inert = (text: string | null): string => cellOf(text ?? '').replace(/^\s*[=+\-@"]/, '\\$&');
  return tabbed(experiments.map(({ id, idea, repeats }) => [id, idea, repeats].map(inert)));
}
