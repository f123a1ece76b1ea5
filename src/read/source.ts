import { finding, located, type Finding } from '../messages/diagnostics.js';
import { unique } from '../model/collections.js';
import type { Diagnostic } from '../model/formats.js';
import { Field } from './field.js';
import type { Kind } from './kinds.js';
import { MAX_WARNINGS } from './limits.js';
import { findDocument, type Document, type Found } from './repair/find.js';

export type { Document, Found };

/** Where a document comes from: a file's bytes, the reason that there are none, or a caller's data. */
export type Source = { readonly name: string } & (
  { readonly bytes: Buffer } | { readonly unread: Finding } | { readonly data: unknown }
);

/** A pool or a report, with the agent that its name or path stands for. */
export type AgentSource = Source & {
  readonly agent: string;
  /** The path names the agent, whatever the file says. */
  readonly pathDecides: boolean;
};

export function open(source: Source, kind: Kind): Found {
  if ('bytes' in source) return findDocument(source.bytes, kind, isMarkdown(source));
  if ('unread' in source) return { failure: { finding: source.unread, place: null } };
  const field = Field.of(source.data);
  return { parts: field.isList ? field.children() : [field], remarks: [] };
}

export function isMarkdown({ name }: Source): boolean {
  return /\.md$/i.test(name);
}

/** All that was said about a document, in the order of its lines. One note stands for all of its kind. */
export function diagnosticsOf(file: string, found: Found): Diagnostic[] {
  if ('failure' in found) return [located(found.failure.finding, file, found.failure.place)];
  const origins = unique([...found.parts, found.header ?? []].flat().map((part) => part.origin));
  const seen = new Set<string>();
  const all = [...found.remarks, ...origins.flatMap((origin) => origin.remarks)]
    .map((remark) => located(remark.finding, file, remark.place))
    .sort((a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0))
    .filter(({ severity, code, line, column, message }) => {
      const key = severity === 'note' ? code : `${line}:${column}:${message}`;
      return !seen.has(key) && seen.add(key);
    });
  let room = MAX_WARNINGS;
  const shown = all.filter(({ severity }) => severity !== 'warning' || room-- > 0);
  return room < 0 ? [...shown, located(finding('more_warnings', MAX_WARNINGS), file)] : shown;
}
