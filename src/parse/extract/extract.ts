// The first step of reading: the pieces of data that a text holds. It knows no kind of document.
import { stripVTControlCharacters } from 'node:util';
import { linesOf } from '../../base/lines.js';
import type { Field } from '../field.js';
import { parseWhole } from '../syntax/parse.js';
import { isPastLimit, rewritten, type Excerpt } from '../syntax/parsed.js';
import { runOf, transcriptOf } from './envelopes.js';
import { itemsOf, type Piece, type Search } from './piece.js';
import { scan } from './scan.js';

/**
 * Yields one set of pieces for each way to read the text, the plainest first. A valid file is
 * settled by the first set, and is never scanned.
 */
export function* extract(excerpt: Excerpt, search: Search, markdown: boolean): Generator<Piece[]> {
  const start = startOf(excerpt);
  const run = /^data: ?\{|\n\{"/m.test(excerpt.text)
    ? transcriptOf(linesOf(Buffer.from(excerpt.text)), excerpt.limits)
    : null;
  if (run) {
    yield [{ parsed: { fields: [run.last] }, run, wrapping: 'none', meantAsData: 'surely' }];
    return;
  }

  const whole = markdown && !/^[{["]/.test(start) ? null : parseWhole(excerpt);

  if (whole && ('fields' in whole || isPastLimit(whole))) {
    const isData = 'fields' in whole && whole.fields.length > 0 && whole.fields.every(isStructure);
    const meantAsData = !isData ? 'no' : markdown ? 'likely' : 'surely';
    yield [withRun({ parsed: whole, wrapping: 'none', meantAsData })];
    if (isData && /^[{[]/.test(start)) return;
  }

  const { text } = excerpt;
  yield scan(
    text.includes('\u001b[') ? rewritten(excerpt, stripVTControlCharacters(text)) : excerpt,
    search,
    markdown,
  ).map(withRun);

  const beginsAsData = !markdown && /^([{[]|[\w"'$-]+:)/m.test(start);
  if (whole && 'failure' in whole && beginsAsData)
    yield [{ parsed: whole, wrapping: 'none', meantAsData: 'surely' }];
}

export function withRun(piece: Piece): Piece {
  const fields = 'fields' in piece.parsed ? piece.parsed.fields : [];
  const run = runOf(itemsOf(fields), fields.length === 1 && fields[0]!.isMap);
  // What is cut off from an envelope may be the mark of a failure.
  const isCut = run?.end === 'finished' && fields.some(({ origin }) => origin.cut);
  return run ? { ...piece, run: isCut ? { ...run, end: null, why: '' } : run } : piece;
}

export function startOf({ text }: Excerpt): string {
  return text.trimStart().slice(0, 100);
}

/** `Here is my answer: {…}` is a valid YAML map, and is prose all the same. */
function isStructure(field: Field): boolean {
  return (
    field.isList || (field.isMap && !Object.keys(field.value as object).some((key) => /[\s<`]/.test(key)))
  );
}
