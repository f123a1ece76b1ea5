// The second step of reading: what one piece is, from the shape of its values and from where it stands.
import type { Place } from '../base/diagnostics.js';
import { itemsOf, type Piece } from './extract/piece.js';
import type { Field } from './field.js';
import { isOurs, type Kind, type Shape } from './kind.js';
import { aboutSyntax } from './messages.js';
import { failed, type Failure } from './syntax/parsed.js';

export type Classified =
  | {
      readonly is: 'whole';
      /** Each as its items. A piece has several where it is a stream of YAML documents or JSON Lines. */
      readonly documents: readonly (readonly Field[])[];
      readonly header?: Field | undefined;
      /** Parts that stand beside the document, and not in it. */
      readonly strays?: readonly Field[];
    }
  | { readonly is: 'part'; readonly part: Field }
  | { readonly is: 'blank' }
  | { readonly is: 'echo'; readonly place: Place | null }
  | ({ readonly is: 'failure' } & Failure)
  /** `mayDo` says whether it can stand for the document where there is no other. */
  | { readonly is: 'other'; readonly items: readonly Field[]; readonly mayDo: boolean };

const WHOLE: readonly Shape[] = ['document', 'form', 'labels alone', 'plan'];

export function classify(piece: Piece, kind: Kind): Classified {
  const { parsed, wrapping, leadIn = [], resumesAt } = piece;
  if ('failure' in parsed) return { is: 'failure', ...parsed };
  const items = itemsOf(parsed.fields);
  if (piece.run) return { is: 'other', items, mayDo: false };
  const shapes = items.map(kind.shapeOf);
  const withShape = (...wanted: Shape[]): Field[] => items.filter((_, at) => wanted.includes(shapes[at]!));
  const [wholes, parts] = [withShape(...WHOLE), withShape('part')];

  const isAll = (fields: readonly Field[], ...wanted: Shape[]): boolean =>
    fields.length > 0 && fields.every((field) => wanted.includes(kind.shapeOf(field)));

  if (resumesAt && !isAll(parsed.fields.slice(0, 1), ...WHOLE))
    return { is: 'failure', ...failed(aboutSyntax.interrupted_yaml(), resumesAt) };
  if (wrapping !== 'none' && shapes[0] === 'form') return { is: 'blank' };
  const isPlan = shapes[0] === 'plan' || (shapes[0] === 'labels alone' && introducesPlan(leadIn));
  if (wrapping !== 'none' && wrapping !== 'front matter' && isPlan)
    return { is: 'echo', place: items[0]!.place() };

  if (items.some(isOurs) || (wholes.length > 0 && kind.repeats)) return { is: 'whole', documents: [items] };
  if (wholes.length > 0) {
    const header = withShape('likely', 'possible', 'other').find((item) => item.isMap);
    return { is: 'whole', documents: wholes.map((whole) => [whole]), header, strays: parts };
  }
  if (parts.length > 0)
    return parsed.fields.length === 1 && parsed.fields[0]!.isMap
      ? { is: 'part', part: parts[0]! }
      : { is: 'whole', documents: [items] };

  const mayDo = {
    surely: () => isAll(parsed.fields, 'likely', 'possible'),
    likely: () => isAll(items, 'likely'),
    maybe: () => isAll(items, 'likely') && items[0]!.has('agent'),
    no: () => false,
  }[piece.meantAsData]();
  return { is: 'other', items, mayDo };
}

const PLAN_WORDS = /\b(plan|planned|assigned|assignment)\b/i;
const WORK_WORDS = /\b(report|built|actual|actually|result)\b/i;

/** The nearest line that speaks of either the plan or the work decides. */
function introducesPlan(leadIn: readonly string[]): boolean {
  const nearest = leadIn.findLast((line) => PLAN_WORDS.test(line) || WORK_WORDS.test(line));
  return nearest !== undefined && !WORK_WORDS.test(nearest);
}
