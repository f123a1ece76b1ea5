// A log as rows under named columns, where it is JSON Lines, or a JSON or YAML list.
import type { Place } from '../../base/diagnostics.js';
import { MAX_COLUMNS } from '../../base/limits.js';
import { literal } from '../../base/spelling.js';
import { itemsOf } from '../../parse/extract/piece.js';
import { addFinding, Field, type PlacedFinding } from '../../parse/field.js';
import { fieldAt, scalarsIn } from '../../parse/paths.js';
import { mendedYaml } from '../../parse/syntax/mend-yaml.js';
import { parseWhole } from '../../parse/syntax/parse.js';
import type { Excerpt, Failure } from '../../parse/syntax/parsed.js';
import { aboutHistory, rowFaults } from '../messages.js';

export interface Row {
  readonly place: () => Place | null;
  /** Empty where the row has nothing there. */
  readonly cell: (column: string) => string;
  /** Where each row is a file of a folder. */
  readonly file?: string;
  /** Why the row is lost. Its cells are then only as much as could be made out. */
  readonly fault?: string;
}

export interface Rows {
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
  readonly findings: readonly PlacedFinding[];
  /** The file ends early, so that any number of rows may be lost. */
  readonly isCut?: boolean;
  /** Where the file is one map: a record by itself, or the holder of the rows. */
  readonly document?: Field;
}

/** null where the text does not begin as data. */
export function dataRows(excerpt: Excerpt): Rows | Failure | null {
  const lines = excerpt.text.split('\n', 30).filter((line) => !/^\s*(#|\/\/|$)/.test(line));
  if (lines.some((line) => /^\{["'].*\},?\s*$/.test(line)) && !/^\s*\[|^\{\s*$/.test(lines[0]!))
    return jsonLineRows(excerpt);
  if (!/^\s*([[{]|---|- |[\w-]+:(\s|$))/.test(lines[0] ?? '')) return null;

  const whole = parseWhole(excerpt);
  const parsed =
    'failure' in whole && whole.failure.finding.code === 'yaml_syntax' ? mendedYaml(excerpt, whole) : whole;
  if ('failure' in parsed) return parsed;
  return rowsOf(
    parsed.fields,
    parsed.fields.flatMap(({ origin }) => origin.findings),
  );
}

/** A line that is broken costs only itself, however many there are. */
function jsonLineRows(excerpt: Excerpt): Rows {
  const findings: PlacedFinding[] = [];
  const items = excerpt.text.split('\n').flatMap((line, index): Field | Row | [] => {
    if (line.trim() === '') return [];
    const placeAt = (offset: number): Place => ({ line: index + 1, column: offset + 1 });
    const parsed = /^\s*\{/.test(line)
      ? parseWhole({ ...excerpt, text: line.replace(/,\s*$/, ''), placeAt })
      : null;
    const field = parsed && 'fields' in parsed ? parsed.fields[0] : undefined;
    if (field && !field.origin.cut) return field;
    if (/^\s*\{|["']:|\}\s*$/.test(line))
      return {
        place: () => placeAt(0),
        cell: (column) => salvaged(line, column),
        fault: rowFaults.notJson(),
      };
    addFinding(findings, aboutHistory.bad_row(rowFaults.notJson()), () => placeAt(0));
    return [];
  });
  return items.length === 1 && items[0] instanceof Field
    ? rowsOf([items[0]], findings)
    : tableOf(items, findings);
}

/** A value that a broken line still has whole. */
function salvaged(line: string, key: string): string {
  const [, text, number] = new RegExp(`"${literal(key)}": ?(?:"([^"\\\\]*)"|([\\d.]+),)`).exec(line) ?? [];
  return text ?? number ?? '';
}

export function rowsOf(fields: readonly Field[], said: readonly PlacedFinding[] = []): Rows {
  // One map may hold the list, as in {"experiments": [...]}.
  const lists =
    fields.length === 1 && fields[0]!.isMap
      ? fields[0]!.children().filter((child) => child.isList && child.at(0).isMap)
      : [];
  return {
    ...tableOf(itemsOf(lists.length === 1 ? lists : fields), said),
    isCut: fields.some(({ origin }) => origin.cut),
    ...(fields.length === 1 && fields[0]!.isMap && { document: fields[0]! }),
  };
}

export function tableOf(items: readonly (Field | Row)[], said: readonly PlacedFinding[]): Rows {
  const columns = new Set<string>();
  const rows = items.map((item): Row => {
    if (!(item instanceof Field)) return item;
    const row = { place: () => item.place(), cell: (column: string) => cellText(fieldAt(item, column)) };
    if (!item.isMap || item.isFaulty()) return { ...row, fault: rowFaults.notAMap() };
    for (const { path } of scalarsIn(item)) if (columns.size < MAX_COLUMNS) columns.add(path);
    return row;
  });
  return {
    columns: [...columns],
    rows,
    findings: said.filter(({ finding: found }) => found.severity !== 'note'),
  };
}

function cellText(field: Field | undefined): string {
  return (
    field?.text() ??
    field
      ?.children()
      .flatMap((item) => item.text() ?? [])
      .join('\n') ??
    ''
  );
}
