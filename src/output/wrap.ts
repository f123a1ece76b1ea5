import stringWidth from 'string-width';

/** Columns on a screen. Most text is ASCII, for which the full count would be wasted time. */
export function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
}

/** Breaks plain text between words, and within a word only where it is longer than a line. */
export function wrap(text: string, width: number): string[] {
  if (widthOf(text) <= width) return [text];
  const lines = [''];
  let used = 0;
  const append = (piece: string, gap: string): void => {
    const size = widthOf(piece);
    const fits = used === 0 || used + gap.length + size <= width;
    if (fits) lines[lines.length - 1] += used === 0 ? piece : gap + piece;
    else lines.push(piece);
    used = fits && used > 0 ? used + gap.length + size : size;
  };
  for (const word of text.split(' ')) {
    const pieces =
      widthOf(word) <= width
        ? [word]
        : word.split(/(?<=[_/-])/).flatMap((part) => (widthOf(part) <= width ? part : [...part]));
    pieces.forEach((piece, index) => append(piece, index === 0 ? ' ' : ''));
  }
  return lines;
}
