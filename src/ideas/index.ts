// The rules for ideas, as other folders may use them. view.ts shows ideas, and system/index.ts has the judge
// and the ideas file.

// What is compared.
export { MAX_TEXTS, patchNameOf, QUOTED_LESSON, QUOTED_TEXT, sameTextKey, STORED_TEXT } from './work.js';
export type { SettledIdea, StoredGroup, Work } from './work.js';

// What a run knows of its works.
export {
  createIdeaIndex,
  entryOf,
  ideaOf,
  isSettled,
  isVague,
  methodOf,
  withIdeasFile,
  type IdeaIndex,
} from './idea-index.js';
export { mapPending, type Pending } from './judge/pending.js';
export type { ShownWork } from './judge/question.js';

// Which works are one idea, and on what ground.
export { countBuilders, extrasAmong } from './extras.js';
export { createRepeatTest, isEnough } from './grounds.js';
export { areApart, groupIdeas, type Group, type Grouping } from './grouping.js';
export { createMatcher, type Likeness } from './matches.js';
export { builtInstead, matchToPlans, planBuiltAmong } from './plans.js';
export { ruleOnIdeas, type Tests } from './verdict.js';

// Turns groups into the fields of a result.
export { createNamer } from './names.js';
export { conflictsAmong } from './places.js';
export { groupingFor, ideasOf, twinsIn } from './results.js';
export { MAX_UNSURE, unsurePairs } from './unsure.js';

// The words of a text, for a search.
export { withoutTemplates } from './boilerplate.js';
export { searchTermsOf } from './terms.js';
