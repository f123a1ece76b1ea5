// Reads what each agent changed, from worktrees, diffs or branches.
import { join } from 'node:path';
import { ownChanges } from '../changes/own-work.js';
import type { Patch } from '../changes/patch.js';
import { realPaths } from '../io/files.js';
import { finding, located } from '../messages/diagnostics.js';
import { refuse } from '../messages/input-error.js';
import type { Agenda } from '../model/agenda.js';
import { tally, unique } from '../model/collections.js';
import type { Diagnostic } from '../model/formats.js';
import type { Changes, OwnChanges, Plan } from '../model/report.js';
import { MAX_INPUT_BYTES } from '../read/limits.js';
import { isRoundFile } from '../read/round-files.js';
import { contentIn, messagesOf } from './checkouts.js';
import { historiesOf, type History } from './histories.js';
import { placesOf, type ChangeFlags } from './places.js';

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
  const { root, places: all } = placesOf(flags, cohort.agents);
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
