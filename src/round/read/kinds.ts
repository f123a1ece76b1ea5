// The kinds of document, and how each is told from the other values that a file may hold.
import { AGENT_LIMITS, MAX_RESULT_DEPTH, OWN_LIMITS } from '../../base/limits.js';
import { searchFor } from '../../parse/extract/piece.js';
import type { Field } from '../../parse/field.js';
import type { Kind } from '../../parse/kind.js';
import type { Axis, Fields } from '../agenda.js';

const hasAny = (field: Field, ...names: string[]): boolean => names.some((name) => field.has(name));

export function isAgenda(field: Field): boolean {
  return field.has('axes') && !hasAny(field, 'candidates', 'labels', 'status', 'agent');
}

function isEmpty(value: unknown): boolean {
  return value === null || value === '' || (typeof value === 'object' && Object.values(value).every(isEmpty));
}

const isEmptyApartFrom = (field: Field, ...given: string[]): boolean =>
  field.children().every((child) => given.includes(String(child.key)) || isEmpty(child.value));

const POOL_KEYS = ['candidates', 'id', 'quality', 'score', 'title', 'agent', 'round', 'choice', 'pool'];

export const POOL: Kind = {
  name: 'pool',
  needs: 'a list of "candidates"',
  limits: AGENT_LIMITS,
  repeats: false,
  search: searchFor(POOL_KEYS, true),
  shapeOf(field) {
    if (field.has('candidates')) {
      const candidates = field.at('candidates').children();
      const isBlank = (one: Field): boolean =>
        one.isMap ? isEmptyApartFrom(one, 'id') : one.value === '...';
      return candidates.length > 0 && candidates.every(isBlank) ? 'form' : 'document';
    }
    if (isAgenda(field)) return 'document';
    const [isNamed, isRated] = [hasAny(field, 'id', 'title', 'summary'), hasAny(field, 'quality', 'score')];
    if (field.has('labels') ? isRated || field.has('id') : isRated && isNamed) return 'part';
    return field.isList ? 'possible' : 'other';
  },
};

/** A pool in another tool's format is told by the keys that the agenda names. */
export function poolKind({ candidates, ...ofCandidate }: Fields): Kind {
  const keysOf = (paths: readonly string[]): string[] =>
    paths.flatMap((path) => [path, path.split('.')[0]!]).map((key) => key.replace(/^-\s*/, ''));
  const [outer, inner] = [keysOf(candidates), keysOf(Object.values(ofCandidate).flat())];
  if (outer.length + inner.length === 0) return POOL;
  return {
    ...POOL,
    search: searchFor([...POOL_KEYS, ...outer, ...inner], true),
    shapeOf(field) {
      const shape = POOL.shapeOf(field);
      return shape !== 'other'
        ? shape
        : hasAny(field, ...outer)
          ? 'document'
          : hasAny(field, ...inner)
            ? 'part'
            : shape;
    },
  };
}

export function reportKind(axes: readonly Axis[]): Kind {
  const labelKeys = ['labels', ...axes.map((axis) => (axis.from === 'labels' ? axis.name : 'summary'))];
  const ownKeys = ['status', 'agent', 'candidate'];
  return {
    name: 'report',
    needs: '"labels" or a "status"',
    limits: AGENT_LIMITS,
    repeats: true,
    // A report's bullets are prose, and the code or the plan that it quotes may mention labels.
    search: searchFor([...labelKeys, ...ownKeys, 'round', 'report', 'helped', 'lesson'], false),
    shapeOf(field) {
      if (hasAny(field, ...labelKeys)) {
        if (hasAny(field, 'labels', 'summary') && isEmptyApartFrom(field, 'agent', 'round', 'candidate'))
          return 'form';
        if (field.has('status')) return 'document';
        return field.has('id') && hasAny(field, 'quality', 'score') ? 'plan' : 'labels alone';
      }
      if (isAgenda(field)) return 'document';
      if (!field.isMap || field.has('candidates')) return 'other';
      if (
        field.get('helped')?.value != null ||
        (field.get('status')?.value != null && hasAny(field, 'title', 'lesson'))
      )
        return 'document';
      return hasAny(field, ...ownKeys) ? 'likely' : 'possible';
    },
  };
}

export const AGENDA: Kind = {
  name: 'agenda',
  needs: '"axes"',
  limits: OWN_LIMITS,
  repeats: false,
  isWhole: true,
  search: searchFor(['axes', 'format'], true),
  shapeOf: (field) => (field.has('axes') ? 'document' : field.isMap ? 'possible' : 'other'),
};

export const RESULT: Kind = {
  ...AGENDA,
  name: 'agenda or result',
  needs: '"axes" or "format"',
  limits: { ...OWN_LIMITS, depth: MAX_RESULT_DEPTH },
};
