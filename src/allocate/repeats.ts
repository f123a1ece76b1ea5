import { closing, type Remembered } from '../ideas/closed.js';
import type { Agenda } from '../model/agenda.js';
import type { Allocation } from '../model/formats.js';
import type { Judge } from '../model/ideas.js';
import { candidatesOf, withCandidates, type Pool } from '../model/pool.js';
import type { WithIdeas } from './ideas.js';

/** Marks the candidates that repeat a closed idea. `history` is undefined where none was given. */
export function withRepeats(
  agenda: Agenda,
  pools: readonly Pool[],
  history: readonly Remembered[] | undefined,
  judge: Judge | undefined,
): Pick<WithIdeas, 'pools' | 'findings'> & Pick<Allocation, 'history'> {
  if (!history && agenda.avoid.length === 0) return { pools, findings: [] };
  const texts = pools.flatMap(candidatesOf).map(({ text }) => text);
  const found = closing(texts, history ?? [], agenda, judge);
  let next = 0;
  return {
    pools: withCandidates(pools, (candidate) => ({
      ...candidate,
      repeats: found.repeats[next++] ?? candidate.repeats,
    })),
    ...(history && { history: found.history }),
    findings: found.findings,
  };
}
