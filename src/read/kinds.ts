// How to tell each kind of document from the other things that a file may hold.
import type { Axis } from '../model/agenda.js';
import { isRecord } from '../model/collections.js';
import type { Field } from './field.js';
import { MAX_DEPTH, MAX_RESULT_DEPTH } from './limits.js';
import { literal } from './literal.js';

export interface Kind {
  readonly name: string;
  readonly needs: string;
  readonly maxDepth: number;
  /** Whether one file may hold several. */
  readonly repeats: boolean;
  /** Text that has one of its keys anywhere, and text that has one at the start of a line. */
  readonly mention: RegExp;
  readonly yamlKey: RegExp;
  /** Surely one; one of its candidates; likely one, if nothing better is found; one if it is the whole file. */
  readonly isWhole: (field: Field) => boolean;
  readonly isPart: (field: Field) => boolean;
  readonly isLikely: (field: Field) => boolean;
  readonly isPossible: (field: Field) => boolean;
  /** A form from a brief that nobody filled in, or a sketch such as {"candidates": [...]}. */
  readonly isBlank: (field: Field) => boolean;
  /** A copy of the plan, amid other text. */
  readonly isEcho: (field: Field, leadIn: readonly string[]) => boolean;
}

const never = (): boolean => false;
const hasAny = (field: Field, names: readonly string[]): boolean => names.some((name) => field.has(name));

function kind(
  name: string,
  needs: string,
  keys: readonly string[],
  rest: Partial<Kind> & Pick<Kind, 'isWhole'>,
): Kind {
  const anyKey = `(?:${keys.map((key) => literal(key).replace(/[ _-]/g, '[ _-]?')).join('|')})`;
  return {
    name,
    needs,
    maxDepth: MAX_DEPTH,
    repeats: false,
    mention: new RegExp(`${anyKey}\\\\?["'”]? ?:`, 'i'),
    // Bullets such as "- status: failed" are prose. As a list, each would pass for a whole report.
    yamlKey: new RegExp(`^${rest.repeats ? '' : '(?:- +\\{?)?'}["']?${anyKey}["']?:`, 'im'),
    isPart: never,
    isLikely: never,
    isPossible: never,
    isBlank: never,
    isEcho: never,
    ...rest,
  };
}

/** Something that cohort wrote. */
export function isOurs(field: Field): boolean {
  const { value } = field.at('format');
  return typeof value === 'string' && value.startsWith('cohort/');
}

export function isAgenda(field: Field): boolean {
  return field.has('axes') && !hasAny(field, ['candidates', 'labels', 'status', 'agent']);
}

function isEmpty(value: unknown): boolean {
  return (
    value === null ||
    value === '' ||
    ((isRecord(value) || Array.isArray(value)) && Object.values(value).every(isEmpty))
  );
}

const isEmptyApartFrom = (field: Field, given: readonly string[]): boolean =>
  field.children().every((child) => given.includes(String(child.key)) || isEmpty(child.value));

const PLAN_WORDS = /\b(plan|planned|assigned|assignment)\b/i;
const WORK_WORDS = /\b(report|built|actual|actually|result)\b/i;

/** The nearest line that speaks of either the plan or the work decides. */
function introducesPlan(leadIn: readonly string[]): boolean {
  const nearest = leadIn.findLast((line) => PLAN_WORDS.test(line) || WORK_WORDS.test(line));
  return nearest !== undefined && !WORK_WORDS.test(nearest);
}

export const POOL = kind(
  'pool',
  'a list of "candidates"',
  ['candidates', 'id', 'quality', 'score', 'title', 'agent', 'round', 'choice', 'pool'],
  {
    // Gemini's envelope has "candidates" too, each with the parts of an answer.
    isWhole: (field) =>
      (field.has('candidates') && !field.at('candidates').at(0).at('content').has('parts')) ||
      isAgenda(field),
    isPart: (field) =>
      !field.has('candidates') &&
      hasAny(field, ['id', 'quality', 'score']) &&
      [['id', 'title', 'summary'], ['quality', 'score'], ['labels']].filter((names) => hasAny(field, names))
        .length > 1,
    isPossible: (field) => field.isList,
    isBlank: (field) => {
      const candidates = field.at('candidates').children();
      return (
        candidates.length > 0 &&
        candidates.every((candidate) =>
          candidate.isMap ? isEmptyApartFrom(candidate, ['id']) : candidate.value === '...',
        )
      );
    },
  },
);

export function reportKind(axes: readonly Axis[]): Kind {
  const labelKeys = ['labels', ...axes.map((axis) => axis.name)];
  const ownKeys = ['status', 'agent', 'candidate'];
  return kind('report', '"labels" or a "status"', [...labelKeys, ...ownKeys, 'round', 'report'], {
    repeats: true,
    isWhole: (field) => hasAny(field, labelKeys) || isAgenda(field),
    isLikely: (field) => hasAny(field, ownKeys) && !field.has('candidates'),
    isPossible: (field) => field.isMap && !field.has('candidates'),
    isBlank: (field) => field.has('labels') && isEmptyApartFrom(field, ['agent', 'round', 'candidate']),
    isEcho: (field, leadIn) =>
      hasAny(field, labelKeys) &&
      !field.has('status') &&
      ((field.has('id') && hasAny(field, ['quality', 'score'])) || introducesPlan(leadIn)),
  });
}

export const AGENDA = kind('agenda', '"axes"', ['axes', 'format'], {
  isWhole: (field) => field.has('axes'),
  isPossible: (field) => field.isMap,
});

export const RESULT: Kind = {
  ...AGENDA,
  name: 'agenda or result',
  needs: '"axes" or "format"',
  maxDepth: MAX_RESULT_DEPTH,
};
