// A candidate's id and text, under the agenda's `fields` or else under the usual keys.
import type { Assignment } from '../../formats.js';
import { Field } from '../../parse/field.js';
import { fieldAt } from '../../parse/paths.js';
import type { Fields } from '../agenda.js';
import { textOf } from '../pool.js';

/** Those of the paths that the candidate has. One in the usual format has none, and is read all the same. */
export function mapped(entry: Field, paths: readonly string[]): Field[] {
  return paths.map((path) => fieldAt(entry, path)).filter((field) => field !== undefined);
}

export function idField(entry: Field, { id }: Fields): Field | undefined {
  return mapped(entry, id)[0] ?? entry.get('id');
}

export function textIn(entry: Field, fields: Fields): string {
  const under = (key: 'title' | 'summary'): unknown => {
    const found = mapped(entry, fields[key]);
    return found.length > 0 ? found.flatMap(({ value }) => value) : entry.get(key)?.value;
  };
  return textOf({ title: under('title'), summary: under('summary') });
}

/** The same of a plan that an allocation stored. */
export const planText = (plan: Assignment['plan'], fields: Fields): string => textIn(Field.of(plan), fields);
