// Finds and masks the user's keys in what agents have written.
import { join } from 'node:path';
import { memoize, unique } from '../../base/collections.js';
import { startOfFile } from '../../base/system/files.js';
import { mayHoldSecrets } from '../../changes/excerpt.js';
import { tryGit } from '../../changes/git/git.js';
import { possibleKeys, valuesInEnvironment, valuesInFile } from '../../changes/keys.js';
import type { RoundGit } from '../context.js';
import { hasIncludeFile } from './checkout.js';

/** A plain word, so that a text stays valid as YAML or JSON. */
const MASK = 'MASKED_KEY';

export interface Keys {
  readonly areKnown: () => boolean;
  readonly areIn: (content: string | Buffer) => boolean;
  readonly masked: (content: string | Buffer) => Buffer;
}

export function keysOfUser(git: RoundGit | null): Keys {
  const spellings = memoize<void, { key: string; spelling: string }[]>(() => {
    const files = git && hasIncludeFile(git.repository) ? git.checkout().included.filter(mayHoldSecrets) : [];
    const values = files.flatMap((path) => valuesInFile(startOfFile(join(git!.repository.top, path))));
    return possibleKeys([...values, ...valuesInEnvironment(process.env)]).flatMap((key) =>
      unique([key, JSON.stringify(key).slice(1, -1)]).map((spelling) => ({ key, spelling })),
    );
  });
  // To search the whole start is slow, so that is done only for a value that has turned up.
  const isPublic = memoize((key: string): boolean => git !== null && standsInStart(git, key));
  const spellingsIn = (content: string | Buffer): string[] =>
    spellings().flatMap(({ key, spelling }) =>
      content.includes(spelling) && !isPublic(key) ? spelling : [],
    );

  return {
    areKnown: () => spellings().length > 0,
    areIn: (content) => spellingsIn(content).length > 0,
    masked(content) {
      // Latin-1 keeps every byte as it is, whatever the content's encoding.
      const asBytes = (text: string | Buffer): string => Buffer.from(text).toString('latin1');
      const found = spellingsIn(content);
      if (found.length === 0) return Buffer.from(content);
      return Buffer.from(
        found.reduce((text, key) => text.replaceAll(asBytes(key), MASK), asBytes(content)),
        'latin1',
      );
    },
  };
}

/** The key goes in on standard input, where no other user's ps shows it. */
function standsInStart({ repository, base }: RoundGit, key: string): boolean {
  const found = tryGit(() =>
    repository
      .with({ input: key })
      .bytes('grep', '--quiet', '--fixed-strings', '--no-recurse-submodules', '-f', '-', base, '--'),
  );
  return found.ok;
}
