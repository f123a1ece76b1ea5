import { unique } from '../base/collections.js';
import { asUtf8, decode } from '../base/decode.js';
import { toDiagnostic } from '../base/diagnostics.js';
import { AGENT_LIMITS, allowanceOf, MAX_INPUT_BYTES, MAX_WARNINGS, mebibytes } from '../base/limits.js';
import { hasMoreLines, linesOf } from '../base/lines.js';
import { aboutFiles } from '../base/messages.js';
import type { Content } from '../base/system/files.js';
import type { Diagnostic } from '../formats.js';
import { transcriptOf } from './extract/envelopes.js';
import { itemsOf } from './extract/piece.js';
import { Field } from './field.js';
import type { Kind } from './kind.js';
import { aboutSyntax } from './messages.js';
import { answerOfRun, documentIn, withNote, type Found } from './select.js';
import { failed, placesIn } from './syntax/parsed.js';
import { keptWhole } from './whole.js';

/** Where a document comes from: a file, or a caller's data. */
export type Source = { readonly name: string } & (Content | { readonly data: unknown });

/** The one way in. Beyond it, nothing knows that a file was not clean. */
export function open(source: Source, kind: Kind): Found {
  if ('unread' in source) return failed(source.unread);
  if ('ours' in source) return failed(aboutSyntax.wrong_document('an output of cohort', [`a ${kind.name}`]));
  if ('data' in source) return { parts: itemsOf([Field.of(source.data)]), findings: [] };
  if (source.bytes.length > MAX_INPUT_BYTES && kind.limits === AGENT_LIMITS)
    return inLongTranscript(source.bytes, kind);
  if (hasMoreLines(source.bytes, kind.limits.lines))
    return failed(aboutSyntax.too_many_lines(kind.limits.lines));
  const decoded = decode(source.bytes);
  if (!decoded) return failed(aboutSyntax.binary_file());
  const { text } = decoded;
  const excerpt = { text, placeAt: placesIn(text), limits: allowanceOf(kind.limits) };
  const read = documentIn(excerpt, kind, isMarkdown(source));
  const found = kind.isWhole ? keptWhole(read, excerpt, kind) : read;
  if (!decoded.finding) return found;
  return 'parts' in found ? withNote(found, decoded.finding, null) : failed(decoded.finding);
}

/** Only a transcript may be this large, since all but its answer is passed over. */
function inLongTranscript(bytes: Buffer, kind: Kind): Found {
  const limits = allowanceOf(kind.limits);
  const run = transcriptOf(linesOf(asUtf8(bytes)), limits);
  const excerpt = { text: '', placeAt: placesIn(''), limits };
  return run
    ? answerOfRun(run, { excerpt, kind, envelopes: 0 })
    : failed(aboutFiles.too_large(mebibytes(MAX_INPUT_BYTES)));
}

export function isMarkdown({ name }: Source): boolean {
  return /\.md$/i.test(name);
}

/** All that was said about a document, in the order of its lines. One note stands for all of its kind. */
export function diagnosticsOf(file: string, found: Found): Diagnostic[] {
  if ('failure' in found) return [toDiagnostic(found.failure.finding, file, found.failure.place)];
  const origins = unique(found.parts.concat(found.header ?? []).map((part) => part.origin));
  if (found.findings.length === 0 && origins.every(({ findings }) => findings.length === 0)) return [];
  const seen = new Set<string>();
  const all = [...found.findings, ...origins.flatMap((origin) => origin.findings)]
    .map((placed) => toDiagnostic(placed.finding, file, placed.place))
    .sort((a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0))
    .filter(({ severity, code, line, column, message }) => {
      const key = severity === 'note' ? code : `${line}:${column}:${message}`;
      return !seen.has(key) && seen.add(key);
    });
  let room = MAX_WARNINGS;
  const shown = all.filter(({ severity }) => severity !== 'warning' || room-- > 0);
  return room < 0 ? [...shown, toDiagnostic(aboutSyntax.more_warnings(MAX_WARNINGS), file)] : shown;
}
