// A campaign's files. Where a round stands follows from which of them exist, and each is written in one step.
import { dirname, join } from 'node:path';
import type { Start } from '../../formats.js';
import { IDEAS_FILE, ROUND_FILES } from '../../round/files.js';

/** Agents are asked in these steps. */
export type AgentStep = 'plan' | 'mend' | 'replan' | 'build' | 'combine';

export interface CampaignFolder {
  readonly agenda: string;
  readonly ideas: string;
  readonly rounds: string;
}

export function campaignAt(agenda: string): CampaignFolder {
  return { agenda, ideas: join(dirname(agenda), IDEAS_FILE), rounds: join(dirname(agenda), 'rounds') };
}

export interface RoundFolder extends CampaignFolder {
  readonly round: string;
  readonly path: string;
  /** This file says how the round began. */
  readonly start: string;
  /** The allocation after which some agents replanned. */
  readonly firstAllocation: string;
  readonly allocation: string;
  readonly works: string;
  readonly measurement: string;
  readonly prompts: string;
  readonly pools: string;
  readonly reports: string;
  readonly patches: string;
  readonly ignoreRules: string;
  /** The agents work here outside git. */
  readonly workplaces: string;
  /** This file has the one of an agent's answers that counts as its pool. */
  readonly pool: (agent: string) => string;
  readonly patch: (agent: string) => string;
  readonly prompt: (step: AgentStep | 'judge', name: string) => string;
  readonly answer: (step: AgentStep | 'judge', name: string) => string;
  /** Logs may hold keys and paths of this machine, so git ignores them. */
  readonly log: (name: string) => string;
}

export function roundAt(campaign: CampaignFolder, round: number): RoundFolder {
  const at = (...names: string[]): string => join(campaign.rounds, String(round), ...names);
  return {
    ...campaign,
    round: String(round),
    path: at(),
    start: at(ROUND_FILES.start),
    firstAllocation: at('first-allocation.json'),
    allocation: at(ROUND_FILES.allocation),
    works: at(ROUND_FILES.works),
    measurement: at(ROUND_FILES.measurement),
    prompts: at('prompts'),
    pools: at('pools'),
    reports: at(ROUND_FILES.reports),
    patches: at(ROUND_FILES.patches),
    ignoreRules: at('.gitignore'),
    workplaces: at('.worktrees'),
    pool: (agent) => at('pools', `${agent}.md`),
    patch: (agent) => at(ROUND_FILES.patches, `${agent}.patch`),
    prompt: (step, name) => at('prompts', step, `${name}.md`),
    answer: (step, name) =>
      step === 'build' ? at(ROUND_FILES.reports, `${name}.md`) : at('answers', step, `${name}.md`),
    log: (name) => at('logs', name),
  };
}

/** Returns the rounds of a chain, oldest first, up to this one. A round in no chain stands alone. */
export function roundsOfChain(folder: RoundFolder, { chain }: Start): RoundFolder[] {
  const place = chain?.place ?? 1;
  return Array.from({ length: place }, (_, at) => roundAt(folder, Number(folder.round) - place + 1 + at));
}

export const IGNORE_RULES = `# Commit this round's files, whatever the project ignores.
!.gitignore
!*/
!*.json
!*.md
!*.patch

# These may hold keys and paths of this machine.
/logs/
/.worktrees/
*.part
`;
