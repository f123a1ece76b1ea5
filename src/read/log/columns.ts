// Which column of a log holds what, by the names that such columns usually have.
import { finding, type Finding } from '../../messages/diagnostics.js';
import { unique } from '../../model/collections.js';
import type { Audit } from '../../model/formats.js';
import { keyOf, suggestion } from '../../model/labels.js';

/** For each, the likeliest name comes first. */
const USUAL_NAMES = {
  text: 'description hypothesis summary text desc proposal plan change changes commit_message message idea experiment approach method',
  title: 'title',
  agent: 'agent agent_id agent_name worker worker_id author',
  round: 'round round_id generation gen iteration wave',
  id: 'id experiment_id trial_id run_id trial run commit sha hash name',
  outcome: 'helped kept improved outcome status decision verdict result state',
  lesson: 'lesson lessons lesson_learned takeaway learning learnings',
};

export type Role = keyof typeof USUAL_NAMES;
export const ROLES = Object.keys(USUAL_NAMES) as Role[];

/** From a role to the column that the user named for it. */
export type Overrides = Readonly<Partial<Record<Role, string>>>;

const namesFor = (role: Role): string[] => USUAL_NAMES[role].split(' ').map(keyOf);
const KNOWN = new Set(ROLES.flatMap(namesFor));

/** How much a row looks like the header. */
export function knownNames(cells: readonly string[], overrides: Overrides): number {
  const named = Object.values(overrides).map(keyOf);
  return unique(cells.filter((cell) => cell.length < 200).map(keyOf)).filter(
    (key) => KNOWN.has(key) || named.includes(key),
  ).length;
}

/** A column serves one role. The result is a finding where the user named one that there is not, or there is no text. */
export function columnsAmong(names: readonly string[], overrides: Overrides): Audit['columns'] | Finding {
  const named = (wanted: string): string | undefined =>
    names.find((name) => name === wanted) ?? names.find((name) => keyOf(name) === keyOf(wanted));
  const taken = new Map<Role, string>();
  for (const [role, wanted] of Object.entries(overrides) as [Role, string][]) {
    const column = wanted === '' ? '' : named(wanted);
    if (column === undefined) return finding('no_such_column', wanted, suggestion(wanted, names), names);
    taken.set(role, column);
  }
  // A user who names the text has said what it is, and gets no title put before it.
  for (const role of ROLES.filter((one) => !taken.has(one) && !(one === 'title' && overrides.text))) {
    const others = role === 'id' ? names.slice(0, 1).filter((name) => /[\s_-]id$/i.test(name)) : [];
    const column = [...namesFor(role).flatMap((name) => named(name) ?? []), ...others].find(
      (name) => ![...taken.values()].includes(name),
    );
    if (column !== undefined) taken.set(role, column);
  }
  if (!taken.get('text') && !taken.get('title')) return finding('no_text_column', names);
  return Object.fromEntries(ROLES.map((role) => [role, taken.get(role) || null])) as Record<
    Role,
    string | null
  >;
}
