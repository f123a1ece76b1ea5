// Ranks earlier work for a short question by BM25, over messages, branch names and changed paths.
// For 60 plans in other words, that had the right branch among five for 56, and the similarity of words for 52.
import { sum, tally } from '../../base/collections.js';
import type { Experiment } from '../../history/experiment.js';
import { withoutBoilerplate } from '../../ideas/boilerplate.js';
import { searchedIn } from '../../ideas/terms.js';
import { STORED_TEXT } from '../../ideas/work.js';

/** BM25's usual settings: how soon a word that recurs stops counting, and how much a long text is held against it. */
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;

/** A change to more files than this says little by their names. */
const SEARCHED_PATHS = 30;

/** Those that share any word with the question, best first, and of equals the latest. */
export function searched(question: string, works: readonly Experiment[]): Experiment[] {
  const wanted = new Set(searchedIn(question).map(({ stem }) => stem));
  const documents = works.map((work) => {
    const { text, origin, paths = [], subjects = [] } = work;
    const named = [origin.kind === 'branch' ? origin.name : '', ...paths.slice(0, SEARCHED_PATHS)].join(' ');
    const stems = [
      withoutBoilerplate(text, new Map()),
      text.length > STORED_TEXT ? subjects.join('\n') : '',
      named,
    ]
      .flatMap(searchedIn)
      .map(({ stem }) => stem);
    return { work, length: stems.length, counts: tally(stems.filter((stem) => wanted.has(stem))) };
  });
  const usualLength = sum(documents.map(({ length }) => length)) / documents.length;
  const holders = tally(documents.flatMap(({ counts }) => [...counts.keys()]));
  const rarityOf = (stem: string): number =>
    Math.log(1 + (documents.length - holders.get(stem)! + 0.5) / (holders.get(stem)! + 0.5));
  return documents
    .filter(({ counts }) => counts.size > 0)
    .map(({ work, length, counts }) => {
      const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * length) / usualLength);
      return {
        work,
        score: sum([...counts].map(([stem, times]) => (rarityOf(stem) * times) / (times + damping))),
      };
    })
    .reverse()
    .sort((a, b) => b.score - a.score)
    .map(({ work }) => work);
}
