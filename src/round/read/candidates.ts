import { pointerTo, type Path } from '../../base/pointer.js';
import { quote } from '../../base/words.js';
import type { Field } from '../../parse/field.js';
import type { Agenda, Fields } from '../agenda.js';
import { flawOf, type Candidate } from '../pool.js';
import { aboutAgents } from './agent-messages.js';
import { readLabels } from './labels.js';
import { idField, textIn } from './plan-fields.js';
import { haveOneDenominator, meanOf, ratingsOf, type Rating } from './quality.js';
import { isRejected } from './review.js';

/** A bad candidate is reported on its field, and costs only itself. */
export function readCandidates(entries: readonly Field[], agenda: Agenda): Candidate[] {
  const qualities = entries.map((entry) => ratingsOf(entry, agenda.fields));
  const oneDenominator = haveOneDenominator(qualities);
  const written = entries.map((entry) => writtenId(entry, agenda.fields));
  const taken = new Set(written);
  const candidates = new Map<string, Candidate>();

  entries.forEach((entry, index) => {
    if (!entry.isMap || entry.isFaulty()) return entry.report(aboutAgents.bad_candidate(index + 1));
    let id = written[index] ?? null;
    if (id === null) {
      for (id = String(index + 1); taken.has(id);) id += "'";
      entry.report(aboutAgents.id_by_position());
    }
    if (candidates.has(id))
      return (idField(entry, agenda.fields) ?? entry).report(aboutAgents.duplicate_id(id));
    candidates.set(id, readCandidate(entry, id, qualities[index]!, oneDenominator, agenda));
  });
  return [...candidates.values()];
}

function writtenId(entry: Field, fields: Fields): string | null {
  const isKeyed = typeof entry.key === 'string' && entry.parent !== null && entry.parent.key !== '';
  return idField(entry, fields)?.text()?.trim() || (isKeyed ? String(entry.key) : null);
}

function readCandidate(
  entry: Field,
  id: string,
  ratings: readonly Rating[],
  oneDenominator: boolean,
  agenda: Agenda,
): Candidate {
  const rejected = isRejected(entry, id, agenda);
  const { number, field: quality } = meanOf(ratings, agenda.scale, oneDenominator);
  const text = textIn(entry, agenda.fields);
  const labels = readLabels(entry, agenda.axes, {
    hasText: text !== '',
    owner: () => `Candidate ${quote(id)}`,
    keepUnlisted: false,
    misses: (axis) => axis.steering && !rejected,
  });
  const candidate = {
    id,
    quality: typeof number === 'number' ? number : null,
    labels,
    text,
    rejected,
    plan: asSpelled(entry),
    spellings: spellingsIn(entry),
  };

  if (flawOf(candidate, agenda) === 'no_quality') {
    const written = quality?.value == null ? null : (quality.text() ?? (quality.isList ? '[…]' : '{…}'));
    (quality ?? entry).report(
      number === 'no_number'
        ? aboutAgents.no_quality(id, written)
        : number === 'mixed'
          ? aboutAgents.mixed_denominators(id, written!)
          : aboutAgents.quality_off_scale(id, number, agenda.scale!),
    );
  }
  return candidate;
}

/** The candidate as written, where an id or label such as 1.10 stays the text that it was. */
function asSpelled(entry: Field): Record<string, unknown> {
  const plan = entry.value as Record<string, unknown>;
  const isNumber = (value: unknown): boolean => typeof value === 'number';
  const spelled = (field: Field): unknown =>
    isNumber(field.value) && field.text() !== String(field.value) ? field.text() : field.value;
  const labels = entry.at('labels');
  const numericLabels = labels.isMap && Object.values(labels.value as object).some(isNumber);
  if (!isNumber(plan.id) && !numericLabels) return plan;
  return {
    ...plan,
    ...(isNumber(plan.id) && { id: spelled(entry.at('id')) }),
    ...(numericLabels && {
      labels: Object.fromEntries(labels.children().map((label) => [label.key, spelled(label)])),
    }),
  };
}

/** The numbers that print otherwise than they were written, such as 3.10 and 0755, by their JSON Pointers. */
function spellingsIn(entry: Field): Record<string, string> | undefined {
  const found: [string, string][] = [];
  const visit = (field: Field, path: Path): void => {
    if (typeof field.value === 'number' && field.text() !== String(field.value))
      found.push([pointerTo(path), field.text()!]);
    for (const child of field.children()) visit(child, [...path, child.key]);
  };
  // A spelling costs a second parse of JSON, and most plans have no number but their quality.
  for (const [key, value] of Object.entries(entry.value as object))
    if (!['id', 'quality', 'labels'].includes(key) && typeof value !== 'string') visit(entry.at(key), [key]);
  return found.length > 0 ? Object.fromEntries(found) : undefined;
}
