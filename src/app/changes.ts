// Reads what each agent changed, from worktrees, diffs or branches.
import { join } from 'node:path';
import { readDiff } from '../changes/diff.js';
import { ownChanges } from '../changes/own-work.js';
import type { Patch } from '../changes/patch.js';
import { branchesLike, contentIn, messagesOf, worktreeAt } from '../io/checkouts.js';
import { isPattern, matchPattern, type Entry } from '../io/discover.js';
import { readFound, realPaths, statOf } from '../io/files.js';
import { historiesOf, type Checkout, type History } from '../io/history.js';
import { finding, located, type Finding } from '../messages/diagnostics.js';
import type { Agenda } from '../model/agenda.js';
import { tally, unique } from '../model/collections.js';
import type { Diagnostic } from '../model/formats.js';
import type { OwnChanges, Plan } from '../model/report.js';
import { MAX_INPUT_BYTES, MAX_RESULT_BYTES } from '../read/limits.js';
import { isRoundFile } from '../read/round-files.js';
import { auditAgenda, type LoadedLog } from '../uses/audit.js';
import { refuse } from '../uses/input-error.js';
import type { Changes } from '../uses/measure.js';
import { listed } from './inputs.js';

export interface ChangeFlags {
  readonly changes?: string | undefined;
  readonly branches?: string | undefined;
  readonly base?: string | undefined;
}

/** Where one agent's changes are, and what to call that place. */
interface Place {
  readonly agent: string;
  readonly name: string;
  readonly found: Checkout | Patch[] | Finding;
}

export interface LoadedChanges extends Changes {
  /** The messages of an agent's own commits. */
  readonly messages: (agent: string) => string[];
}

/** With no `intents`, whoever has changes is in the cohort. `roundFiles` are the plan and the reports being measured. */
export function loadChanges(
  flags: ChangeFlags,
  agenda: Agenda,
  cohort: { readonly agents: readonly string[]; readonly intents: Plan['intents'] },
  roundFiles: readonly string[],
): LoadedChanges {
  const { root, places: all } =
    flags.branches === undefined ? inFolders(flags, cohort.agents) : inBranches(flags);
  const places = all.filter(({ agent }) => cohort.intents?.has(agent) ?? true);
  const checkouts = places.flatMap(({ found }) => ('repository' in found ? found : []));
  const histories = new Map(historiesOf(checkouts).map((history, at) => [checkouts[at]!.agent, history]));
  const diffs = places.flatMap(({ found }) => (Array.isArray(found) ? [found] : []));
  const holders = tally(diffs.flatMap((patches) => unique(patches.map(({ commit }) => commit ?? null))));
  const known = realPaths(roundFiles);

  const byAgent = new Map<string, OwnChanges>();
  const diagnostics: Diagnostic[] = [];
  const sharing = new Map<string, readonly string[]>();
  for (const { agent, name, found } of places) {
    const history = Array.isArray(found)
      ? historyOfDiff(found, holders)
      : 'code' in found
        ? found
        : histories.get(agent)!;
    if ('code' in history) {
      if (history.severity === 'error') refuse(history, join(root, name));
      diagnostics.push(located(history, name));
      continue;
    }
    const checkout = 'repository' in found ? found : null;
    const isOurs = (patch: Patch): boolean =>
      (checkout !== null && known.has(join(checkout.repository.top, patch.path))) ||
      isRoundFile(
        patch.path,
        () => wholeText(patch) ?? (checkout && contentIn(checkout, patch.path)),
        agenda,
      );
    byAgent.set(agent, ownChanges({ ...history, isRoundFile: isOurs }, agenda));
    if (history.sharedCommits.length > 0) sharing.set(agent, history.sharedCommits);
    const isEmpty =
      history.commits.length + history.sharedCommits.length + byAgent.get(agent)!.counted.length === 0;
    if (checkout && isEmpty)
      diagnostics.push(located(finding('nothing_beyond_base', agent, flags.base!), name));
  }

  const present = new Set(places.map(({ agent }) => agent));
  const absent = cohort.agents.filter(
    (agent) => !present.has(agent) && cohort.intents?.get(agent)?.outcome !== 'unassigned',
  );
  for (const agent of absent)
    diagnostics.push(
      located(finding('no_changes', agent, flags.branches === undefined ? 'absent' : 'no_branch')),
    );
  if (sharing.size > 0)
    diagnostics.push(
      located(finding('shared_commits', unique([...sharing.values()].flat()).length, [...sharing.keys()])),
    );
  return {
    root,
    agents: [...present],
    byAgent,
    files: flags.branches === undefined ? places.map(({ name }) => join(root, name)) : [],
    diagnostics,
    messages(agent) {
      const [checkout, history] = [checkouts.find((one) => one.agent === agent), histories.get(agent)];
      return checkout && history && 'commits' in history ? messagesOf(checkout, history.commits) : [];
    },
  };
}

