// An experiment log, as its tool or a spreadsheet wrote it.
import { basename } from 'node:path';
import { rowFaults } from '../../messages/about-logs.js';
import { finding, located } from '../../messages/diagnostics.js';
import { unique } from '../../model/collections.js';
import type { Log } from '../../model/experiment.js';
import type { Diagnostic } from '../../model/formats.js';
import { textOf } from '../../model/ideas.js';
import { keyOf } from '../../model/labels.js';
import { addFinding, Field } from '../field.js';
import { allowanceOf, LOG_LIMITS, MAX_LOG_ROWS } from '../limits.js';
import { outcomeIn } from '../outcome.js';
import { diagnosticsOf, type Source } from '../source.js';
import { decode } from '../syntax/decode.js';
import { failed, isPastLimit, placesIn, type Failure } from '../syntax/parsed.js';
import { columnsAmong, knownNames, type Overrides } from './columns.js';
import { withRounds, type Written } from './rounds.js';
import { dataRows, rowsOf, type Rows } from './rows.js';
import { tableRows } from './table.js';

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
    diagnostics: [located({ ...failure.finding, severity: 'error' }, name, failure.place)],
  });
  if ('failure' in table) return stop(table);
  if (table.rows.length > MAX_LOG_ROWS) return stop(failed(finding('too_many_rows', MAX_LOG_ROWS)));
  const columns = columnsAmong(
    table.rows.length + table.columns.length === 0 ? ['text'] : table.columns,
    overrides,
  );
  if ('code' in columns) return stop(failed(columns));

  const findings = [...table.findings];
  const status = table.columns.find((name) => keyOf(name) === 'status' && name !== columns.outcome) ?? null;
  const origin = { kind: 'log', name: basename(name) } as const;
  let position = 0;
  const written = table.rows.map((row): Written => {
    const cell = (column: string | null): string => (column === null ? '' : row.cell(column).trim());
    const text = row.fault ? '' : textOf({ title: cell(columns.title), summary: cell(columns.text) });
    if (text === '')
      addFinding(
        findings,
        finding('bad_row', row.fault ?? rowFaults.noText(columns.text ?? columns.title!)),
        row.place,
      );
    if (!row.fault) position++;
    return {
      id: cell(columns.id) || String(position),
      origin,
      agent: cell(columns.agent) || null,
      round: cell(columns.round) || null,
      text,
      outcome: outcomeIn(cell(columns.outcome), columns.outcome ?? '', cell(status)),
      lesson: cell(columns.lesson) || null,
      ...(row.fault && { isBroken: true }),
    };
  });

  const { rows: all, from } = withRounds(written, columns.round !== null);
  const log: Log = {
    columns,
    rounds_from: from,
    agent_columns:
      columns.agent === null && columns.round === null ? likelyAgents(table, Object.values(columns)) : [],
    experiments: all.filter(({ text }) => text !== ''),
    lost: [
      ...all.filter(({ text }) => text === '').map(({ round }) => round),
      ...(table.isCut ? [null] : []),
    ],
  };
  return { log, diagnostics: diagnosticsOf(name, { parts: [], findings }) };
}

export function rowsIn(source: Source, overrides: Overrides): Rows | Failure {
  if ('data' in source) return rowsOf([Field.of(source.data)]);
  if ('unread' in source) return failed(source.unread);
  const decoded = 'bytes' in source ? decode(source.bytes) : null;
  if (!decoded) return failed(finding('binary_file'));
  const { text } = decoded;
  if (text.trim() === '') return failed(finding('empty_log'));
  // Counting lines is quick, and parsing them is not. Only a list in JSON or YAML takes several for a row.
  const isList = /^\s*(\[|\{\s*\n|- |---)/.test(text);
  if (!isList && (text.match(/^[^\s,;]/gm)?.length ?? 0) > 2 * MAX_LOG_ROWS)
    return failed(finding('too_many_rows', MAX_LOG_ROWS));

  const data = dataRows({ text, placeAt: placesIn(text), limits: allowanceOf(LOG_LIMITS) });
  const isRead =
    data &&
    ('failure' in data
      ? isPastLimit(data)
      : data.rows.length > 1 || knownNames(data.columns, overrides) > 0 || isList);
  // A title above a header may begin as data does.
  const table = isRead ? data : tableRows(text, overrides);
  const rows =
    data && !isRead && 'columns' in table && knownNames(table.columns, overrides) === 0 ? data : table;
  return decoded.finding && 'rows' in rows
    ? { ...rows, findings: [{ finding: decoded.finding, place: null }, ...rows.findings] }
    : rows;
}

/** The unused columns in which a few short names take turns. They are only offered, since a guess would invent rounds. */
function likelyAgents({ columns, rows }: Rows, used: readonly (string | null)[]): string[] {
  return columns.filter((column) => {
    if (used.includes(column)) return false;
    const values = rows.slice(0, 200).map((row) => row.cell(column).trim());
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
