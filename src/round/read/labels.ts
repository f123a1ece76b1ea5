import { keyOf, nearest, suggestion } from '../../base/spelling.js';
import { decoded } from '../../parse/encoded.js';
import type { Field } from '../../parse/field.js';
import type { Axis } from '../agenda.js';
import { isUnlisted, labelOf, type Label } from '../labels.js';
import { aboutAgents } from './agent-messages.js';

export interface LabelRules {
  /** Whose labels these are, to begin a sentence. */
  readonly owner: () => string;
  readonly hasText: boolean;
  /** In a pool, an invented word must not dodge a cap. In a report, it shows a drift off the list. */
  readonly keepUnlisted: boolean;
  /** Whether to warn that there is no label. `written` is undefined where not even null was given. */
  readonly misses: (axis: Axis, written: Field | undefined) => boolean;
}

/** The keys that mean something else beside the id, even where an axis has the same name. */
const RESERVED = new Set([
  'id',
  'title',
  'summary',
  'quality',
  'score',
  'labels',
  'review',
  'agent',
  'round',
  'status',
  'candidate',
]);

/** Labels come from `labels`, or from beside it. Never from deeper: a plan may be echoed there. */
export function readLabels(holder: Field, axes: readonly Axis[], rules: LabelRules): Label[] {
  const labels = decoded(holder.get('labels'));
  if (labels?.value != null && !labels.isMap)
    labels.report(aboutAgents.bad_field('labels', 'a map from each axis to one label'));
  return axes.map((axis) => {
    if (axis.from === 'parts') return null;
    // Ideas are told once all the texts are in. A label that an agent writes for one counts for nothing.
    if (axis.from === 'text') {
      if (!rules.hasText && rules.misses(axis, undefined))
        holder.report(aboutAgents.no_text(rules.owner(), axis.name));
      return null;
    }
    let written = labels?.get(axis.name);
    if (!written && !RESERVED.has(keyOf(axis.name))) {
      written = holder.get(axis.name);
      written?.reportKey(aboutAgents.flat_labels());
    }
    const field = written && single(decoded(written));
    const text = field?.text() ?? null;
    if (field?.value != null && text === null) {
      field.report(aboutAgents.bad_label(axis.name));
      return null;
    }

    const label = text === null ? null : labelOf(axis, text);
    if (label === null) {
      if (!written && labels) reportMisspeltAxis(labels, axis, axes);
      if (rules.misses(axis, field))
        (field ?? labels ?? holder).report(
          aboutAgents.no_label(rules.owner(), axis.name, axis.categories && [...axis.categories]),
        );
      return null;
    }
    if (!isUnlisted(axis, label)) return label;
    const listed = [...axis.categories!];
    field!.report(
      aboutAgents.unlisted_label(
        label,
        axis.name,
        nearest(label, listed)!,
        listed,
        rules.keepUnlisted ? 'as a category of its own' : 'as unknown',
      ),
    );
    return rules.keepUnlisted ? label : null;
  });
}

/** A list of one label is that label. */
function single(field: Field): Field {
  if (!Array.isArray(field.value) || field.value.length > 1) return field;
  if (field.value.length === 1) field.report(aboutAgents.list_of_one());
  return field.at(0);
}

function reportMisspeltAxis(labels: Field, missing: Axis, axes: readonly Axis[]): void {
  const known = new Set(axes.map((axis) => keyOf(axis.name)));
  const slip = labels
    .children()
    .find(({ key }) => typeof key === 'string' && !known.has(keyOf(key)) && suggestion(key, [missing.name]));
  slip?.reportKey(aboutAgents.unknown_axis(String(slip.key), missing.name));
}
