// Which values are the user's keys: those in files of secrets, and those of variables whose names say so.
import { unique } from '../base/collections.js';

/** A shorter value is too likely to be a word or a setting. */
const SHORTEST_KEY = 16;

const SECRET_NAME = /(key|token|secret|passw(or)?d)s?(?![a-z])/i;

export const valuesInEnvironment = (environment: Readonly<Record<string, string | undefined>>): string[] =>
  Object.entries(environment).flatMap(([name, value = '']) =>
    SECRET_NAME.test(name) ? value.split('\n') : [],
  );

/** Takes the values of .env, .npmrc, .netrc, INI, JSON and YAML, and the lines of a PEM file. */
export function valuesInFile(text: string): string[] {
  return text.split(/[\r\n]+|\\n/).flatMap((written) => {
    const line = written.trim();
    if (/^(#|;)/.test(line)) return [];
    const quoted = [...line.matchAll(/(["'`])((?:\\.|(?!\1).)*)\1(\s*:)?/g)].flatMap(([, , value, isName]) =>
      isName ? [] : value!,
    );
    if (quoted.length > 0) return quoted;
    const [, value] =
      /\bpassword\s+([^\s=:]\S*)/.exec(line) ??
      /^(?:export\s+|\/\/\S+?:)?[\w.-]+\s*(?:=(?!=*$)|:(?!\/\/))\s*(.*?)(?:\s+#.*)?$/.exec(line) ??
      /^(\S+)$/.exec(line) ??
      [];
    return value?.replace(/^["']|["'],?$/g, '') ?? [];
  });
}

/** Base64 may begin with a slash too, and has capitals, small letters and digits in one stretch. */
function isPath(value: string): boolean {
  const isRandom =
    /^[A-Za-z\d+/=]+$/.test(value) &&
    value
      .split('/')
      .some((name) => name.length > 10 && [/[A-Z]/, /[a-z]/, /\d/].every((kind) => kind.test(name)));
  return !isRandom && /^(~|\.{0,2}|[A-Za-z]:)[\\/]|^[\w.@-]+(\/[\w.@-]+)*\/[\w.@-]*\.\w{1,8}$/.test(value);
}

/** Returns those of the values that could be keys, longest first. A URL's password is one by itself too. */
export function possibleKeys(values: readonly string[]): string[] {
  const candidates = values
    .map((value) => value.trim())
    .flatMap((value) => {
      if (!/^[a-z][\w+.:-]*:\/\//i.test(value))
        return isPath(value) || value.startsWith('-----') ? [] : value;
      const [, password] =
        /:\/\/[^/:@]*:([^/]+)@/.exec(value) ?? /[?&;](?:password|pwd)=([^&;]+)/i.exec(value) ?? [];
      return password === undefined ? [] : [value, password];
    });
  return unique(candidates.filter(({ length }) => length >= SHORTEST_KEY)).sort(
    (a, b) => b.length - a.length,
  );
}
