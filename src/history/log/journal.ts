// The entries of a Markdown journal. One is a heading or a bullet, with the prose and the "Key: value" lines under it.
import { memoize } from '../../base/collections.js';
import { keyOf } from '../../base/spelling.js';
import { outcomeIn } from '../../round/read/outcome.js';
import { knownNames, namesText, type Overrides } from './columns.js';
import { plainText, tokensOf } from './markdown-text.js';
import type { Cells } from './markdown.js';

/** A heading, a bullet or a paragraph, with all that stands under it. */
export interface Part {
  readonly kind: 'heading' | 'bullet' | 'prose';
  readonly line: number;
  readonly text: string;
  readonly under: Part[];
}

/** A key has no digit, so "OPT-1: Stream the export" is none. */
const FIELD = /^(\p{L}[\p{L} _-]{0,29}):\s+(.*)/su;

/** As in "OPT-5: batch the mail", "Experiment 3" or "#4". A date, a day or a round holds entries, and is none. */
const NUMBERED =
  /^(?!(day|week|round|phase|session|part|sprint|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w* ?\d|\d{4}|\d+[./]\d)(\p{L}+[-_ ]?)?#?\d+/iu;

/** A bullet's last clause may be its outcome, as in "Pool the sockets: reverted". */
const LAST_CLAUSE = /^(.+)(?:[:.;,]\s|\s[—–→(-]+\s?)([^:.;,]{1,40})\.?$/s;

export function outlineOf(text: string): Part[] {
  const top: Part[] = [];
  // Headings have their level as their depth, and bullets lie deeper than any heading.
  const open: { depth: number; part: Part }[] = [];
  const tokens = tokensOf(text);
  for (const [at, token] of tokens.entries()) {
    const [around, opener] = [tokens[at - 2], tokens[at - 1]];
    if (token.type !== 'inline' || !opener) continue;
    const kind =
      opener.type === 'heading_open' ? 'heading' : around?.type === 'list_item_open' ? 'bullet' : 'prose';
    const depth = kind === 'heading' ? Number(opener.tag[1]) : 7 + opener.level + Number(kind === 'prose');
    const [first = '', ...fields] = plainText(token).split(/\n(?=[^:\n]{1,30}:\s)/);
    const line = token.map![0] + 1;
    const more = fields.map((field, below): Part => ({
      kind: 'prose',
      line: line + below + 1,
      text: field,
      under: [],
    }));
    const part: Part = { kind, line, text: first, under: kind === 'prose' ? [] : more };
    while ((open.at(-1)?.depth ?? 0) >= depth) open.pop();
    (open.at(-1)?.part.under ?? top).push(part, ...(kind === 'prose' ? more : []));
    if (kind !== 'prose') open.push({ depth, part });
  }
  return top;
}

/** A journal's usual word for the change. As a table's column it could mean anything. */
const columnFor = (key: string): string => (/^what$/i.test(key) ? 'change' : key);

const allUnder = ({ under }: Part): Part[] => under.flatMap((part) => [part, ...allUnder(part)]);

/** `marked` says how many entries show that they are some, by a number, a known key or an outcome. */
export function journalIn(text: string, overrides: Overrides): { entries: Cells[]; marked: number } {
  const isKnown = memoize((key: string) => knownNames([columnFor(key)], overrides) > 0);
  const isField = (part: Part): boolean =>
    isKnown(part.kind === 'heading' ? part.text : (FIELD.exec(part.text)?.[1] ?? ''));
  const isMarked = (part: Part): boolean =>
    !isField(part) &&
    (NUMBERED.test(part.text) ||
      part.under.some(isField) ||
      (part.kind === 'bullet' && outcomeOf(part) !== null));
  let marked = 0;

  function entriesOf(part: Part, isTitle: boolean): Cells[] {
    const inner = part.under.filter(
      (one) => one.kind !== 'prose' && !isField(one) && !(FIELD.test(one.text) && part.under.some(isField)),
    );
    const isEntry =
      part.kind === 'bullet' || (part.text !== '' && !isTitle && (isMarked(part) || inner.length === 0));
    const apart =
      part.kind === 'bullet'
        ? []
        : isEntry
          ? inner.filter(
              (one) =>
                isMarked(one) &&
                (one.kind === 'heading' || one.under.some(isField) || !NUMBERED.test(part.text)),
            )
          : inner;
    const own = { ...part, under: part.under.filter((one) => !apart.includes(one)) };
    const hasOwn =
      own.under.some(isField) ||
      (isEntry &&
        (apart.length === 0 ||
          (NUMBERED.test(part.text) && !apart.some(({ text: below }) => NUMBERED.test(below)))));
    const entries = hasOwn ? runsIn(own).map((run) => cellsOf(run, overrides)) : [];
    if (isMarked(own) || own.under.some(isField)) marked += entries.length;
    return [
      ...entries,
      ...apart.flatMap((one) =>
        entriesOf(one, part.text === '' && apart.length === 1 && one.kind === 'heading'),
      ),
    ];
  }

  /** Where a known key comes again under one heading, another entry begins. */
  function runsIn(part: Part): Part[] {
    const runs: Part[] = [{ ...part, under: [] }];
    const seen = new Set<string>();
    for (const one of part.kind === 'bullet' && isField(part) ? [] : part.under) {
      const key = isField(one) ? keyOf(FIELD.exec(one.text)?.[1] ?? one.text) : null;
      if (key !== null && seen.has(key) && part.kind === 'heading') {
        runs.push({ ...part, line: one.line, under: [] });
        seen.clear();
      }
      if (key !== null) seen.add(key);
      runs.at(-1)!.under.push(one);
    }
    return runs;
  }

  const entries = entriesOf({ kind: 'heading', line: 1, text: '', under: outlineOf(text) }, true);
  return { entries: entries.sort((a, b) => a.line - b.line), marked };
}

function outcomeOf({ text }: Part): { text: string; outcome: string } | null {
  const [, before = '', last = ''] = LAST_CLAUSE.exec(text) ?? [];
  return outcomeIn(last, 'outcome', '') === null ? null : { text: before, outcome: last };
}

/** Where no key holds its text, an entry goes by its heading or bullet, and then by its prose. */
export function cellsOf(entry: Part, overrides: Overrides): Cells {
  const cells = new Map<string, string>();
  const prose: string[] = [];
  for (const part of allUnder(entry)) {
    const [, key, value = ''] =
      part.kind === 'heading' ? ['', part.text, part.under[0]?.text] : (FIELD.exec(part.text) ?? []);
    if (key === undefined) prose.push(part.text);
    else if (!cells.has(columnFor(key))) cells.set(columnFor(key), value);
  }
  if (namesText([...cells.keys()], overrides)) return { line: entry.line, cells };
  const told = entry.kind === 'bullet' ? outcomeOf(entry) : null;
  const text = [told?.text ?? entry.text, ...prose.slice(0, 1)].join('\n').trim();
  return {
    line: entry.line,
    cells: new Map([['text', text], ...(told ? [['outcome', told.outcome] as const] : []), ...cells]),
  };
}
