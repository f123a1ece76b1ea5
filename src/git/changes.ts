// Reads what each agent changed, from worktrees, diffs or branches.
import { join } from 'node:path';
import type { Patch } from '../changes/patch.js';
import { finding, located } from '../messages/diagnostics.js';
import { refuse } from '../messages/input-error.js';
import type { Agenda } from '../model/agenda.js';
import { tally, unique } from '../model/collections.js';
import type { Diagnostic } from '../model/formats.js';
import type { Changes, Plan } from '../model/report.js';
import { spansOf } from './commits.js';
import { historiesOf, type History } from './histories.js';
import { ownChangesOf } from './own-changes.js';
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
  const histories = new Map(
    historiesOf(spansOf(checkouts)).map((history, at) => [checkouts[at]!.agent, history]),
  );
  const diffs = places.flatMap(({ found }) => (Array.isArray(found) ? [found] : []));
  const holders = tally(diffs.flatMap((patches) => unique(patches.map(({ commit }) => commit ?? null))));

  const diagnostics: Diagnostic[] = [];
  const read = places.flatMap(({ agent, name, found }) => {
    const history = Array.isArray(found)
      ? historyOfDiff(found, holders)
      : 'code' in found
        ? found
        : histories.get(agent)!;
    if (!('code' in history)) return { agent, name, history, checkout: 'repository' in found ? found : null };
    if (history.severity === 'error') refuse(history, join(root, name));
    // That is a fault of the clone, and one line says it for all.
    const isOfClone = history.code === 'partial_clone';
    if (!isOfClone || diagnostics.every(({ code }) => code !== history.code))
      diagnostics.push(located(history, isOfClone ? null : name));
    return [];
  });
  const byAgent = new Map(ownChangesOf(read, agenda, roundFiles).map((own, at) => [read[at]!.agent, own]));
  for (const { agent, name, checkout, history } of read)
    if (
      checkout &&
      history.commits.length + history.sharedCommits.length + byAgent.get(agent)!.counted.length === 0
    )
      diagnostics.push(located(finding('nothing_beyond_base', agent, checkout.baseName), name));
  const sharing = new Map(
    read
      .filter(({ history }) => history.sharedCommits.length > 0)
      .map(({ agent, history }) => [agent, history.sharedCommits]),
  );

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
      const history = histories.get(agent);
      const commits = history && 'commits' in history ? history.commits : [];
      // A merge or an empty commit is no work, and its message tells of none.
      return commits.filter(({ change }) => change !== '').map(({ message }) => message);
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
    filtered: [],
    commits: [],
    sharedCommits: unique(inherited.map(({ commit }) => commit!)),
  };
}
