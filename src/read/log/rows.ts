// A log as rows under named columns, where it is JSON Lines, or a JSON or YAML list.
import { rowFaults } from '../../messages/about-logs.js';
import { finding, type Place } from '../../messages/diagnostics.js';
import { itemsOf } from '../extract/piece.js';
import { addFinding, type Field, type PlacedFinding } from '../field.js';
import { MAX_COLUMNS } from '../limits.js';
import { fieldAt, scalarsIn } from '../paths.js';
import { mendedYaml } from '../syntax/mend-yaml.js';
import { parseWhole } from '../syntax/parse.js';
import type { Excerpt, Failure } from '../syntax/parsed.js';

export interface Row {
  readonly place: () => Place | null;
  /** Empty where the row has nothing there. */
  readonly cell: (column: string) => string;
}

export interface Rows {
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
  /** Of the rows that were lost. */
  readonly findings: readonly PlacedFinding[];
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
  const [fields, findings] = [[] as Field[], [] as PlacedFinding[]];
  excerpt.text.split('\n').forEach((line, index) => {
    if (line.trim() === '') return;
    const placeAt = (offset: number): Place => ({ line: index + 1, column: offset + 1 });
    const parsed = /^\s*\{/.test(line)
      ? parseWhole({ ...excerpt, text: line.replace(/,\s*$/, ''), placeAt })
      : null;
    const field = parsed && 'fields' in parsed ? parsed.fields[0] : undefined;
    if (field && !field.origin.cut) fields.push(field);
    else addFinding(findings, finding('bad_row', rowFaults.notJson()), () => placeAt(0));
  });
  return rowsOf(fields, findings);
}

export function rowsOf(fields: readonly Field[], said: readonly PlacedFinding[] = []): Rows {
  // One map may hold the list, as in {"experiments": [...]}.
  const lists =
    fields.length === 1 && fields[0]!.isMap
      ? fields[0]!.children().filter((child) => child.isList && child.at(0).isMap)
      : [];
  const findings = said.filter(({ finding: found }) => found.severity !== 'note');
  const columns = new Set<string>();
  const rows = itemsOf(lists.length === 1 ? lists : fields).flatMap((item): Row | [] => {
    if (!item.isMap || item.isFaulty()) {
      addFinding(findings, finding('bad_row', rowFaults.notAMap()), () => item.place());
      return [];
    }
    for (const { path } of scalarsIn(item)) if (columns.size < MAX_COLUMNS) columns.add(path);
    return { place: () => item.place(), cell: (column) => cellText(fieldAt(item, column)) };
  });
  return { columns: [...columns], rows, findings };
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
