// Which column of a log holds what, by the names that such columns usually have.
import { unique } from '../../base/collections.js';
import type { Finding } from '../../base/diagnostics.js';
import { keyOf, suggestion } from '../../base/spelling.js';
import { numberIn } from '../../parse/scalars.js';
import { aboutHistory } from '../messages.js';
import type { Row, Rows } from './rows.js';
import { timeIn } from './times.js';

/** For each, the likeliest name comes first. */
const USUAL_NAMES = {
  text: `description hypothesis summary text desc proposal plan change changes commit_message message idea experiment approach
    method change_summary what_changed body`,
  title: 'title',
  agent: 'agent agent_id agent_name worker worker_id author author.login author.name',
  round: 'round round_id generation gen iteration wave',
  id: 'id experiment_id trial_id run_id trial run commit sha hash name number commit_hash #',
  outcome: 'helped kept improved outcome status decision verdict result state',
  lesson: 'lesson lessons lesson_learned takeaway learning learnings',
  time: 'timestamp created_at created start_time started_at date datetime time',
  metric: '',
};

export type Role = keyof typeof USUAL_NAMES;
export const ROLES = Object.keys(USUAL_NAMES) as Role[];

/** From a role to the column that the user named for it, or its number. */
export type Overrides = Readonly<Partial<Record<Role, string>>>;

export type Columns = Record<Role, string | null>;

/** An export is told by the columns in `has`. Its own come first, since a run's parameters may have any usual name. */
const EXPORTS: readonly (Overrides & { readonly has: string })[] = [
  // MLflow's search_runs(), and the download from its page.
  {
    has: 'run_id start_time',
    id: 'run_id',
    text: 'tags.mlflow.note.content description',
    time: 'start_time',
  },
  // The runs table of Weights & Biases.
  { has: 'name notes created', id: 'name', text: 'notes', time: 'created' },
  { has: 'name state created runtime', id: 'name', text: 'notes', time: 'created' },
  // gh pr list --json.
  { has: 'number title', id: 'number', time: 'createdAt' },
];

const keysOfNames = (names = ''): string[] => names.split(/\s+/).filter(Boolean).map(keyOf);
const KNOWN = new Set([...Object.values(USUAL_NAMES), ...EXPORTS.map(({ has }) => has)].flatMap(keysOfNames));

/** A tracker's runs have generated names, and say what they tried only where someone wrote a note. */
export const isExportOfRuns = (names: readonly string[]): boolean =>
  EXPORTS.some(({ has, text }) => text && keysOfNames(has).every((key) => names.map(keyOf).includes(key)));

export const isListOfPulls = (names: readonly string[]): boolean =>
  ['number', 'title'].every((name) => names.includes(name));

export const isCounted = (wanted: string): boolean => /^[1-9]\d{0,2}$/.test(wanted);

/** How much a row looks like the header. */
export function knownNames(cells: readonly string[], overrides: Overrides): number {
  const named = Object.values(overrides)
    .filter((wanted) => !isCounted(wanted))
    .map(keyOf);
  return unique(cells.filter((cell) => cell.length < 200).map(keyOf)).filter(
    (key) => key !== '' && (KNOWN.has(key) || named.includes(key)),
  ).length;
}

/** A column serves one role. The result is a finding where the user named one that there is not. */
export function columnsAmong(names: readonly string[], overrides: Overrides): Columns | Finding {
  const byKey = new Map(names.map((name) => [keyOf(name), name] as const).reverse());
  const taken = new Map<Role, string>();
  for (const [role, wanted] of Object.entries(overrides) as [Role, string][]) {
    const counted = isCounted(wanted) ? names[Number(wanted) - 1] : undefined;
    const column = wanted === '' || names.includes(wanted) ? wanted : (byKey.get(keyOf(wanted)) ?? counted);
    if (column === undefined) return aboutHistory.no_such_column(wanted, suggestion(wanted, names), names);
    taken.set(role, column);
  }
  const preset = EXPORTS.find(({ has }) => keysOfNames(has).every((key) => byKey.has(key)));
  // A user who names the text has said what it is, and gets no title put before it.
  for (const role of ROLES.filter((one) => !taken.has(one) && !(one === 'title' && overrides.text))) {
    const usual = [...keysOfNames(preset?.[role]), ...keysOfNames(USUAL_NAMES[role])].flatMap(
      (key) => byKey.get(key) ?? [],
    );
    const others = role === 'id' ? names.slice(0, 1).filter((name) => /[\s_-]id$/i.test(name)) : [];
    const column = [...usual, ...others].find((name) => ![...taken.values()].includes(name));
    if (column !== undefined) taken.set(role, column);
  }
  return Object.fromEntries(ROLES.map((role) => [role, taken.get(role) || null])) as Columns;
}

export function namesText(names: readonly string[], overrides: Overrides): boolean {
  const columns = columnsAmong(names, overrides);
  return !('code' in columns) && (columns.text ?? columns.title) !== null;
}

/** Two words or more, that are no date. */
export const isProse = (cell: string): boolean =>
  /\p{L}{2}.*\s.*\p{L}{2}/su.test(cell.slice(0, 200)) && timeIn(cell) === null;

/** A cell that no header would have. */
export const isValue = (cell: string): boolean =>
  numberIn(cell) !== null || cell.trim().split(/\s+/).length > 3;

/** The first rows show what a column holds. */
const SAMPLE = 200;

function cellsUnder(rows: readonly Row[], column: string): string[] {
  return rows.slice(0, SAMPLE).map((row) => row.cell(column).trim());
}

export function proseColumns({ columns, rows }: Rows, used: Columns): string[] {
  return columns.filter((column) => {
    const cells = Object.values(used).includes(column) ? [] : cellsUnder(rows, column).filter(Boolean);
    return 2 * cells.filter(isProse).length > cells.length;
  });
}

/** The unused columns in which a few short names take turns. They are only offered, since a guess would invent rounds. */
export function likelyAgents({ columns, rows }: Rows, used: Columns): string[] {
  return columns.filter((column) => {
    if (Object.values(used).includes(column)) return false;
    const values = cellsUnder(rows, column);
    const names = unique(values);
    const turns = values.filter((value, at) => value !== values[at - 1]).length;
    return (
      names.length > 1 &&
      2 * names.length <= values.length &&
      2 * turns > values.length &&
      names.every((name) => /^\p{L}.{0,39}$/u.test(name))
    );
  });
}
