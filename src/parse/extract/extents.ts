// Where each kind of piece in a text ends.
import { aboutSyntax } from '../messages.js';
import { looseJson } from '../syntax/loose-json.js';
import { failed, lineEnd, matchAt, type Excerpt, type Parsed } from '../syntax/parsed.js';

/** The start of a line of YAML: a key, or an item that begins with one. */
export const YAML_KEY = '(?:-[ \\u00a0]+\\{?)?["\']?[\\p{L}$_][\\p{L}\\p{N}_-]{0,80}["\']?:(?=\\s|$)';

/** From the start to where the text goes on. */
export interface Closing {
  readonly from: number;
  readonly to: number;
}

export function endOfFrontMatter(text: string): Closing | null {
  const close =
    matchAt(/\s*^---[ \t]*\n/my, text, 0) && matchAt(/\n(?:---|\.\.\.)[ \t]*$/gm, text, text.indexOf('---'));
  return close && { from: close.index, to: close.index + close[0].length };
}

/**
 * Finds the fence that closes one. Failing a line of its own, it may end a line of content. An open fence
 * runs to the end.
 */
export function fenceCloser(text: string): (fence: string, opening: number, content: number) => Closing {
  // A search that failed is not made again, or many fences would take quadratic time.
  let sloppy = false;
  return (fence, opening, content) => {
    const indent = /\n( *)$/.exec(text.slice(Math.max(0, opening - 40), opening))?.[1]?.length ?? 0;
    const after = (before: string): RegExpExecArray | null =>
      matchAt(new RegExp(`${before}${fence[0]}{${fence.length},}[ \\t]*$`, 'gm'), text, content);
    const proper = sloppy ? null : after(`^[ \\t]{0,${indent + 1}}`);
    sloppy = proper === null;
    const close = proper ?? after(`(?<!${fence[0]})`);
    return close
      ? { from: close.index, to: close.index + close[0].length }
      : { from: text.length, to: text.length };
  };
}

/** Bare YAML runs up to the first line that is not deeper than its first, and is no key, item or comment. */
export function endOfYaml(text: string, start: number, indent: number): number {
  const continues = new RegExp(` *\\n| {${indent}}(?:[\\s#\\]}]|${YAML_KEY})`, 'muy');
  let end = lineEnd(text, start);
  while (end < text.length && matchAt(continues, text, end + 1)) end = lineEnd(text, end + 1);
  return end;
}

/** A broken span is skipped whole, so that nothing nested in it can pass for the document. */
export function jsonAt(excerpt: Excerpt, start: number): { parsed: Parsed; end: number } {
  const { text } = excerpt;
  const span = looseJson(excerpt, start);
  if ('field' in span) {
    const closedEarly = matchAt(/\s{0,80},\s{0,80}"[^"\n]{0,80}":/y, text, span.end);
    if (!closedEarly) return { parsed: { fields: [span.field] }, end: span.end };
    return {
      parsed: failed(
        aboutSyntax.json_syntax('nothing after the closing bracket', closedEarly[0].trim()),
        excerpt.placeAt(span.end),
      ),
      end: text.length,
    };
  }
  let [end, depth] = [start, 0];
  do {
    const character = text[end++]!;
    depth += '{['.includes(character) ? 1 : '}]'.includes(character) ? -1 : 0;
  } while (depth > 0 && end < text.length);
  return { parsed: span, end: Math.max(end, span.end) };
}
