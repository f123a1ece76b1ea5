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
} from '../../messages/audit.js';
import { evidenceFor, IDEA_AGENDA } from '../../messages/ideas.js';
import { howToSettle, settlingWays } from '../../messages/unsure.js';
import { index } from '../../messages/words.js';
import { groupBy, tally } from '../../model/collections.js';
import type { Audit } from '../../model/formats.js';
import { bestFirst } from '../../model/metric.js';
import { figureColumn, list, VERDICT_TONES, type Annotation, type Block, type View } from '../blocks.js';
import { conflictBlocks, unsureBlocks } from './ideas.js';

const SHOWN_COLLAPSES = 5;
/** Of a table that ranks ideas. */
const SHOWN_IDEAS = 8;

const AGENDA_BLOCKS: Block[] = [
  { kind: 'heading', text: 'An agenda that gives each agent an idea of its own' },
  { kind: 'code', lines: IDEA_AGENDA },
];

type Entry = Audit['experiments'][number];

interface Repeated {
  readonly idea: Audit['ideas'][number];
  readonly members: readonly Entry[];
}

export function auditView(audit: Audit): View {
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
      ...(audit.unsure?.length && (audit.sure !== false || isOpen)
        ? [`Some groups are a guess. ${settlingWays(audit)}`]
        : howToSettle(audit)),
    ],
    next: auditNextSteps(audit),
    blocks:
      audit.experiments.length === 0
        ? []
        : [
            ...(isOpen && repeated.length > 2 ? [ideasTable(repeated)] : []),
            ...(groups.length > 0 ? [{ kind: 'audit figure', audit } as const] : []),
            ...bestTable(audit),
            ...unsureBlocks(audit, (name) => audit.experiments.find(({ id }) => id === name)?.text),
            ...(groups.length > 0
              ? [{ kind: 'groups', title: 'Repeated ideas', groups, isToActOn: isOpen } as const]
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
      { text: round.verdict, tone: VERDICT_TONES[round.verdict] },
      round.largest_count > 1 ? `${round.largest} (${round.largest_count})` : '',
    ]),
  };
}
