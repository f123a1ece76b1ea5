// Ranks earlier work for a short question by BM25F, over messages, branch names and changed paths.
import { sum, tally } from '../../base/collections.js';
import { isFromGit, type Experiment } from '../../history/experiment.js';
import { searchTermsOf, withoutTemplates } from '../../ideas/index.js';

/**
 * BM25's usual settings. They say how soon a recurring word stops counting, and how much a long
 * text is penalised.
 */
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;

/** Only a branch's latest commits are searched, since a branch with more mostly carries other people's work. */
export const SEARCHED_COMMITS = 12;

/** A change to more files than this says little by their names. */
const SEARCHED_PATHS = 30;

/** Each is weighed against its own usual length, so that a wordy message does not drown a telling subject or name. */
const FIELDS: readonly ((work: Experiment) => string)[] = [
  ({ text }) => withoutTemplates(text),
  ({ subjects = [] }) => subjects.slice(-SEARCHED_COMMITS).join('\n'),
  ({ source, sourceName }) => (source === 'branch' ? sourceName : ''),
  (work) => (isFromGit(work) ? work.paths.slice(0, SEARCHED_PATHS).join(' ') : ''),
];

/** Returns the works that share any word with the question, best first. Of equals, the latest comes first. */
export function searchWorks(question: string, works: readonly Experiment[]): Experiment[] {
  const wanted = new Set(searchTermsOf(question).map(({ stem }) => stem));
  const fields = FIELDS.map((fieldOf) => {
    const stems = works.map((work) => searchTermsOf(fieldOf(work)).map(({ stem }) => stem));
    const lengths = stems.map(({ length }) => length).filter(Boolean);
    return { stems, usualLength: sum(lengths) / lengths.length };
  });
  const documents = works.map((work, at) => {
    const weights = new Map<string, number>();
    for (const { stems, usualLength } of fields) {
      const weight = 1 / (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * stems[at]!.length) / usualLength);
      for (const stem of stems[at]!)
        if (wanted.has(stem)) weights.set(stem, (weights.get(stem) ?? 0) + weight);
    }
    return { work, weights };
  });
  const holders = tally(documents.flatMap(({ weights }) => [...weights.keys()]));
  const rarityOf = (stem: string): number =>
    Math.log(1 + (documents.length - holders.get(stem)! + 0.5) / (holders.get(stem)! + 0.5));
  return documents
    .filter(({ weights }) => weights.size > 0)
    .map(({ work, weights }) => ({
      work,
      score: sum([...weights].map(([stem, weight]) => (rarityOf(stem) * weight) / (weight + SATURATION))),
    }))
    .reverse()
    .sort((a, b) => b.score - a.score)
    .map(({ work }) => work);
}
