import expand from 'brace-expansion';
import ignore from 'ignore';

/**
 * Each glob follows .gitignore, and may have braces. The last that matches a file decides, even inside
 * a matched folder, where .gitignore would let no ! take a file out. So each glob has a matcher of its own.
 */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const rules = globs.map((glob) => {
    const isNegated = /^!./.test(glob);
    const bare = glob.slice(Number(isNegated)).normalize('NFC');
    const patterns = (bare.includes('{') ? expand(bare) : [bare]).map((pattern) =>
      pattern.replace(/^\.\//, '/').replace(/^[#!]/, '\\$&'),
    );
    return { isNegated, matcher: ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns) };
  });
  return (path) => {
    const relative = path.normalize('NFC').replace(/^(\.?\/)+/, '');
    return relative !== '' && rules.findLast(({ matcher }) => matcher.ignores(relative))?.isNegated === false;
  };
}
