// Loading what a command is pointed at.
import { discover, listed, type Listing } from '../io/discover.js';
import { readFound, readNamed } from '../io/files.js';
import type { AgentSource } from '../read/source.js';
import type { StoredKind } from '../read/stored.js';
import { accepted, type AgentFiles, type Loaded } from '../uses/given.js';

export function load<K extends StoredKind>(path: string, kinds: readonly K[]): Loaded<K> {
  return accepted({ name: path, ...readNamed(path) }, kinds);
}

export function filesIn(name: string, { root, entries, folders }: Listing): AgentFiles {
  // One file at a time, so that neither descriptors nor memory run out.
  function* sources(): Generator<AgentSource> {
    for (const entry of entries) yield { ...entry, ...readFound(`${root}/${entry.name}`) };
  }
  return { name, root, sources: sources(), folders };
}

/** The roster matters only for ids with a slash, which no listing would find. */
export function filesOfAgents(
  path: string,
  roster: Iterable<string> = [],
): AgentFiles & Pick<Listing, 'entries'> {
  const listing = listed(discover(path, [...roster]));
  return { ...filesIn(path, listing), entries: listing.entries };
}
