// Whether a file among an agent's changes is one of the round's own: a pool, a report, a brief, the agenda or a result.
import type { Field } from '../parse/field.js';
import type { Kind } from '../parse/kind.js';
import { open } from '../parse/source.js';
import type { Agenda } from '../round/agenda.js';
import { POOL, reportKind } from '../round/read/kinds.js';

const DOCUMENT = /\.(jsonl?|ya?ml|md|html?|xml)$/i;

/** What init writes. */
const STARTER = /(^|\/)(agenda\.schema\.json|skills\/cohort\/SKILL\.md)$/;

/** How a result, a brief, a page and a JUnit file of ours begin. */
const OUTPUT =
  /^[\s{"]*format"?: ?"?cohort\/|^# (Planning brief|Replanning brief|Combining brief|Work order)\b|^[^]{0,200}<(meta name="generator" content|testsuites name)="cohort"/;

const USUAL_NAME =
  /^(pool|candidates|report|agenda|allocation|measurement|ideas(?!\.md))\.(jsonl?|ya?ml|md)$|(^|\/)(pools|candidates|reports|measurements)\/[^/]+$/i;

export const mayBeRoundFile = (path: string): boolean => DOCUMENT.test(path);

/** Also where it is damaged, as by a merge. Our results have ideas too, and begin otherwise. */
export const looksLikeIdeas = (start: string): boolean =>
  !OUTPUT.test(start) &&
  !/^\s*(<!|<\?|###)/.test(start) &&
  /(^\ufeff?|^\s*\{.*?|^\s+(?="))["']?\bideas["']? ?:/im.test(start);

/** `textOf` gives all of the file, or null where only a part of it is known. Only then does a name decide by itself. */
export function isRoundFile(path: string, textOf: () => string | null, agenda: Agenda): boolean {
  if (!mayBeRoundFile(path)) return false;
  if (STARTER.test(path)) return true;
  const text = textOf();
  if (text === null) return USUAL_NAME.test(path);
  if (OUTPUT.test(text)) return true;
  // Documentation may quote a pool, and is work all the same.
  if (/\.(html?|xml)$/i.test(path) || (/\.md$/i.test(path) && !USUAL_NAME.test(path))) return false;
  if (!/\.md$/i.test(path) && looksLikeIdeas(text) && /\b(texts|patches)\W?:/.test(text)) return true;
  if (!/\b(candidates|axes|labels|status|quality)\\?["']?:/i.test(text)) return false;
  if (USUAL_NAME.test(path)) return true;

  const partsAs = (kind: Kind): readonly Field[] => {
    const found = open({ name: path, bytes: Buffer.from(text) }, kind);
    return 'parts' in found ? found.parts : [];
  };
  const hasOurAxis = (field: Field | undefined): boolean => agenda.axes.some(({ name }) => field?.has(name));
  const isCandidate = (field: Field): boolean =>
    field.has('quality') &&
    (hasOurAxis(field.get('labels')) || (field.has('id') && (field.has('summary') || field.has('title'))));
  const isPool = (part: Field): boolean =>
    hasOurAxis(part.get('axes')) ||
    isCandidate(part) ||
    part
      .at('candidates')
      .children()
      .some((one) => POOL.shapeOf(one) === 'part');
  const isReport = (part: Field): boolean =>
    hasOurAxis(part.get('labels')) ||
    (part.has('status') &&
      ['candidate', 'agent', 'helped'].some((key) => part.has(key)) &&
      part.has('summary'));
  // Parsing is slow, and most files that have one of those keys lack the others.
  const lower = text.toLowerCase();
  const mentions = (...words: string[]): boolean => words.every((word) => lower.includes(word.toLowerCase()));
  const hasAxis = agenda.axes.some(({ name }) => mentions(name.split(/[\W_]/, 1).join()));
  return (
    ((hasAxis || mentions('quality') || mentions('candidates')) && partsAs(POOL).some(isPool)) ||
    ((hasAxis || mentions('status', 'summary')) && partsAs(reportKind(agenda.axes)).some(isReport))
  );
}
