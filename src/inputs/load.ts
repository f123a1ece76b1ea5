// Loads what a command is pointed at, from the disk or from a caller's data.
import { isText } from '../base/collections.js';
import { MAX_TRANSCRIPT_BYTES } from '../base/limits.js';
import { byText } from '../base/order.js';
import { readDiscoveredFile, readNamed } from '../base/system/files.js';
import type { SettledIdea } from '../ideas/index.js';
import { readIdeas, readIdeasFile } from '../ideas/system/index.js';
import type { Source } from '../parse/source.js';
import { discover, isPattern, listingOrRefuse, type Listing } from '../round/discover.js';
import type { AgentFiles, AgentSource } from '../round/read/authorship.js';
import { readOrRefuse, type Loaded, type StoredKind } from '../round/read/stored.js';
import { entriesOf, type Input, type Keyed } from './input.js';

/** A caller's text is read as a file would be, and the path - is standard input. */
export function sourceAt(given: Input, limit?: number): Source {
  if ('path' in given)
    return given.path === '-'
      ? { name: '<stdin>', ...readNamed('/dev/stdin', limit) }
      : { name: given.path, ...readNamed(given.path, limit) };
  return isText(given.data) ? { name: given.name, bytes: Buffer.from(given.data) } : given;
}

export const answerAt = (given: Input): Source => sourceAt(given, MAX_TRANSCRIPT_BYTES);

export const loadDocument = <K extends StoredKind>(given: Input, kinds: readonly K[]): Loaded<K> =>
  readOrRefuse(sourceAt(given), kinds);

export const readSettledIdeas = (given: Input | undefined): readonly SettledIdea[] | undefined =>
  given && ('path' in given ? readIdeasFile(given.path) : readIdeas(sourceAt(given))).entries;

export function filesIn(name: string, { root, entries, folders }: Listing): AgentFiles {
  // One file at a time, so that neither descriptors nor memory run out.
  function* sources(): Generator<AgentSource> {
    for (const entry of entries) yield { ...entry, ...readDiscoveredFile(`${root}/${entry.name}`) };
  }
  return { name, root, sources: sources(), folders, isUnmatched: isPattern(name) && entries.length === 0 };
}

/** The roster matters only for ids with a slash, which no listing would find. */
export function filesOfAgents(given: Input, roster: Iterable<string> = []): AgentFiles {
  if ('path' in given) return filesIn(given.path, listingOrRefuse(discover(given.path, [...roster])));
  const { name, data: documents } = given;
  const isList = Array.isArray(documents);
  const sources = (isList ? [...documents.entries()] : entriesOf(documents as Keyed<unknown>)!).map(
    ([key, data]): AgentSource => {
      const named = (data as { agent?: string | number } | null)?.agent;
      const agent = String(isList ? (named ?? `${name}[${key}]`) : key);
      return { agent, pathDecides: !isList, ...sourceAt({ name: agent, data }) };
    },
  );
  return { name, root: '', sources: sources.sort((a, b) => byText(a.name, b.name)), folders: [] };
}
