// A short cut through the simplest YAML: block maps and lists whose values each fit on one line.
// The `yaml` package stays the authority. Anything else goes to it, and a property test holds the two
// to the same values. Cold, it takes longer over ten pools than Node takes to start, and it needs
// gigabytes for a large allocation.
import { setOwn } from '../../model/collections.js';
import { Field } from '../field.js';
import { lineEnd, type Excerpt } from './parsed.js';
import { parseYaml } from './yaml.js';

const KEY = /^(?:([A-Za-z_][\w/-]{0,149})|("[^"\\]{0,150}")):(?: +|$)/;
const NUMBER = /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?(?:e[+-]\d\d?)?$/;
const WORDS = /^[A-Za-z\u00c0-\u1fff\u3041-\ud7ff][ -"$-~\u00a1-\u2027\u202f-\ufefe]*$/;
const LITERALS = new Map<string, unknown>([
  ['null', null],
  ['Null', null],
  ['NULL', null],
  ['true', true],
  ['True', true],
  ['TRUE', true],
  ['false', false],
  ['False', false],
  ['FALSE', false],
]);

/** What any step gives when it meets more than the simplest YAML. */
const OTHER = Symbol('other');

/** The line being read. A list's dash counts as indentation once it is taken. */
interface Lines {
  readonly text: string;
  next: number;
  /** −1 past the last line. */
  indent: number;
  content: string;
  /** No number or boolean so far is spelled otherwise than it prints, as 1.10 and True are. */
  asPrinted: boolean;
}

export function simpleYaml(excerpt: Excerpt): Field | null {
  const lines = { text: excerpt.text, next: 0, indent: 0, content: '', asPrinted: true };
  advance(lines);
  const value = lines.indent === 0 ? block(lines, excerpt.maxDepth) : OTHER;
  if (value === OTHER || lines.indent >= 0) return null;
  return Field.clean(
    value,
    excerpt.placeAt,
    () => {
      const parsed = parseYaml(excerpt);
      return 'fields' in parsed ? parsed.fields[0] : undefined;
    },
    lines.asPrinted,
  );
}

function advance(lines: Lines): void {
  const { text } = lines;
  for (lines.indent = -1; lines.indent < 0 && lines.next < text.length;) {
    const start = lines.next;
    let [from, to] = [start, lineEnd(text, start)];
    lines.next = to + 1;
    while (text[from] === ' ') from++;
    while (to > from && text[to - 1] === ' ') to--;
    if (from < to && text[from] !== '#') [lines.indent, lines.content] = [from - start, text.slice(from, to)];
  }
}

const isItem = ({ content }: Lines): boolean => content.startsWith('- ');

/** `room` is how many more levels of nesting are allowed. */
function block(lines: Lines, room: number): unknown {
  return room < 2 ? OTHER : isItem(lines) ? list(lines, room) : map(lines, room);
}

function list(lines: Lines, room: number): unknown {
  const { indent } = lines;
  const items: unknown[] = [];
  while (lines.indent === indent && isItem(lines)) {
    lines.indent += 2;
    lines.content = lines.content.slice(2);
    const item =
      isItem(lines) || KEY.test(lines.content) ? block(lines, room - 1) : restOfLine(lines, lines.content);
    if (item === OTHER) return OTHER;
    items.push(item);
  }
  return lines.indent > indent ? OTHER : items;
}

function map(lines: Lines, room: number): unknown {
  const { indent } = lines;
  const entries: Record<string, unknown> = {};
  while (lines.indent === indent) {
    const [key, rest] = entryIn(lines.content, entries);
    if (key === null) return OTHER;
    let value = restOfLine(lines, rest);
    if (rest === '' && (lines.indent > indent || (lines.indent === indent && isItem(lines))))
      value = block(lines, room - 1);
    if (value === OTHER) return OTHER;
    setOwn(entries, key, value);
  }
  return lines.indent > indent ? OTHER : entries;
}

/** A new key, and what follows its colon. */
function entryIn(text: string, entries: object): [string | null, string] {
  const match = KEY.exec(text);
  const key = match && (match[1] ?? scalar(match[2]!));
  return typeof key === 'string' && !Object.hasOwn(entries, key)
    ? [key, text.slice(match![0].length)]
    : [null, ''];
}

function restOfLine(lines: Lines, text: string): unknown {
  advance(lines);
  if (text === '') return null;
  const brackets = text[0]! + text.at(-1)!;
  if (brackets !== '[]' && brackets !== '{}') return valueIn(lines, text);

  const inside = text.slice(1, -1);
  if (/[^\w ,:./-]/.test(inside)) return OTHER;
  const parts = inside.trim() === '' ? [] : inside.split(',').map((part) => part.trim());
  const entries: Record<string, unknown> = {};
  const values = parts.map((part) => {
    const [key, rest] = brackets === '{}' ? entryIn(part, entries) : ['', part];
    if (key !== null) setOwn(entries, key, rest.includes(':') ? OTHER : valueIn(lines, rest));
    return key === null ? OTHER : entries[key];
  });
  return values.includes(OTHER) ? OTHER : brackets === '{}' ? entries : values;
}

function valueIn(lines: Lines, text: string): unknown {
  const value = scalar(text);
  if (typeof value === 'number' || typeof value === 'boolean') lines.asPrinted &&= String(value) === text;
  return value;
}

function scalar(text: string): unknown {
  if (NUMBER.test(text)) return Number(text);
  if (LITERALS.has(text)) return LITERALS.get(text);
  if (/^\d+%$/.test(text)) return text;
  if (WORDS.test(text)) return text.includes(': ') || text.endsWith(':') ? OTHER : text;
  try {
    return text[0] === '"' && text.endsWith('"') ? JSON.parse(text) : OTHER;
  } catch {
    return OTHER;
  }
}
