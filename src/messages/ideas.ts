// Ideas and twins, in sentences.
import { seatsBeforeCollapse } from '../model/concentration.js';
import type { Experiment } from '../model/experiment.js';
import type { Allocation, Measurement, Twins } from '../model/formats.js';
import { systemError } from './about-files.js';
import { clip, index, quote, series, type Sentences } from './words.js';

export const TWINS_TITLE = 'Twins: much the same idea, whatever the labels say';
export const SAME_PATCH = 'the same patch';
export const UNNAMED = 'unnamed';
export const METHODS = { words: 'words', judge: 'the judge', file: 'the ideas file' };
const IDEA_AXIS_LINE = 'idea: { from: text, cap: 1 }';
export const IDEA_AGENDA = ['axes:', `  ${IDEA_AXIS_LINE}`];

/** A text as one short line. */
export function titleOf(text: string, most = 160): string {
  return clip(
    text
      .trim()
      .split('\n', 1)[0]!
      .slice(0, 2 * most)
      .replace(/\s+/g, ' '),
    most,
  );
}

/** What to call an earlier experiment. */
export function sourceOf({ id, origin: { kind, name } }: Experiment): string {
  return {
    log: `experiment ${clip(id, 60)} of ${name}`,
    measurement: `${id} in ${name}`,
    branch: `the branch ${name}`,
    checked_out: `the branch ${name}, which is checked out`,
    commit: `the commit ${id}`,
    allocation: id,
  }[kind];
}

type Joined = Pick<Twins, 'terms' | 'file'> & { similarity: number | null; joined_by?: Twins['joined_by'] };

/** What joined a group, to follow "Joined by". */
export function evidenceFor({ joined_by = ['words'], similarity, terms, file }: Joined): string {
  const kinds = {
    words: `words (similarity ${index(similarity)}): ${terms.join(', ')}`,
    judge: METHODS.judge,
    file: METHODS.file,
    patches: 'nearly the same patch',
    place: `the same lines of ${file}`,
  };
  return joined_by
    .toReversed()
    .map((kind) => kinds[kind])
    .join(', and by ');
}

export function twinsLine(twins: Twins): string {
  const { agents, similarity, terms, joined_by } = twins;
  return joined_by
    ? `${series(agents)} are joined by ${evidenceFor(twins)}.`
    : `${series(agents)} (similarity ${similarity.toFixed(2)}) share: ${terms.join(', ')}.`;
}

/** The twins that would fail on an axis of ideas, where there is none. */
export function collapsedTwins(
  { twins: [most], ideas }: Allocation | Measurement,
  working: number,
): Twins | null {
  return !ideas && most && most.agents.length > seatsBeforeCollapse(1, working) ? most : null;
}

export function addIdeaAxis(): string {
  return `No axis tests for that. Add this line under "axes" in the agenda: ${IDEA_AXIS_LINE}`;
}

/** Why a judge's answer was not used. */
export const judgeFaults = {
  late: (seconds: number) => `it gave no answer within ${seconds} s (see --judge-time-limit)`,
  notRun: (code: string) =>
    code === 'ENOBUFS' ? 'its answer is too long' : `it could not be run: ${systemError(code)}`,
  exited: (status: string, said: string) =>
    `it ended with ${status}${said && `, saying ${quote(said, 200)}`}`,
  failed: (status: string, why: string) => `it ended with ${status}. ${why.replace(/\.$/, '')}`,
  threw: (said: string) => `it failed with ${quote(said, 200)}`,
  unreadable: (why: string) => `its answer could not be read (${why.replace(/\.$/, '')})`,
  shape: () => 'its answer is not a list of "ideas", each with its "plans"',
  outOfRange: (plan: string, texts: number) =>
    `it names the plan ${quote(plan)}, and the plans are 1 to ${texts}`,
  otherQuestion: (given: string | null, id: string) =>
    `it ${given === null ? 'has no "question"' : `is to the question ${quote(given)}`}, and the open one is ${quote(id)}. Run --ask again, with the same arguments`,
  noQuestion: () => 'no question is open',
  twice: (plan: number) => `it names the plan ${plan} twice`,
} satisfies Sentences;
