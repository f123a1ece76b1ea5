// What a judge is still to be asked, and what its answer settles. The asking is left to the edge.
import { finding } from '../messages/diagnostics.js';
import { groupBy } from '../model/collections.js';
import { MAX_TEXTS, type Judgement } from '../model/ideas.js';
import { byText } from '../model/order.js';
import { entryOf, textKey, withEntries, wordingIn, type Sameness } from './sameness.js';

/** The texts to ask about, or null where nothing is open. After a failure, words decide the rest. */
export function openQuestion(sameness: Sameness): readonly string[] | null {
  if (sameness.findings.length > 0 || sameness.texts.length > MAX_TEXTS) return null;
  const open = sameness.texts.filter(
    (text) => !entryOf(sameness, text) && wordingIn(sameness, text).terms.length > 0,
  );
  const texts = [...groupBy(open.sort(byText), textKey).values()].map(([first]) => first!);
  return texts.length > 1 ? texts : null;
}

/** A text that the judge left out is an idea of its own. */
export function answered(sameness: Sameness, texts: readonly string[], judgement: Judgement): Sameness {
  if ('failure' in judgement) return { ...sameness, findings: [finding('judge_failed', judgement.failure)] };
  const placed = new Set(judgement.flatMap(({ members }) => members));
  return withEntries(sameness, [
    ...judgement.map(({ name, members }) => ({ name, texts: members.map((at) => texts[at]!) })),
    ...texts.filter((_, at) => !placed.has(at)).map((text) => ({ name: null, texts: [text] })),
  ]);
}
