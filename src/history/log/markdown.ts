// A log as rows under named columns, where it is Markdown: tables, or entries of "Key: value" lines.
import MarkdownIt from 'markdown-it';
import { bestBy, unique } from '../../base/collections.js';
import { keyOf } from '../../base/spelling.js';
import { outcomeIn } from '../../round/read/outcome.js';
import { knownNames, namesText, type Overrides } from './columns.js';
import type { Rows } from './rows.js';

type Token = ReturnType<InstanceType<typeof MarkdownIt>['parse']>[number];

interface Cells {
  /** From 1. */
  readonly line: number;
  readonly cells: Map<string, string>;
}

/** Some text of the document, and what it stands in. */
interface Inline {
  readonly line: number;
  readonly text: string;
  readonly kind: 'heading' | 'item' | 'other';
}

/** The line under a table's header, or two list items in a row that each begin with a key. */
export const looksLikeMarkdown = (start: string): boolean =>
  /^(?=.*\|)[\s|:]*--[\s|:-]*$/m.test(start) ||
  /^[-*] \**([\w ]+)\**:.*\n[-*] (?!\**\1\**:)\**[\w ]+\**:/m.test(start);

/** null where it holds nothing that could be a row. */
export function markdownRows(text: string, overrides: Overrides): Rows | null {
  const tokens = new MarkdownIt().parse(text, {});
  const tables = tablesIn(tokens);
  const inlines = inlinesIn(tokens);
  const tellsOfWork = (entries: readonly Cells[]): boolean => namesText(keysIn(entries), overrides);
  // Other tables, such as one of settings, are no part of the log.
  const forms = [tables.filter(tellsOfWork).flat(), keyedEntries(inlines, overrides), listedEntries(inlines)];
  const entries =
    forms.find((form) => form.length > 0 && tellsOfWork(form)) ?? bestBy(tables, ({ length }) => length);
  if (!entries) return null;
  const rows = entries.map(({ line, cells }) => {
    const byKey = new Map([...cells].map(([name, cell]) => [keyOf(name), cell]));
    return { place: () => ({ line, column: 1 }), cell: (column: string) => byKey.get(keyOf(column)) ?? '' };
  });
  return { columns: keysIn(entries), rows, findings: [] };
}

const keysIn = (entries: readonly Cells[]): string[] =>
  unique(entries.flatMap(({ cells }) => [...cells.keys()])).filter(Boolean);

/** Without emphasis and links' addresses. */
const plainText = ({ children }: Token): string =>
  (children ?? [])
    .map(({ type, content }) => (type.endsWith('break') ? '\n' : content))
    .join('')
    .replace(/<br\s*\/?>/gi, '\n');

function tablesIn(tokens: readonly Token[]): Cells[][] {
  const tables: { line: number; cells: string[] }[][] = [];
  for (const [at, token] of tokens.entries()) {
    if (token.type === 'table_open') tables.push([]);
    else if (token.type === 'tr_open') tables.at(-1)!.push({ line: token.map![0] + 1, cells: [] });
    else if (token.type === 'th_open' || token.type === 'td_open')
      tables
        .at(-1)!
        .at(-1)!
        .cells.push(plainText(tokens[at + 1]!));
  }
  return tables.map(([header, ...rows]) =>
    rows
      .filter(({ cells }) => cells.some(Boolean))
      .map(({ line, cells }) => ({
        line,
        cells: new Map(header!.cells.map((name, at) => [name, cells[at] ?? ''])),
      })),
  );
}

function inlinesIn(tokens: readonly Token[]): Inline[] {
  return tokens.flatMap((token, at) => {
    const [around, opener] = [tokens[at - 2], tokens[at - 1]];
    if (token.type !== 'inline' || /^t[hd]_/.test(opener!.type)) return [];
    const isItem = around?.type === 'list_item_open' && around.level === 1;
    const kind = opener!.type === 'heading_open' ? 'heading' : isItem ? 'item' : 'other';
    const texts = plainText(token).split(/\n(?=[^:\n]{1,30}:\s)/);
    return texts.map((text, line): Inline => ({
      line: token.map![0] + 1 + line,
      text,
      kind: line === 0 ? kind : 'other',
    }));
  });
}

/** An entry ends where a key comes again, or at a heading or a plain item. That one is its text, where no key holds any. */
function keyedEntries(inlines: readonly Inline[], overrides: Overrides): Cells[] {
  const entries: (Cells & { readonly lead: string })[] = [];
  let lead: string | null = '';
  for (const { line, text, kind } of inlines) {
    const [, key = '', value = ''] =
      kind === 'heading' ? [] : (/^([\p{L}][\p{L} _-]{0,29}):\s+(.*)/su.exec(text) ?? []);
    if (key === '' && kind !== 'other') lead = text;
    if (key === '') continue;
    if (lead !== null || entries.at(-1)!.cells.has(key))
      entries.push({ line, cells: new Map(), lead: lead ?? '' });
    entries.at(-1)!.cells.set(key, value);
    lead = null;
  }
  const known = entries.filter(({ cells }) => knownNames([...cells.keys()], overrides) > 0);
  const worded = known.filter(({ cells }) => namesText([...cells.keys()], overrides));
  if (2 * worded.length > known.length)
    return known.filter(({ cells }) => cells.size > 1 || worded.length === known.length);
  return known.map(({ line, cells, lead: title }) => ({
    line,
    cells: new Map([['title', title], ...cells]),
  }));
}

/** One experiment an item, whose last clause may be its outcome, as in "Pool the sockets: reverted". */
function listedEntries(inlines: readonly Inline[]): Cells[] {
  return inlines
    .filter(({ kind }) => kind === 'item')
    .map(({ line, text }) => {
      const [, before = '', last = ''] =
        /^(.+)(?:[:.;,]\s|\s[—–→(-]+\s?)([^:.;,]{1,40})\.?$/s.exec(text) ?? [];
      const isOutcome = outcomeIn(last, 'outcome', '') !== null;
      return {
        line,
        cells: new Map([
          ['text', isOutcome ? before : text],
          ['outcome', isOutcome ? last : ''],
        ]),
      };
    });
}
