// Loading what a command is pointed at.
import { readFound, readNamed } from '../../base/system/files.js';
import { discover, listed, type Listing } from '../../round/discover.js';
import type { AgentFiles, AgentSource } from '../../round/read/authorship.js';
import { accepted, type Loaded, type StoredKind } from '../../round/read/stored.js';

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
