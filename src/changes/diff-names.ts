// Which file a diff's header names, whatever the prefixes of its two sides.
import { bestBy } from '../base/collections.js';

const ESCAPES: Readonly<Record<string, string>> = {
  t: '\t',
  n: '\n',
  r: '\r',
  a: '\x07',
  b: '\b',
  f: '\f',
  v: '\v',
};

/** git quotes an odd name as C would. Plain diff puts a date after a tab. */
export function nameIn(written: string): string {
  const quoted = /^"((?:[^"\\]|\\.)*)"/.exec(written)?.[1];
  if (quoted === undefined) return written.split('\t', 1)[0]!.trimEnd();
  const bytes = Buffer.from(quoted)
    .toString('latin1')
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return Buffer.from(bytes, 'latin1').toString();
}

/** The two names after `diff --git`. With spaces in them, they part where the two halves are most alike. */
export function gitNames(both: string): [string, string] {
  const splits = [...both.slice(0, 4096).matchAll(/ /g)].map(({ index }): [string, string] => [
    nameIn(both.slice(0, index)),
    nameIn(both.slice(index + 1)),
  ]);
  return bestBy(splits, ([before, after]) => commonEnd(before, after).length) ?? [both, both];
}

function commonEnd(before: string, after: string): string {
  const [old, now] = [before.split('/').reverse(), after.split('/').reverse()];
  const differ = now.findIndex((segment, at) => segment !== old[at]);
  return now
    .slice(0, differ < 0 ? undefined : differ)
    .reverse()
    .join('/');
}

/** null stands for /dev/null. A prefix is what the two names do not have in common. */
export function pathOf(before: string | null, after: string | null): string {
  const [name, other] = [(after ?? before ?? '').replace(/^\.\//, ''), after === null ? null : before];
  const isUsual = /^[ab]\//.test(name) && (other === null || (/^[ab]\//.test(other) && other[0] !== name[0]));
  return isUsual ? name.slice(2) : (other !== null && commonEnd(other, name)) || name;
}
