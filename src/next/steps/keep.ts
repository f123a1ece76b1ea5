// Makes the round's result, or makes it anew where the user has chosen.
import type { Step } from '../context.js';
import { decideResult } from '../result/decide.js';

export const keepStep: Step = {
  name: 'keep',
  isNeeded: ({ options, works }) => options.choose !== undefined || !works.result,

  async run(round) {
    await decideResult(round);
    return null;
  },
};
