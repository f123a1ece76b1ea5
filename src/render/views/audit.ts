import {
  agentHint,
  auditNextStep,
  auditVerdict,
  collapseLines,
  readingLines,
  repeatLines,
} from '../../messages/audit.js';
import { evidenceFor, IDEA_AGENDA, titleOf } from '../../messages/ideas.js';
import { howToSettle, settlingWays } from '../../messages/unsure.js';
import { count, index } from '../../messages/words.js';
import { groupBy, tally } from '../../model/collections.js';
import type { Audit } from '../../model/formats.js';
import { figureColumn, list, VERDICT_TONES, type Annotation, type Block, type View } from '../blocks.js';
import { conflictBlocks, unsureBlocks } from './ideas.js';

const SHOWN_COLLAPSES = 5;

export function auditView(audit: Audit): View {
  const verdict = auditVerdict(audit);
  const byIdea = groupBy(audit.experiments, ({ idea }) => idea);
  const groups = audit.ideas
    .filter((idea) => idea.count > 1)
    .map((idea) => {
      const members = byIdea.get(idea.name)!;
      const rounds = tally(members.map(({ round }) => round)).size;
      return {
        name: idea.name,
        about: `${count(idea.count, 'experiment')}${rounds > 1 ? ` in ${rounds} rounds` : ''}, joined by ${evidenceFor(idea)}.`,
        members: members.map(memberLine),
      };
    });
  const rounds: Block = {
    kind: 'table',
    columns: [
      { title: 'round' },
      ...['experiments', 'ideas', 'HHI'].map(figureColumn),
      { title: 'verdict' },
      { title: 'largest idea', kind: 'prose' },
    ],
    rows: audit.rounds.map((round) => [
      round.round,
      String(round.experiments),
      String(round.ideas),
      index(round.hhi),
      { text: round.verdict, tone: VERDICT_TONES[round.verdict] },
      round.largest_count > 1 ? `${round.largest} (${round.largest_count})` : '',
    ]),
  };

  return {
    title: 'Audit',
    verdict,
    tone: audit.rounds_from === null ? 'plain' : VERDICT_TONES[audit.verdict],
    advice: [
      ...collapseLines(audit, SHOWN_COLLAPSES),
      ...agentHint(audit),
      ...(audit.sure !== false && audit.unsure?.length
        ? [`Some groups are a guess. ${settlingWays(audit)}`]
        : howToSettle(audit)),
    ],
    verdictFirst: true,
    blocks: [
      { kind: 'audit figure', audit },
      ...unsureBlocks(audit, (name) => audit.experiments.find(({ id }) => id === name)?.text),
      ...(groups.length > 0 ? [{ kind: 'groups', title: 'Most repeated ideas', groups } as const] : []),
      ...conflictBlocks(audit.conflicts),
      ...list('Repeats', repeatLines(audit)),
      ...(audit.rounds.length > 1 ? [rounds] : []),
      ...list('How it was read', readingLines(audit)),
      ...list('Next step', [auditNextStep(audit)]),
      { kind: 'code', lines: IDEA_AGENDA },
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

const OUTCOMES = { helped: 'helped', not_helped: 'did not help', not_built: 'not built' };

function memberLine({ id, agent, round, outcome, text }: Audit['experiments'][number]): string {
  const facts =
    agent === id
      ? []
      : [agent, round === null ? null : `round ${round}`, outcome && OUTCOMES[outcome]].filter(Boolean);
  return `${id}${facts.length > 0 ? ` (${facts.join(', ')})` : ''}: ${titleOf(text)}`;
}
