// Which setting of quality keeps a fallback from a candidate that would have helped.
import { bestBy } from '../base/collections.js';
import { tidy } from '../base/ratio.js';
import type { Reason } from '../formats.js';
import { flawOf, type Candidate } from '../round/pool.js';
import { barrier, lossOf, type Cohort } from './cohort.js';
import { compile, type Compiled } from './compile.js';
import { openLedger, type Ledger } from './ledger.js';
import { ownChoices } from './problem.js';

export type Freeing = NonNullable<Reason['would_free']>;

/** Answers for the agent at a position. The problem is compiled again without those settings, and only if it is asked. */
export function freeing(
  cohort: Cohort,
  assigned: readonly Candidate[],
): (index: number) => Freeing | undefined {
  let relaxed: (Compiled & { ledger: Ledger }) | undefined;
  const relax = (): Compiled & { ledger: Ledger } => {
    const compiled = compile({ ...cohort, maxLoss: null, agenda: { ...cohort.agenda, minQuality: null } });
    const picks = ownChoices(compiled.problem).map((first, agent) =>
      compiled.options.indexOf(assigned[agent]!, first),
    );
    return { ...compiled, ledger: openLedger(compiled.problem, picks) };
  };

  return (index) => {
    const member = cohort.agents[index]!;
    const isBarred = (candidate: Candidate): boolean =>
      ['max_loss', 'low_quality'].includes(barrier(cohort, member, candidate) ?? '');
    if (!member.candidates.some(isBarred)) return undefined;
    const { problem, options, ledger } = (relaxed ??= relax());
    const first = problem.firstOption[index]!;
    const helpful = options.slice(first, problem.firstOption[index + 1]).filter((candidate, at) => {
      const { broken, excess } = ledger.effect(index, first + at);
      return isBarred(candidate) && broken === null && excess < 0;
    });
    const best = bestBy(helpful, ({ quality }) => quality!);
    if (!best) return undefined;
    const loss = tidy(lossOf(member.start, best));
    return {
      candidate: best.id,
      ...(loss > (cohort.maxLoss ?? Infinity) && { max_loss: loss }),
      ...(flawOf(best, cohort.agenda) === 'low_quality' && { min: best.quality! }),
    };
  };
}
