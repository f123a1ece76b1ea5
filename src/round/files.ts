// The names of a round's files and branches. next makes them, and measure, history and tried read them.
import { hashOf } from '../base/hash.js';

export const ROUND_FILES = {
  start: 'round.json',
  allocation: 'allocation.json',
  works: 'works.json',
  measurement: 'measurement.json',
  reports: 'reports',
  patches: 'patches',
} as const;

/** The ideas file of a campaign lies beside its agenda and its folder of rounds. */
export const IDEAS_FILE = 'ideas.yaml';

/** Git allows less in a branch's name than an agenda does in an agent's. */
export function branchOf(prefix: string, agent: string): string {
  const plain = agent.replace(/[^\p{L}\p{N}_-]+/gu, '-');
  return `${prefix}/${plain === agent ? agent : `${plain}-${hashOf(agent).toString(16)}`}`;
}

/** Agents' branches lie under the prefix, and cohort's own beside it, so that no agent's name can clash with them. */
export const ownBranchOf = (prefix: string, what: string): string => `${prefix}-${what}`;

/** Beside a branch, cohort keeps a ref of its own, which no agent or user moves. */
export const ownRefOf = (branch: string): string => `refs/cohort/${branch}`;

/** Returns the prefix of a branch that is named as a round's are, or null. */
export const prefixOfBranch = (name: string): string | null =>
  /^round-\d+(-\d+)?(?=$|\/|-[a-z])/.exec(name)?.[0] ?? null;
