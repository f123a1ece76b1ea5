// Values that the user names by a dotted path, such as metrics.loss.
import { foldedKey, type Field } from './field.js';

/** A key that has a dot in it is tried first. Keys match as labels do, and that is no repair to remark on. */
export function fieldAt(holder: Field, path: string): Field | undefined {
  const under = (field: Field | undefined, name: string): Field | undefined => {
    const exact = field?.at(field.isList ? Number(name) : name);
    return exact?.value !== undefined
      ? exact
      : field?.children().find(({ key }) => foldedKey(String(key)) === foldedKey(name));
  };
  return under(holder, path) ?? path.split('.').reduce(under, holder);
}

/** Everything in a map that is no map itself, a few levels down, with its path. */
export function scalarsIn(holder: Field, prefix = '', levels = 3): { path: string; field: Field }[] {
  return holder.children().flatMap((field) => {
    const path = `${prefix}${field.key}`;
    return !field.isMap ? { path, field } : levels > 1 ? scalarsIn(field, `${path}.`, levels - 1) : [];
  });
}
