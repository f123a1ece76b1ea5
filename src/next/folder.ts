// A campaign's files. Where a round stands follows from which of them exist, and each is written in one step.
import { dirname, join } from 'node:path';
import { isRecord } from '../base/collections.js';
import { hashOf } from '../base/hash.js';
import { ROUND_FILES } from '../round/files.js';

/** Agents are asked in these steps. */
export type AgentStep = 'plan' | 'mend' | 'replan' | 'build';

export interface CampaignFolder {
  readonly agenda: string;
  readonly ideas: string;
  readonly rounds: string;
}

export function campaignAt(agenda: string): CampaignFolder {
  return { agenda, ideas: join(dirname(agenda), 'ideas.yaml'), rounds: join(dirname(agenda), 'rounds') };
}

export interface RoundFolder extends CampaignFolder {
  readonly round: string;
  /** This file says how the round began. */
  readonly start: string;
  /** This is the allocation after which some agents replanned. */
  readonly firstAllocation: string;
  readonly allocation: string;
  readonly measurement: string;
  readonly pools: string;
  readonly reports: string;
  /** Hidden, since many test runners and compilers pass over such a folder. */
  readonly worktrees: string;
  /** This file has the one of an agent's answers that counts as its pool. */
  readonly pool: (agent: string) => string;
  readonly patch: (agent: string) => string;
  readonly worktree: (agent: string) => string;
  readonly prompt: (step: AgentStep | 'judge', name: string) => string;
  readonly answer: (step: AgentStep | 'judge', name: string) => string;
}

export function roundAt(campaign: CampaignFolder, round: number): RoundFolder {
  const at = (...names: string[]): string => join(campaign.rounds, String(round), ...names);
  return {
    ...campaign,
    round: String(round),
    start: at(ROUND_FILES.start),
    firstAllocation: at('first-allocation.json'),
    allocation: at('allocation.json'),
    measurement: at(ROUND_FILES.measurement),
    pools: at('pools'),
    reports: at('reports'),
    worktrees: at('.worktrees'),
    pool: (agent) => at('pools', `${agent}.md`),
    patch: (agent) => at('patches', `${agent}.patch`),
    worktree: (agent) => at('.worktrees', agent),
    prompt: (step, name) => at('prompts', step, `${name}.md`),
    answer: (step, name) =>
      step === 'build' ? at('reports', `${name}.md`) : at('answers', step, `${name}.md`),
  };
}

/** This is the content of round.json. */
export interface Start {
  readonly format: 'cohort/round';
  readonly version: 1;
  /** Every agent starts from the commit `base`, on a branch whose name begins with `branches`. Outside git, this is null. */
  readonly git: { readonly base: string; readonly branches: string } | null;
  readonly baseline: number | null;
  /** The judge failed twice before the first allocation, so it is not asked about replanned pools. */
  readonly judge_failed?: true;
}

export function isStart(data: unknown): data is Start {
  if (!isRecord(data) || data.format !== 'cohort/round' || data.version !== 1) return false;
  const { git, baseline } = data;
  const isGit =
    isRecord(git) && /^[\da-f]{40,64} \w[\w-]*$/.test(`${String(git.base)} ${String(git.branches)}`);
  return (git === null || isGit) && (baseline === null || typeof baseline === 'number');
}

/** Git allows less in a branch's name than an agenda does in an agent's. */
export function branchOf(prefix: string, agent: string): string {
  const plain = agent.replace(/[^\p{L}\p{N}_-]+/gu, '-');
  return `${prefix}/${plain === agent ? agent : `${plain}-${hashOf(agent).toString(16)}`}`;
}
