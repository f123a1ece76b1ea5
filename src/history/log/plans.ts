// A Markdown file that is one plan, among others in a folder.
import { parse } from 'node:path';
import { decode } from '../../base/decode.js';
import { AGENT_LIMITS, allowanceOf } from '../../base/limits.js';
import { keyOf } from '../../base/spelling.js';
import { endOfFrontMatter } from '../../parse/extract/extents.js';
import type { Source } from '../../parse/source.js';
import { placesIn } from '../../parse/syntax/parsed.js';
import { namesText, type Overrides } from './columns.js';
import { cellsOf, outlineOf, type Part } from './journal.js';
import { tablesIn } from './markdown-tables.js';
import { keysIn, type Cells } from './markdown.js';
import { dataRows } from './rows.js';

export interface PlanFile {
  readonly file: string;
  readonly hasFrontMatter: boolean;
  /** What the plans of one folder have in common: the start of their names, and their headings. */
  readonly marks: readonly string[];
  readonly row: Cells;
}

/** null where it says nothing, or is a pool. */
export function planIn(source: Source, overrides: Overrides): PlanFile | null {
  const text = ('bytes' in source && decode(source.bytes)?.text) || '';
  if (text.trim() === '' || /^[\s{"]*candidates"?:/m.test(text)) return null;
  const front = endOfFrontMatter(text);
  const matter =
    front &&
    dataRows({ text: text.slice(0, front.from), placeAt: placesIn(text), limits: allowanceOf(AGENT_LIMITS) });
  const stated =
    matter && 'rows' in matter
      ? matter.columns.map((name) => [name, matter.rows[0]?.cell(name) ?? ''] as const)
      : [];
  const outline = outlineOf(tablesIn(text.slice(front?.to ?? 0)).rest);
  const title = outline.find(({ kind }) => kind === 'heading');
  const whole: Part = {
    kind: 'heading',
    line: 1,
    text: '',
    under: outline.flatMap((part) => (part === title ? part.under : part)),
  };
  const { cells } = cellsOf(whole, {});
  // Its front matter comes last, and so decides.
  const row = { line: 1, cells: new Map([...cells, ['title', title?.text ?? ''], ...stated]) };
  const headings = whole.under.filter(({ kind }) => kind === 'heading').map((heading) => keyOf(heading.text));
  const marks = [parse(source.name).name.replace(/\d.*/, '0'), ...headings];
  return namesText(keysIn([row]), overrides)
    ? { file: source.name, hasFrontMatter: front !== null, marks, row }
    : null;
}
