// An experiment log, as its tool or a spreadsheet wrote it.
import { basename, parse } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { largest, own, tally } from '../../base/collections.js';
import { toDiagnostic, type Finding } from '../../base/diagnostics.js';
import { MAX_LOG_ROWS } from '../../base/limits.js';
import { isPlaceholder, keyOf } from '../../base/spelling.js';
import type { Diagnostic } from '../../formats.js';
import { addFinding } from '../../parse/field.js';
import { measuredIn } from '../../parse/scalars.js';
import { diagnosticsOf, type Source } from '../../parse/source.js';
import { failed, type Failure } from '../../parse/syntax/parsed.js';
import { textOf } from '../../round/pool.js';
import { aboutAgents } from '../../round/read/agent-messages.js';
import { helpedIn, isBaseline, outcomeIn } from '../../round/read/outcome.js';
import type { Log } from '../experiment.js';
import { aboutHistory, rowFaults } from '../messages.js';
import {
  columnsAmong,
  isExportOfRuns,
  isListOfPulls,
  isProse,
  isValue,
  knownNames,
  likelyAgents,
  proseColumns,
  type Columns,
  type Overrides,
  type Role,
} from './columns.js';
import { rowsIn } from './forms.js';
import { isHeaderAgain, ofOtherMetrics } from './metrics.js';
import { withRounds, type Written } from './rounds.js';
import type { Row, Rows } from './rows.js';
import { orderOf } from './times.js';

export interface ReadLog {
  /** null where there is an error. */
  readonly log: Log | null;
  readonly diagnostics: Diagnostic[];
}

export function readLog(source: Source, overrides: Overrides): ReadLog {
  return logFrom(source.name, rowsIn(source, overrides), overrides);
}

export function logFrom(name: string, table: Rows | Failure, overrides: Overrides): ReadLog {
  const stop = ({ failure }: Failure): ReadLog => ({
    log: null,
    diagnostics: [toDiagnostic({ ...failure.finding, severity: 'error' }, name, failure.place)],
  });
  if ('failure' in table) return stop(table);
  if (table.rows.length > MAX_LOG_ROWS) return stop(failed(aboutHistory.too_many_rows(MAX_LOG_ROWS)));
  const findings = [...table.findings];
  const say = (found: Finding): void => addFinding(findings, found, () => null);
  const columns = columnsOf(table, overrides, say);
  if ('code' in columns) return stop(failed(columns));

  const ofFiles: Diagnostic[] = [];
  const report = (row: Row, found: Finding): void =>
    row.file
      ? void ofFiles.push(toDiagnostic(found, row.file, row.place()))
      : addFinding(findings, found, row.place);
  const rows = experimentRows(table, columns);
  const unranked = ofOtherMetrics(table, columns, report);
  const written = experimentsOf(rows, table, columns, basename(name), report).map((one, at) =>
    unranked.has(rows[at]!) ? { ...one, value: null } : one,
  );
  const order =
    columns.time &&
    orderOf(
      rows.map((row) => row.cell(columns.time!).trim()),
      columns.time,
      rows[0]?.file !== undefined,
    );
  if (order === 'ambiguous') say(aboutHistory.ambiguous_dates(columns.time!));

  const { rows: all, from } = withRounds(
    written,
    columns.round !== null,
    Array.isArray(order) ? order : [...rows.keys()],
  );
  if (rows.length < table.rows.length) say(aboutHistory.no_experiment(table.rows.length - rows.length));
  const log: Log = {
    read_from: 'log',
    columns,
    rounds_from: from,
    agent_columns: columns.agent === null && columns.round === null ? likelyAgents(table, columns) : [],
    experiments: all.filter(({ text }) => text !== ''),
    lost: [
      ...all.filter(({ text }) => text === '').map(({ round }) => round),
      ...(table.isCut ? [null] : []),
    ],
  };
  return { log, diagnostics: [...diagnosticsOf(name, { parts: [], findings }), ...ofFiles] };
}

/** By their names, and where those do not say, by what they hold. */
function columnsOf(table: Rows, overrides: Overrides, say: (found: Finding) => void): Columns | Finding {
  const columns = columnsAmong(
    table.rows.length + table.columns.length === 0 ? ['text'] : table.columns,
    overrides,
  );
  if ('code' in columns) return columns;

  if (overrides.round === undefined && keyOf(columns.round ?? '') === 'iteration') {
    const iterations = table.rows.map((row) => row.cell(columns.round!).trim());
    const uses = [...tally(iterations).values()];
    // One agent's loop counts its iterations, and they are no rounds, though it may number a retry as the try.
    if (
      iterations.length > 1 &&
      largest(uses) < 3 &&
      uses.length > 0.8 * iterations.length &&
      !iterations.slice(1).includes('')
    )
      Object.assign(
        columns,
        { round: null },
        columns.id === null && largest(uses) === 1 && { id: columns.round },
      );
  }
  const saysSomething = (row: Row): boolean =>
    [columns.text, columns.title].some(
      (column) => column !== null && /\p{L}/u.test(row.cell(column)) && !isPlaceholder(row.cell(column)),
    );
  if (!overrides.text && isExportOfRuns(table.columns) && !table.rows.some(saysSomething))
    return aboutHistory.generated_names(table.columns);
  if ((columns.text ?? columns.title) !== null) return columns;

  const prose = proseColumns(table, columns);
  const mayLackHeader =
    table.columns.some(isValue) ||
    table.columns.some((name) => helpedIn(name) === false || /^keep$/i.test(name));
  const position =
    table.columns.indexOf(prose[0] ?? table.columns.findLast(isProse) ?? table.columns.at(-1)!) + 1;
  if (prose.length !== 1 || mayLackHeader)
    return aboutHistory.no_text_column(table.columns, mayLackHeader ? position : null);
  say(aboutHistory.prose_column(prose[0]!));
  return { ...columns, text: prose[0]! };
}

