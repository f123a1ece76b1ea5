import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';

/** Columns on a screen. Most text is ASCII, for which the full count would be wasted time. */
export function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
}

/** Breaks plain text between words, and within a word only where it is longer than a line. */
export function wrap(text: string, width: number): string[] {
  return widthOf(text) <= width ? [text] : wrapAnsi(text, width, { hard: true }).split('\n');
}
