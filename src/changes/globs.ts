import expand from 'brace-expansion';
import ignore from 'ignore';
import picomatch from 'picomatch/posix.js';
import { unique } from '../base/collections.js';

type Matcher = (path: string) => boolean;

/** Alternatives, as in (a|b), and extglobs, as in @(a). Plain parentheses are a part of a name. */
const EXTENDED = /[@?*+!]\(.*\)|\([^/]*\|.*\)/;

/**
 * The last glob that matches a file decides, even inside a matched folder, where .gitignore would let
 * no ! take a file out. So each glob has a matcher of its own.
 */
export function globMatcher(globs: readonly string[]): Matcher {
  const rules = globs.map((glob, position) => {
    const isNegated = (position === 0 ? /^![^(]/ : /^!./).test(glob);
    const bare = glob.slice(Number(isNegated)).normalize('NFC');
    return { isNegated, bare: relative(bare), matches: matcherOf(bare) };
  });
  return (written) => {
    const path = relative(written.normalize('NFC'));
    const matching = path === '' ? [] : rules.filter(({ matches }) => matches(path));
    const [first, last] = [matching[0], matching.at(-1)];
    // An exclusion that comes first is meant for the globs after it, but for any that names a part of it.
    return last?.isNegated === false && (!first!.isNegated || first!.matches(last.bare));
  };
}

const relative = (path: string): string => path.replace(/^(\.?\/)+/, '');

/** By the rules of .gitignore, with braces. Brackets also match themselves, as in the folder [id]. */
function matcherOf(glob: string): Matcher {
  const patterns = (glob.includes('{') ? expand(glob) : [glob])
    .map((pattern) => pattern.replace(/^\.\//, '/').replace(/^[#!]/, '\\$&'))
    .flatMap((pattern) => unique([pattern, pattern.replace(/(?<!\\)[[\]]/g, '\\$&')]));
  const plain = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
  if (!EXTENDED.test(glob)) return (path) => plain.ignores(path);

  const bare = glob.replace(/\/$/, '');
  const rooted = bare.includes('/') ? relative(bare) : `**/${bare}`;
  const extended = picomatch([rooted, `${rooted}/**`], { dot: true });
  return (path) => plain.ignores(path) || extended(path);
}
