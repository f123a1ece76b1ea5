// Loading what a command is pointed at.
import { basename, join } from 'node:path';
import { discover, type Listing, type Unlisted } from '../io/discover.js';
import { readFound, readNamed } from '../io/files.js';
import { finding } from '../messages/diagnostics.js';
import type { Allocation, Assignment, Diagnostic } from '../model/formats.js';
import { suggestion } from '../model/labels.js';
import type { AgentSource, Source } from '../read/source.js';
import { readStored, type Stored, type StoredKind } from '../read/stored.js';
import { InputError, refuse } from './input-error.js';

export type Loaded<K extends StoredKind> = Extract<Stored, { kind: K }> & {
  readonly diagnostics: readonly Diagnostic[];
};

export function accepted<K extends StoredKind>(source: Source, kinds: readonly K[]): Loaded<K> {
  const { stored, diagnostics } = readStored(source, kinds);
  if (!stored) throw new InputError(diagnostics);
  return { ...stored, diagnostics };
}

export function load<K extends StoredKind>(path: string, kinds: readonly K[]): Loaded<K> {
  return accepted({ name: path, ...readNamed(path) }, kinds);
}

export function listed(path: string, find: (path: string) => Listing | Unlisted = discover): Listing {
  const listing = find(path);
  return 'unread' in listing ? refuse(listing.unread, listing.root) : listing;
}

/** One file at a time, so that neither descriptors nor memory run out. */
export function* sourcesIn({ root, entries }: Listing): Generator<AgentSource> {
  for (const entry of entries) yield { ...entry, ...readFound(`${root}/${entry.name}`) };
}

/** A stored diagnostic names its file relative to its folder. A printed one gives a path that opens. */
export function under(root: string, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.map((diagnostic) =>
    diagnostic.file === null ? diagnostic : { ...diagnostic, file: join(root, diagnostic.file) },
  );
}

export function withoutFolder(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.map((diagnostic) => ({
    ...diagnostic,
    file: diagnostic.file && basename(diagnostic.file),
  }));
}

export function assignmentOf({ assignments }: Allocation, agent: string): Assignment {
  return (
    assignments.find((entry) => entry.agent === agent) ??
    noSuchAgent(
      agent,
      assignments.map((entry) => entry.agent),
    )
  );
}

export function noSuchAgent(agent: string, agents: readonly string[]): never {
  return refuse(finding('no_such_agent', agent, suggestion(agent, agents), agents));
}
