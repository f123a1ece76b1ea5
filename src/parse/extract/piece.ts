import type { Place } from '../../base/diagnostics.js';
import { literal } from '../../base/spelling.js';
import type { Field } from '../field.js';
import type { Parsed } from '../syntax/parsed.js';
import type { Ended } from './envelopes.js';

/** `none` is all of a text. `bare` is YAML amid prose, with nothing to mark it off. */
export type Wrapping = 'none' | 'front matter' | 'fence' | 'prose' | 'bare';

/** Some JSON or YAML that a text holds. Its fields know their places. */
export interface Piece {
  readonly parsed: Parsed;
  /** Where it is the envelope of an agent CLI or a model API: what the run came to. */
  readonly run?: Ended | null;
  readonly wrapping: Wrapping;
  /** The heading that it stands under, and the line that introduces it. */
  readonly leadIn?: readonly string[];
  /** How sure it is that this was meant as data, since much prose happens to parse. */
  readonly meantAsData: 'surely' | 'likely' | 'maybe' | 'no';
  /** Where it may be only the rest of some YAML that prose has interrupted. */
  readonly resumesAt?: Place | undefined;
}

/** Which text is worth a parse. Nearly any prose is valid YAML, so a search needs keys to go by. */
export interface Search {
  /** Text that has one of the keys anywhere, and text that has one at the start of a line. */
  readonly mention: RegExp;
  readonly yamlKey: RegExp;
  /** Whether to look in bullets, in program code, and in a block that is indented under a line of prose. */
  readonly inQuotedMatter: boolean;
}

export function searchFor(keys: readonly string[], inQuotedMatter: boolean): Search {
  const anyKey = `(?:${keys.map((key) => literal(key).replace(/[ _-]/g, '[ _-]?')).join('|')})`;
  return {
    mention: new RegExp(`${anyKey}\\\\?["'“”‘’]? ?:`, 'i'),
    yamlKey: new RegExp(`^${inQuotedMatter ? '(?:- +\\{?)?' : ''}["']?${anyKey}["']?:`, 'im'),
    inQuotedMatter,
  };
}

/** The items of each list, and every other value by itself. */
export function itemsOf(fields: readonly Field[]): readonly Field[] {
  const hasList = fields.some((field) => field.isList);
  return hasList ? fields.flatMap((field) => (field.isList ? field.children() : [field])) : fields;
}