/** Without a line of settings, and without a row that was written twice. */
function experimentRows({ rows, columns: names }: Rows, columns: Columns): Row[] {
  const has = (row: Row, ...roles: Role[]): boolean =>
    roles.some((role) => columns[role] && row.cell(columns[role]).trim());
  const kind = names.find((name) => /^(type|kind|event)$/i.test(name));
  const worded = rows.filter((row) => has(row, 'text', 'title')).slice(0, 50);
  const isSettings = (row: Row): boolean =>
    !row.fault &&
    !has(row, 'outcome', 'agent', 'round') &&
    ((kind !== undefined &&
      /^(config(uration)?|settings|meta(data)?|header)$/i.test(row.cell(kind)) &&
      worded.some((one) => !one.cell(kind) || has(one, 'outcome'))) ||
      (row === rows[0] &&
        !has(row, 'text', 'title') &&
        worded.length > 0 &&
        names.some((name) => row.cell(name) && worded.every((one) => !one.cell(name)))));

  const ids = rows.map((row) => (columns.id && !row.fault && row.cell(columns.id).trim()) || null);
  const uses = tally(ids);
  const seen = new Set<string>();
  function isAgain(row: Row): boolean {
    const cells = JSON.stringify(names.map((name) => row.cell(name).trim()));
    if (seen.has(cells)) return true;
    seen.add(cells);
    return false;
  }
  return rows.filter(
    (row, at) =>
      !isSettings(row) &&
      !(
        isHeaderAgain(row, columns) &&
        knownNames(
          names.map((name) => row.cell(name)),
          {},
        ) > 1
      ) &&
      !((uses.get(ids[at] ?? '') ?? 0) > 1 && !isBlankId(ids[at]!) && isAgain(row)),
  );
}

/** As where a discarded change has no commit. */
const isBlankId = (id: string): boolean => /^[-—–]*$/.test(id);

/** A pull request may be closed for any reason, so that says nothing. */
const PULL_STATES = { merged: 'landed', open: 'in_progress' } as const;

function experimentsOf(
  rows: readonly Row[],
  table: Rows,
  columns: Columns,
  sourceName: string,
  report: (row: Row, found: Finding) => void,
): Written[] {
  const status = table.columns.find((name) => keyOf(name) === 'status' && name !== columns.outcome) ?? null;
  const arePulls = isListOfPulls(table.columns);
  let position = 0;
  return rows.map((row): Written => {
    const cell = (column: string | null): string =>
      column === null ? '' : stripVTControlCharacters(row.cell(column)).trim();
    const text = row.fault ? '' : textOf({ title: cell(columns.title), summary: cell(columns.text) });
    if (text === '')
      report(row, aboutHistory.bad_row(row.fault ?? rowFaults.noText(columns.text ?? columns.title!)));
    if (!row.fault) position++;
    const outcome =
      arePulls && keyOf(columns.outcome ?? '') === 'state'
        ? (own(PULL_STATES, keyOf(cell(columns.outcome))) ?? null)
        : outcomeIn(cell(columns.outcome), columns.outcome ?? '', cell(status));
    const written = row.fault || outcome === 'not_built' ? '' : cell(columns.metric);
    const value = written === '' ? null : measuredIn(written, columns.metric!);
    if (written !== '' && value === null) report(row, aboutAgents.not_a_value(columns.metric!, written));
    return {
      id: !isBlankId(cell(columns.id))
        ? cell(columns.id)
        : row.file
          ? parse(row.file).name
          : String(position),
      source: 'log',
      sourceName,
      agent: cell(columns.agent) || null,
      round: cell(columns.round) || null,
      text,
      outcome,

      // Many logs discard a run that crashed, and write 0 for it.
      value: value === 0 && outcome === 'not_helped' ? null : value,
      lesson: cell(columns.lesson) || null,
      isBaseline: !arePulls && isBaseline(text, cell(columns.outcome)),
      ...(row.fault && { isBroken: true }),
    };
  });
}
