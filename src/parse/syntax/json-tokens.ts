// The strings, bare words and gaps of JSON as people and models write it.
import type { Finding } from '../../base/diagnostics.js';
import { aboutSyntax } from '../messages.js';
import { unescaped } from './escapes.js';
import { lineEnd, matchAt, numberNode, reportAt, spend, Stop, type Node, type Parse } from './parsed.js';

export interface Cursor extends Parse {
  at: number;
  /** The text ended inside a value. */
  cut: boolean;
}

/** From each opening quote to those that close it. Curly quotes mark text whichever way they face. */
export const QUOTES: Readonly<Record<string, string>> = {
  '"': '"',
  "'": "'",
  '“': '“”',
  '”': '“”',
  '„': '“”',
  '‘': '‘’',
  '’': '‘’',
};

const LITERALS = new Map<string, unknown>([
  ['true', true],
  ['false', false],
  ['null', null],
  ['True', true],
  ['False', false],
  ['None', null],
  ['undefined', null],
]);

export function note(cursor: Cursor, found: Finding, at = cursor.at): void {
  reportAt(cursor, found, at);
}

export function expected(cursor: Cursor, what: string, at = cursor.at): Stop {
  return new Stop(aboutSyntax.json_syntax(what, cursor.excerpt.text.slice(at, at + 21).split('\n')[0]!), at);
}

/** Moves past white space and comments. Returns the next character, or '' where the text ends. */
export function peek(cursor: Cursor): string {
  const { text } = cursor.excerpt;
  for (;;) {
    if (text.charCodeAt(cursor.at) <= 32 || text.charCodeAt(cursor.at) > 126)
      cursor.at += matchAt(/\s*/y, text, cursor.at)![0].length;
    const next = text.charAt(cursor.at);
    const block = text.startsWith('/*', cursor.at);
    if (next !== '#' && !block && !text.startsWith('//', cursor.at)) return next;
    note(cursor, aboutSyntax.json_comment());
    const close = block ? text.indexOf('*/', cursor.at + 2) : -1;
    cursor.at = !block ? lineEnd(text, cursor.at) : close < 0 ? text.length : close + 2;
  }
}

/** A quoted string, or null where the text ends inside it. */
export function quoted(cursor: Cursor, role: 'key' | 'value'): string | null {
  const { text } = cursor.excerpt;
  const start = cursor.at;
  const close = QUOTES[text[start]!]!;
  let [inner, unescapedQuote, rawBreak] = [0, false, false];
  for (let at = start + 1; at < text.length; at++) {
    const character = text[at]!;
    if (character === '\\') spend(cursor.excerpt, 1, at++);
    else if (character < ' ') rawBreak = true;
    else if (close.includes(character)) {
      // A quote that more words follow is part of the text, provided that such quotes pair up.
      if (role === 'value' && !matchAt(/[ \t]*(?:[,:}\])#\n]|\/[/*]|\/?$)/y, text, at + 1)) {
        if (close === '"' || !/^\p{L}.\p{L}$/u.test(text.slice(at - 1, at + 2))) inner++;
        unescapedQuote = true;
        continue;
      }
      if (inner % 2 === 1)
        throw expected(cursor, 'a closing quote and then "," after the text that starts here', start);
      const { text: value, stray } = unescaped(text.slice(start + 1, at), close === "'");
      if (close !== '"' || unescapedQuote) note(cursor, aboutSyntax.json_quotes());
      if (rawBreak) note(cursor, aboutSyntax.json_newline());
      if (stray) note(cursor, aboutSyntax.stray_backslash());
      cursor.at = at + 1;
      return value;
    }
  }
  return null;
}

/** A number, a literal or unquoted text. null where the text ends in it, since 8 may be the start of 85. */
export function bare(cursor: Cursor, inMap: boolean): Node | null {
  const { text } = cursor.excerpt;
  const at = cursor.at;
  const decimalComma = inMap ? matchAt(/-?\d+,\d{1,2}(?=[ \t]*[,}\n])/y, text, at) : null;
  const call = decimalComma ?? matchAt(/[\w.]{1,60}\([^()\n]{0,200}\)/y, text, at);
  const run = (call ?? matchAt(/[^,:{}[\])"'\n]{0,1000}/y, text, at))![0];
  const comment = run.search(/\s#|\/[/*]/);
  const word = (comment < 0 ? run : run.slice(0, comment)).trimEnd();
  if (at + run.length >= text.length) return null;
  if (word === '') throw expected(cursor, 'a value');
  cursor.at += word.length;

  if (/^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i.test(word)) return numberNode(Number(word), word, at);
  const literal = LITERALS.has(word) || /^[+-]?(nan|inf|infinity)$/i.test(word);
  if (!/^(true|false|null)$/.test(word))
    note(cursor, literal ? aboutSyntax.json_literal(word) : aboutSyntax.json_quotes(), at);
  return { value: LITERALS.has(word) ? LITERALS.get(word) : word, position: { at, spelling: word } };
}
