// Reads the ideas file, and adds to it without losing what a person or another run has written there.
import { refuse, type Notify } from '../../base/diagnostics.js';
import { MAX_LOG_BYTES } from '../../base/limits.js';
import { isPresent, readNamed } from '../../base/system/files.js';
import { withLock } from '../../base/system/lock.js';
import { refuseIfUnwritten, replaceFile, whyUnwritable } from '../../base/system/write.js';
import { readIdeas, type LoadedIdeas } from '../file/read.js';
import { withAdditions } from '../file/write.js';
import { withIdeasFile, type IdeaIndex } from '../idea-index.js';
import { aboutIdeas } from '../messages.js';
import { textKey, type SettledIdea } from '../work.js';

/** Each of a judge's answers has the file read several times, and a long one is slow to parse. */
let lastParsed: { readonly bytes: Buffer; readonly ideas: LoadedIdeas } | undefined;

function parseIdeas(name: string, bytes: Buffer): LoadedIdeas {
  if (!lastParsed?.bytes.equals(bytes)) lastParsed = { bytes, ideas: readIdeas({ name, bytes }) };
  return lastParsed.ideas;
}

/** An ideas file that does not exist yet is read as an empty one. */
export function readIdeasFile(path: string): LoadedIdeas {
  const content = isPresent(path) ? readNamed(path, MAX_LOG_BYTES) : { bytes: Buffer.of() };
  return 'bytes' in content ? parseIdeas(path, content.bytes) : readIdeas({ name: path, ...content });
}

/** The new text is read back, so that nothing is ever written that the next run would refuse or read otherwise. */
function textWith(path: string, { text, entries }: LoadedIdeas, after: readonly SettledIdea[]): string {
  const written =
    withAdditions(text, entries, after, /\.json$/i.test(path)) ?? refuse(aboutIdeas.cannot_add(), path);
  const keysIn = (all: readonly SettledIdea[]): string =>
    JSON.stringify(
      all.map(({ texts, patches, also }) => [
        texts.map(textKey),
        [...patches, ...also].map(({ digest }) => digest),
      ]),
    );
  const read = parseIdeas(path, Buffer.from(written));
  if (keysIn(read.entries) !== keysIn(after)) refuse(aboutIdeas.cannot_add(), path);
  return written;
}

/** Refuses an ideas file that could not take an answer. Call it before an answer is paid for. */
export function checkAddable(path: string): void {
  refuseIfUnwritten(whyUnwritable(path), path);
  const loaded = readIdeasFile(path);
  textWith(path, loaded, loaded.entries);
}

/** Another run may have added to the file meanwhile, so this reads it again under its lock, and gives that to `add`. */
export function addToFile(
  path: string,
  ideaIndex: IdeaIndex,
  add: (current: IdeaIndex) => IdeaIndex,
  notify: Notify,
): Promise<IdeaIndex> {
  const update = async (): Promise<IdeaIndex> => {
    const loaded = readIdeasFile(path);
    const after = add(withIdeasFile(ideaIndex, loaded.entries));
    if (after.judge === 'failed') return after;
    const text = textWith(path, loaded, after.entries);
    refuseIfUnwritten(await replaceFile(path, [loaded.hasCrlf ? text.replaceAll('\n', '\r\n') : text]), path);
    return after;
  };
  return withLock(path, update, notify);
}
