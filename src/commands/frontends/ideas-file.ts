// The file that --ideas names.
import { refuse } from '../../base/diagnostics.js';
import { withLock } from '../../base/system/lock.js';
import { refuseIfUnwritten, replaceFile, whyUnwritable } from '../../base/system/write.js';
import { readIdeas, type LoadedIdeas } from '../../ideas/file/read.js';
import { withAdditions } from '../../ideas/file/write.js';
import { aboutIdeas } from '../../ideas/messages.js';
import { withIdeasFile, type IdeaIndex } from '../../ideas/idea-index.js';
import { textKey, type SettledIdea } from '../../ideas/work.js';
import { loadIdeas } from '../inputs.js';
import { printDiagnostics } from './streams.js';

/** The new text is read back, so that nothing is ever written that the next run would refuse or read otherwise. */
function textWith(path: string, { text, entries }: LoadedIdeas, after: readonly SettledIdea[]): string {
  const written =
    withAdditions(text, entries, after, /\.json$/i.test(path)) ?? refuse(aboutIdeas.cannot_add(), path);
  const keysIn = (all: readonly SettledIdea[]): string =>
    JSON.stringify(
      all.map(({ texts, patches }) => [texts.map(textKey), patches.map(({ digest }) => digest)]),
    );
  const read = readIdeas({ name: path, bytes: Buffer.from(written) }).entries;
  return keysIn(read) === keysIn(after) ? written : refuse(aboutIdeas.cannot_add(), path);
}

/** Refuses, before any answer is paid for, a file that could not take one. */
export function checkAddable(path: string): void {
  refuseIfUnwritten(whyUnwritable(path), path);
  const loaded = loadIdeas({ path });
  textWith(path, loaded, loaded.entries);
}

/** Another run may have added to the file meanwhile, so it is read again under the lock, and `add` works on that. */
export function addToFile(
  path: string,
  ideaIndex: IdeaIndex,
  add: (current: IdeaIndex) => IdeaIndex,
): Promise<IdeaIndex> {
  const update = async (): Promise<IdeaIndex> => {
    const loaded = loadIdeas({ path });
    const after = add(withIdeasFile(ideaIndex, loaded.entries));
    if (after.judge === 'failed') return after;
    const text = textWith(path, loaded, after.entries);
    refuseIfUnwritten(await replaceFile(path, [loaded.hasCrlf ? text.replaceAll('\n', '\r\n') : text]), path);
    return after;
  };
  return withLock(path, update, (notice) => printDiagnostics([notice]));
}
