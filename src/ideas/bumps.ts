// Bumps of different packages are different ideas, though the bots that make them use the same words.
import { firstLine } from '../base/words.js';

const VERSION = String.raw`[v<>=~^]*[\da-f][\w.+-]*`;

/** These patterns match how Dependabot and Renovate word a bump. */
const BUMPS = [
  new RegExp(String.raw`\bbump (\S+) from ${VERSION} to ${VERSION}`, 'i'),
  /\bbump the (\S+) group\b/i,
  /\bupdate (\S+) requirement from/i,
  /\b(?:bump|update|upgrade) (?:(?:dependency|module|package|rust crate|plugin) )?(\S+)(?: \w+){0,2}?(?: from \S+)? to (?:v\d|[\^~]?\d+\.\d+\.\d|[\da-f]{7}\b)/i,
];

/** Returns the package's name, or null where the text's first line is no bump. */
export function packageBumpedBy(text: string): string | null {
  const line = firstLine(text.slice(0, 300));
  return /bump|up[dg]/i.test(line)
    ? (BUMPS.map((form) => form.exec(line)?.[1])
        .find(Boolean)
        ?.toLowerCase() ?? null)
    : null;
}
