const SIMPLE: Readonly<Record<string, string>> = {
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  '"': '"',
  "'": "'",
  '/': '/',
  '\\': '\\',
};

const JSON_ESCAPE = /\\(u[\da-fA-F]{4}|[^])/g;
const PYTHON_ESCAPE = /\\(u[\da-fA-F]{4}|x[\da-fA-F]{2}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|[^])/g;

/**
 * Resolves the escapes of a quoted string. One backslash that is no escape shows that the writer
 * did not escape at all, so in that string \beta and \theta are words too, and not a backspace and a tab.
 */
export function unescaped(raw: string, python: boolean): { text: string; stray: boolean } {
  if (!raw.includes('\\')) return { text: raw, stray: false };
  const pattern = python ? PYTHON_ESCAPE : JSON_ESCAPE;
  let stray = false;
  for (const [, code = ''] of raw.matchAll(pattern))
    stray ||= code.length === 1 && SIMPLE[code] === undefined;
  const text = raw.replace(pattern, (whole, code: string, at: number) => {
    if (code.length > 1) return String.fromCodePoint(parseInt(code.slice(1), 16));
    const startsWord = stray && /^[a-z]{2}$/.test(raw.slice(at + 1, at + 3));
    return startsWord ? whole : (SIMPLE[code] ?? whole);
  });
  return { text, stray };
}
