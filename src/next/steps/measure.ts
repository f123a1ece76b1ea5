// Gives the verdict on variety, which ends the round.
import { isPresent } from '../../base/system/files.js';
import { isInGit, type Step } from '../context.js';
import { warnIfHidden } from '../git/checkout.js';
import { releaseHeldObjects } from '../git/refs.js';
import { checkUsersRefs } from '../git/users-refs.js';
import { takeAnswer } from '../prompts/answers.js';
import { measureRound } from '../state/built.js';
import { rosterOf } from '../state/pools.js';

export const measureStep: Step = {
  name: 'measure',
  isNeeded: () => true,

  async run(round) {
    // No step reads the planners' answers again, and a round that an earlier release began has no record of them.
    for (const name of rosterOf(round))
      if (isPresent(round.folder.answer('plan', name))) await takeAnswer(round, { step: 'plan', name });
    if (isInGit(round)) {
      warnIfHidden(round);
      await checkUsersRefs(round);
      releaseHeldObjects(round.git);
    }
    return measureRound(round);
  },
};
