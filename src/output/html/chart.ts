// What the charts share. They are drawn as wide as a phone, and scale up from there.
import { visible } from '../escape.js';
import { widthOf, wrap } from '../wrap.js';
import { html, type Markup } from './markup.js';

export const WIDTH = 360;

/** More categories than this are drawn as one. */
export const MAX_CATEGORIES = 12;

export function chart(
  kind: string,
  caption: string,
  height: number,
  body: readonly Markup[],
  width = WIDTH,
  key: Markup | false = false,
): Markup {
  return html`<figure class="${kind}">
    <figcaption>${caption}</figcaption>
    <svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${caption}">${body}</svg>${key}
  </figure>`;
}

/** These letters take about a third more room than the rest. */
const WIDE = /[\p{Lu}mw]/gu;

/** SVG text does not wrap, so a long name is cut, and given in full on hover. */
export function label(name: string, columns: number): Markup {
  const start = startOfLabel(name, columns);
  return start === null ? html`${name}` : html`${start}…<title>${name}</title>`;
}

export const LINE_HEIGHT = 12;

/** The room for a category's name beside a chart. A name that needs more lines is cut. */
const [LABEL_COLUMNS, MOST_LINES] = [19, 6];

const fits = (line: string): boolean => startOfLabel(line, LABEL_COLUMNS) === null;

/** Breaks a name into lines of a label, of which the last may still be too long. */
export function linesOfLabel(name: string): string[] {
  const text = visible(name.slice(0, 400));
  for (let width = LABEL_COLUMNS; ; width--) {
    const lines = wrap(text, width);
    if (width <= 2 || lines.every(fits))
      return lines.length > MOST_LINES
        ? [...lines.slice(0, MOST_LINES - 1), lines.slice(MOST_LINES - 1).join(' ')]
        : lines;
  }
}

/** The content of a text whose lines stand at `x`, around the height that one line would have. */
export function wrappedLabel(lines: readonly string[], x: number): Markup[] {
  const firstShift = (-(lines.length - 1) * LINE_HEIGHT) / 2;
  return lines.map(
    (line, at) =>
      html`<tspan x="${x}" dy="${at === 0 ? firstShift : LINE_HEIGHT}">${label(line, LABEL_COLUMNS)}</tspan>`,
  );
}

/** The names that their labels cut, whole, to stand under the chart. */
export function keyOfLabels(names: readonly string[]): Markup | false {
  const cut = names.filter((name) => !fits(linesOfLabel(name).at(-1)!));
  return (
    cut.length > 0 &&
    html`<ul class="key">
      ${cut.map((name) => html`<li>${name}</li>`)}
    </ul>`
  );
}

/** null where all of it fits. */
function startOfLabel(name: string, columns: number): string | null {
  const text = visible(name.slice(0, 200));
  const width = (end: number): number =>
    widthOf(text.slice(0, end)) + 0.3 * (text.slice(0, end).match(WIDE)?.length ?? 0);
  if (width(text.length) <= columns) return null;
  const cut = [...text.matchAll(/\P{M}\p{M}*/gu)].findLast(
    ({ index }) => width(index) <= columns - 1.5,
  )?.index;
  return text.slice(0, cut);
}
