// The kinds of word that do not tell one idea from another. None is of any field of work.
import { stemmer } from 'stemmer';
import { functionWords } from '../generated/function-words.js';

const wordsOf = (list: string): string[] => list.split(/\s+/);

/** Any plan may begin with one of these. Which way a thing is changed does not make it another idea. */
const OF_CHANGE = `add apply change decrease disable enable implement improve increase introduce lower make new raise reduce
  remove replace set switch try update use`;

/**
 * These speak of the work as work. By themselves they say next to nothing, though a plan may need one, as in
 * "task queue".
 */
const OF_WORK = `wip work progress fix bug issue ticket task plan assigned order commit code file initial final attempt
  experiment round step agent done complete finish follow misc minor stuff tmp temp checkpoint save cleanup tidy tweak
  refactor review comment feedback address resolve close pull request pr patch optimize optimise performance`;

/** The library's English list, which is short, lacks these. */
const MORE_ENGLISH = `based during instead its just may no not per so via when will within without`;

export type WordKind = 'empty' | 'change' | 'work' | 'telling';

export interface WordLists {
  /** Maps each function word to the languages that have it, as bits. English is the lowest bit. */
  readonly languages: ReadonlyMap<string, number>;
  /** Maps a stem to its kind of word. */
  readonly kinds: ReadonlyMap<string, WordKind>;
}

let built: WordLists | undefined;

/** The lists are made when they are first needed, since a run on labels alone needs none. */
export function wordLists(): WordLists {
  if (built) return built;
  const languages = new Map<string, number>();
  functionWords.with(0, `${functionWords[0]} ${MORE_ENGLISH}`).forEach((list, language) => {
    for (const word of list.split(' ')) languages.set(word, (languages.get(word) ?? 0) | (1 << language));
  });
  const byStem = <Value>(lists: readonly (readonly [Value, string])[]): Map<string, Value> =>
    new Map(lists.flatMap(([value, list]) => wordsOf(list).map((word) => [stemmer(word), value] as const)));
  return (built = {
    languages,
    kinds: byStem<WordKind>([
      ['work', OF_WORK],
      ['change', OF_CHANGE],
    ]),
  });
}
