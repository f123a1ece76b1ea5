// Reads what each agent changed, from worktrees, diffs or branches.
import { join } from 'node:path';
import { tally, unique } from '../../base/collections.js';
import { toDiagnostic, refuse, type Finding } from '../../base/diagnostics.js';
import type { Diagnostic } from '../../formats.js';
import type { Agenda } from '../../round/agenda.js';
import type { Plan } from '../../round/report.js';
import { aboutChanges } from '../messages.js';
import type { Changes } from '../own-work.js';
import type { Patch } from '../patch.js';
import { spansOf } from './commits.js';
import { historiesOf, type History } from './histories.js';
import { ownChangesOf } from './own-changes.js';
import { placesOf, type ChangeFlags } from './places.js';

/** With no `intents`, whoever has changes is in the cohort. `roundFiles` are the plan and the reports being measured. */
export function loadChanges(
  flags: ChangeFlags,
  agenda: Agenda,
  cohort: { readonly agents: readonly string[]; readonly intents: Plan['intents'] },
  roundFiles: readonly string[],
): Changes {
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
    noteUnread(diagnostics, history, name, root);
    return [];
  });
  const byAgent = new Map(ownChangesOf(read, agenda, roundFiles).map((own, at) => [read[at]!.agent, own]));
  for (const { agent, name, checkout, history } of read)
    if (
      checkout &&
      history.commits.length + history.sharedCommits.length + byAgent.get(agent)!.counted.length === 0
    )
      diagnostics.push(toDiagnostic(aboutChanges.nothing_beyond_base([agent], checkout.baseName), name));

  const present = new Set(places.map(({ agent }) => agent));
  const absent = cohort.agents.filter(
    (agent) => !present.has(agent) && cohort.intents?.get(agent)?.outcome !== 'unassigned',
  );
  for (const agent of absent)
    diagnostics.push(
      toDiagnostic(aboutChanges.no_changes(agent, flags.branches === undefined ? 'absent' : 'no_branch')),
    );
  diagnostics.push(...sharingNote(read.map(({ agent, history }) => [agent, history.sharedCommits])));
  return {
    root,
    agents: [...present],
    byAgent,
    diagnostics,
  };
}

/** Adds why some changes could not be read, or stops the run over it. */
export function noteUnread(diagnostics: Diagnostic[], why: Finding, name: string, root = ''): void {
  if (why.severity === 'error') refuse(why, join(root, name));
  // That is a fault of the clone, and one line says it for all.
  const isOfClone = why.code === 'partial_clone';
  if (!isOfClone || diagnostics.every(({ code }) => code !== why.code))
    diagnostics.push(toDiagnostic(why, isOfClone ? null : name));
}

/** From each agent to the commits that it shares with another. */
export function sharingNote(shared: readonly (readonly [string, readonly string[]])[]): Diagnostic[] {
  const agents = shared.filter(([, commits]) => commits.length > 0).map(([agent]) => agent);
  const commits = unique(shared.flatMap(([, ids]) => ids));
  return agents.length === 0 ? [] : [toDiagnostic(aboutChanges.shared_commits(commits.length, agents))];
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
