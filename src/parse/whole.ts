// A person's file is read whole, or refused. It may stand in a fence or amid prose, but nothing that could be
// a part of it may stand outside.
import { isText, largest } from '../base/collections.js';
import type { Field } from './field.js';
import { isOurs, type Kind } from './kind.js';
import { aboutSyntax } from './messages.js';
import type { Found } from './select.js';
import { failed, type Excerpt } from './syntax/parsed.js';

const CONFLICT = /^(<{7}|>{7})( |$)/m;

/** A key, also one that lost its colon, or the start of some JSON. */
const SETTING = /^\s*(- +)?["']?[a-z$][\w-]*["']?( ?:| [{[])|^\s*[{[]\s*["\w]+ ?:/;

/** What could go on from the lines above: an item of a list, or anything indented that has a word. */
const GOING_ON = /^(- |\s+.*\w)/;

export function keptWhole(found: Found, { text, placeAt }: Excerpt, kind: Kind): Found {
  const conflict = CONFLICT.exec(text);
  if (conflict) return failed(aboutSyntax.merge_conflict(), placeAt(conflict.index));
  const root = 'parts' in found ? found.parts[0] : undefined;
  if (!root || !('parts' in found) || isOurs(root)) return found;
  const first = root.place()?.line ?? 1;
  if (found.header)
    return failed(
      aboutSyntax.two_documents(kind.name, [first, found.header.place()?.line ?? 1]),
      found.header.place(),
    );
  const wrappings = found.findings.filter(({ finding }) => finding.code === 'unwrapped');
  if (wrappings.length === 0 || wrappings.some(({ finding }) => finding.message.includes('envelope')))
    return found;

  const lines = text.split('\n');
  const last = lastLineOf(root, lines);
  const isStray = (line: string, at: number): boolean =>
    at + 1 < first
      ? SETTING.test(line)
      : at >= last && !/^\s*(#|```|~~~)/.test(line) && (SETTING.test(line) || GOING_ON.test(line));
  const stray = lines.findIndex(isStray);
  // JSON that opens the file and ends before it does may have a bracket too many.
  if (stray < 0 && !/^\s*\{[^]*\}\s*$/.test(text)) return found;
  const interruption =
    stray < last || /^(```|~~~)/m.test(text)
      ? -1
      : lines.findIndex((line, at) => at >= last && at < stray && /^[^\s#\]}]/.test(line));
  return failed(aboutSyntax.outside_document(), {
    line: 1 + ([interruption, stray].find((at) => at >= 0) ?? last - 1),
    column: 1,
  });
}

function lastLineOf(field: Field, lines: readonly string[]): number {
  let last = field.place()?.line ?? 1;
  // A text may go on over several lines, and have blank ones among them.
  const { value } = field;
  for (let at = last; isText(value) && at < lines.length && /^(\s|$)/.test(lines[at]!); at++) {
    if (!value.includes(lines[at]!.trim())) break;
    last = at + 1;
  }
  return largest(
    field.children().map((child) => lastLineOf(child, lines)),
    last,
  );
}
