// What can be said about ideas, their file and the judge.
import { errors, notes, warnings } from '../base/diagnostics.js';
import { count, quote, quotes, type Sentences } from '../base/words.js';

/** These clauses say why a judge's answer was not used. */
export const judgeFaults = {
  exited: (status: string, said: string) =>
    `it ended with ${status}${said && `, saying ${quote(said, 200)}`}`,
  failed: (status: string, why: string) => `it ended with ${status}. ${why.replace(/\.$/, '')}`,
  late: (seconds: number) => `it gave no answer within ${seconds} s (see --judge-time-limit)`,
  threw: (said: string) => `it failed with ${quote(said, 200)}`,
  unreadable: (why: string) => `its answer could not be read (${why.replace(/\.$/, '')})`,
  shape: () => 'its answer is not a list of "ideas", each with its "plans"',
  outOfRange: (plan: string, texts: number) =>
    `it names the plan ${quote(plan)}, and the plans are 1 to ${texts}`,
  otherQuestion: (given: string | null, id: string, isByHand: boolean) =>
    `it ${given === null ? 'has no "question"' : `is to the question ${quote(given)}`}, and the open one is ${quote(id)}${isByHand ? '. Run --ask again, with the same arguments' : ''}`,
  planted: () => 'it has no "question", and may come from one of the texts, which holds an answer of its own',
  empty: () => 'it has no "question", and places nothing',
  noQuestion: () => 'no question is open',
  twice: (plan: number) => `it names the plan ${plan} twice`,
} satisfies Sentences;

export const aboutIdeas = {
  ...notes({
    judge_spans_entries: (names: readonly string[]) =>
      `The judge took ${quotes(names)} for one idea. They stay apart, and any new texts of it go under the first.`,
    asking_judge: (judge: string, asked: number, open: number, patches: number) =>
      `Asking ${judge} about ${asked} of ${count(open, 'open work')}${patches > 0 ? `, with lines of ${count(patches, 'patch', 'patches')}` : ''}.`,
    answer_taken: (added: number, open: number) =>
      `Added ${count(added, 'text')}. ${open === 0 ? 'All is settled.' : `${open} more to go: run --ask again.`}`,
    twins_skipped: (texts: number, limit: number) =>
      `Twins were not looked for: there are ${texts} texts, and the limit is ${limit}.`,
  }),
  ...warnings({
    too_many_texts: (texts: number, limit: number) =>
      `There are ${texts} texts, and the limit is ${limit}, so every idea is unknown.`,
    judge_failed: (why: string) => `The judge failed, so what was still open stays unsettled: ${why}.`,
  }),
  ...errors({
    listed_twice: (text: string, entry: number, line: number | null) =>
      `${quote(text)} also stands under entry ${entry}${line === null ? '' : `, at line ${line}`}. It has one idea, so keep one.`,
    cannot_add: () =>
      'This file can be read only with repairs, so nothing can be added to it without loss. Make it plain JSON or YAML.',
    bad_answer: (why: string) => `This answer is not taken, and nothing was changed: ${why}.`,
  }),
};
