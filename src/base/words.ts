// The small pieces that sentences are made of.

/** From each code to the function that puts its facts into words. */
export type Sentences = Readonly<Record<string, (...facts: never[]) => string>>;

export function count(n: number, noun: string, plural = `${noun}s`): string {
  return `${n} ${n === 1 ? noun : plural}`;
}

/** "a, b and c". Well past `most` names, the rest are counted. */
export function series(names: readonly string[], most = 12, conjunction = 'and'): string {
  const shown = names.length > most + 1 ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return shown.length < 2
    ? shown.join('')
    : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

export function clip(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** A title and its summary on one line, with a stop where a line had none. */
export function oneLine(text: string): string {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .map((line, at, { length }) => (at === length - 1 || /[.:;,!?…]$/.test(line) ? line : `${line}.`))
    .join(' ')
    .replace(/\s+/g, ' ');
}

export function quote(text: string, most = 60): string {
  return `"${clip(text, most)}"`;
}

/** A quality or a score: short, but never rounded to nothing. */
export function figure(value: number | null): string {
  if (value === null) return UNKNOWN;
  if (Number.isInteger(value)) return String(value);
  return String(Math.abs(value) >= 1 ? Math.round(value * 1000) / 1000 : Number(value.toPrecision(3)));
}

/** An HHI or a limit on one. */
export function index(value: number | null, digits = 2): string {
  return value === null ? UNKNOWN : value.toFixed(digits).replace(/^-(?=[0.]+$)/, '');
}

export function signed(value: number | null): string {
  const text = index(value);
  return value !== null && Number(text) > 0 ? `+${text}` : text;
}

export function percent(share: number): string {
  return `${Number((share * 100).toFixed(1))}%`;
}

export function didYouMean(choice: string | null): string {
  return choice === null ? '' : ` Did you mean ${quote(choice)}?`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export const UNKNOWN = 'unknown';

/** As one word of a shell command. */
export function shellWord(text: string): string {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** A text as one short line. */
export function titleOf(text: string, most = 160): string {
  return clip(
    text
      .trim()
      .split('\n', 1)[0]!
      .slice(0, 2 * most)
      .replace(/\s+/g, ' '),
    most,
  );
}

export const choices = (meant: string | null, all: readonly string[]): string =>
  didYouMean(meant) || ` The choices are ${series(all, 20)}.`;

export const agentsIn = (entries: readonly { readonly agent: string }[], most?: number): string =>
  series(
    entries.map(({ agent }) => agent),
    most,
  );

export const quotes = (texts: readonly string[], most?: number, conjunction?: string): string =>
  series(
    texts.map((text) => quote(text)),
    most,
    conjunction,
  );

export const firstLine = (text: string): string => text.trimStart().split('\n', 1).join();
