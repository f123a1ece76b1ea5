// A person's file is read whole, or refused. Only a model's answer is searched for its document.
import { aboutSyntax } from '../messages.js';
import { mendedYaml } from '../syntax/mend-yaml.js';
import { parseWhole } from '../syntax/parse.js';
import { failed, isPastLimit, lineEnd, slice, type Excerpt, type Parsed } from '../syntax/parsed.js';
import { withRun } from './extract.js';
import type { Piece, Wrapping } from './piece.js';

const CONFLICT = /^(<{7}|>{7})( |$)/m;

/** A code fence, as from a chat or in a page of notes, or front matter. */
const WRAPPED = /(?<=^(`{3,}|~{3,}).*\n)[^]*?(?=^\1\s*$)|(?<=(?<![^])\s*---\n)[^]*?\n(?=---\s*$)/m;

/** A line that could be a setting, or begin another block of them. */
const SETTING = /^\s*(- +)?["']?[a-z$][\w-]*["']? ?:|^\s*[{[]|^(```|~~~)/m;

export function wholePiece(excerpt: Excerpt): Piece {
  const { text } = excerpt;
  const piece = (parsed: Parsed, wrapping: Wrapping = 'none'): Piece =>
    withRun({ parsed, wrapping, meantAsData: 'surely' });
  const conflict = CONFLICT.exec(text);
  if (conflict) return piece(failed(aboutSyntax.merge_conflict(), excerpt.placeAt(conflict.index)));
  const whole = parsedWhole(excerpt);
  const wrapped = 'failure' in whole && !isPastLimit(whole) && WRAPPED.exec(text);
  if (!wrapped) return piece(whole);

  const [from, to] = [wrapped.index, wrapped.index + wrapped[0].length];
  const [opening, after] = [text.lastIndexOf('\n', from - 2) + 1, lineEnd(text, to)];
  const stray = SETTING.exec(text.slice(0, opening).padEnd(after) + text.slice(after));
  if (stray)
    return piece(
      failed(aboutSyntax.outside_document(), excerpt.placeAt(stray.index + stray[0].search(/\S/))),
    );
  return piece(parsedWhole(slice(excerpt, from, to)), wrapped[1] ? 'fence' : 'front matter');
}

/** The repairs lose nothing. A second document would be lost, unless it is empty. */
function parsedWhole(excerpt: Excerpt): Parsed {
  const asWritten = parseWhole(excerpt);
  const parsed =
    'failure' in asWritten && asWritten.failure.finding.code === 'yaml_syntax'
      ? mendedYaml(excerpt, asWritten)
      : asWritten;
  const [, second] = 'fields' in parsed ? parsed.fields.filter(({ value }) => value !== null) : [];
  return second ? failed(aboutSyntax.outside_document(), second.place()) : parsed;
}