/** A folder is a worktree, and a file is a diff. */
function inFolders(
  { changes: pattern = '', base }: ChangeFlags,
  roster: readonly string[],
): { root: string; places: Place[] } {
  if (!isPattern(pattern))
    refuse(finding('needs_pattern', '--changes', "'wt/{agent}' or 'diffs/{agent}.patch'"));
  const { root, entries } = listed(pattern, () => matchPattern(pattern, roster));
  const read = ({ agent, name }: Entry): Place['found'] => {
    const path = join(root, name);
    if (statOf(path)?.isDirectory()) {
      const home = join(root, ...name.split('/').slice(0, agent.split('/').length));
      return worktreeAt(agent, path, home, base ?? refuse(finding('needs_base')));
    }
    const content = readFound(path, MAX_RESULT_BYTES);
    return 'bytes' in content ? readDiff(content.bytes) : 'unread' in content ? content.unread : [];
  };
  return { root, places: entries.map((entry) => ({ ...entry, found: read(entry) })) };
}

function inBranches({ branches: pattern = '', base }: ChangeFlags): { root: string; places: Place[] } {
  if (!isPattern(pattern)) refuse(finding('needs_pattern', '--branches', "'try/{agent}'"));
  const found = branchesLike(pattern, base ?? refuse(finding('needs_base')));
  if (!(found instanceof Map)) refuse(found);
  if (found.size === 0) refuse(finding('no_branches', pattern));
  return {
    root: '',
    places: [...found].map(([agent, one]) => ({
      agent,
      name: pattern.replaceAll('{agent}', () => agent),
      found: one,
    })),
  };
}

/** A diff from git format-patch names its commits, so those that others have too can be left out. */
function historyOfDiff(all: readonly Patch[], holders: ReadonlyMap<string, number>): History {
  const isShared = ({ commit }: Patch): boolean => commit !== undefined && holders.get(commit)! > 1;
  const inherited = all.filter(isShared);
  return {
    patches: all.filter((patch) => !isShared(patch)),
    shared: [],
    inherited,
    generated: new Set(),
    commits: [],
    sharedCommits: unique(inherited.map(({ commit }) => commit!)),
  };
}

/** A patch holds all of a file that it adds or deletes. */
function wholeText({ status, text }: Patch): string | null {
  if (status !== 'added' && status !== 'deleted') return null;
  let whole = '';
  for (const line of text()) if ((whole += `${line}\n`).length > MAX_INPUT_BYTES / 8) break;
  return whole;
}

/** Branches are one round. The text of each is its own commits' messages, and its patch is evidence too. */
export function logOfBranches(flags: ChangeFlags): LoadedLog {
  const { agents, byAgent, messages, diagnostics } = loadChanges(
    flags,
    auditAgenda(),
    { agents: [], intents: null },
    [],
  );
  const experiments = agents.map((agent) => ({
    id: agent,
    agent,
    round: '1',
    text: messages(agent).join('\n'),
    outcome: null,
    lesson: null,
    code: byAgent.get(agent)?.code,
  }));
  const columns = {
    text: null,
    title: null,
    agent: null,
    round: null,
    id: null,
    outcome: null,
    lesson: null,
  };
  return { log: { columns, agent_columns: [], rounds_from: 'branches', experiments }, diagnostics };
}
