// Ideas and twins, in sentences.
import { index, series } from '../base/words.js';
import type { Allocation, Measurement, Twins } from '../formats.js';
import { seatsBeforeCollapse } from '../round/concentration.js';

export const TWINS_TITLE = 'Twins: much the same idea, whatever the labels say';
export const SAME_PATCH = 'the same patch';
export const UNNAMED = 'unnamed';
export const METHODS = { words: 'words', judge: 'the judge', file: 'the ideas file' };
const IDEA_AXIS_LINE = 'idea: { from: text, cap: 1 }';

type Joined = Pick<Twins, 'terms' | 'file'> & { similarity: number | null; joined_by?: Twins['joined_by'] };

/** Says what joined a group, in words that follow "Joined by". */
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

/** Where the agenda has no axis of ideas, this returns the twins that would fail on one. */
export function collapsedTwins(
  { twins: [most], ideas }: Allocation | Measurement,
  working: number,
): Twins | null {
  return !ideas && most && most.agents.length > seatsBeforeCollapse(1, working) ? most : null;
}

export function addIdeaAxis(): string {
  return `No axis tests for that. Add this line under "axes" in the agenda: ${IDEA_AXIS_LINE}`;
}
