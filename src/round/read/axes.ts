// The axes of an agenda, and the names by which other parts of it refer to them.
import type { Path } from '../../base/pointer.js';
import { keyOf, suggestion, undecorated } from '../../base/spelling.js';
import type { AxisEntry } from '../../formats.js';
import type { Conformed } from '../../parse/conform.js';
import type { Field } from '../../parse/field.js';
import { statedLimits, type Amount, type Axis, type StatedLimits } from '../agenda.js';
import { aboutAgenda } from './agenda-messages.js';
import { readAmount, shareIn } from './amounts.js';

/** An axis whose spellings can still grow, and of which it is not yet known whether it steers. */
export type DraftAxis = Omit<Axis, 'steering' | 'declared'> & { readonly declared: Map<string, string> };

type DraftVocabulary = Pick<DraftAxis, 'name' | 'categories' | 'declared'>;

export function readAxes(agenda: Conformed): DraftAxis[] {
  const names = new Map<string, string>();
  const gates = readLimits(agenda, ['gates'], agenda.file.gates ?? {});
  const axes = Object.entries(agenda.file.axes).map(([name, entry]) => {
    declare(names, 'axis', name, name, agenda.at('axes', name));
    return readAxis(agenda, name, entry ?? {}, gates);
  });
  const [first, second] = axes.filter((axis) => axis.from === 'text');
  if (second) agenda.at('axes', second.name, 'from').report(aboutAgenda.two_idea_axes(first!.name));
  return axes;
}

function readAxis(
  agenda: Conformed,
  name: string,
  entry: NonNullable<AxisEntry>,
  gates: StatedLimits,
): DraftAxis {
  const at = (...path: Path): Field => agenda.at('axes', name, ...path);
  const { from = 'labels' } = entry;
  for (const key of ['categories', 'aliases', 'caps', 'paths'] as const)
    if (from === 'text' && key in entry) at(key).reportKey(aboutAgenda.not_for_ideas(`"${key}"`, name));
  if (from === 'labels' && 'threshold' in entry)
    at('threshold').reportKey(aboutAgenda.threshold_needs_text());

  const declared = new Map<string, string>();
  const { categories = [] } = entry;
  const described = Array.isArray(categories) ? [] : Object.entries(categories);
  const listed: [string | number, string][] = Array.isArray(categories)
    ? [...categories.entries()]
    : described.map(([category]) => [category, category]);
  for (const [key, category] of listed) {
    if (declared.has(category))
      at('categories', key).report(aboutAgenda.named_twice('category', category, declared.get(category)!));
    else declare(declared, 'category', category, category, at('categories', key));
  }
  const mapped = Object.entries(entry.paths ?? {});
  for (const [category] of mapped)
    if (!declared.has(keyOf(category)))
      declare(declared, 'category', category, category, at('paths', category));
  if (mapped.length > 1 && mapped.some(([category]) => /^(0|[1-9]\d*)$/.test(category)))
    at('paths').report(aboutAgenda.numeric_path_order(name));

  const vocabulary = { name, declared, categories: declared.size > 0 ? new Set(declared.values()) : null };
  for (const [written, others] of Object.entries(entry.aliases ?? {})) {
    const category = categoryOn(vocabulary, written, at('aliases', written));
    for (const other of [others].flat()) declare(declared, 'alias', other, category, at('aliases', written));
  }
  // A category that the agenda itself decorates is also known without that, unless another has that name.
  for (const [spelling, category] of [...declared])
    if (!declared.has(keyOf(undecorated(spelling)))) declared.set(keyOf(undecorated(spelling)), category);
  const caps = new Map<string, Amount | null>();
  for (const [written, cap] of Object.entries(entry.caps ?? {})) {
    const category = categoryOn(vocabulary, written, at('caps', written));
    if (caps.has(category))
      at('caps', written).reportKey(aboutAgenda.named_twice('category', written, category));
    caps.set(category, readAmount(cap, at('caps', written)));
  }
  return {
    ...vocabulary,
    from,
    descriptions: new Map(described.flatMap(([category, text]) => (text ? [[category, text] as const] : []))),
    description: entry.description ?? null,
    cap: readAmount(entry.cap, at('cap')),
    caps,
    paths: new Map(
      mapped.map(([category, globs]) => [declared.get(keyOf(category)) ?? category, [globs].flat()]),
    ),
    weight: entry.weight ?? 1,
    gated: entry.gate ?? true,
    limits: { ...gates, ...readLimits(agenda, ['axes', name], entry) },
  };
}

function readLimits(
  agenda: Conformed,
  path: Path,
  { max_hhi, max_gap, max_share }: Pick<NonNullable<AxisEntry>, keyof StatedLimits>,
): StatedLimits {
  const share = max_share == null ? max_share : shareIn(max_share);
  if (share != null && share > 1)
    agenda.at(...path, 'max_share').report(aboutAgenda.bad_share(String(max_share)));
  return statedLimits({ max_hhi, max_gap, max_share: share });
}

function declare(
  names: Map<string, string>,
  what: string,
  spelling: string,
  meaning: string,
  field: Field,
): void {
  const key = keyOf(spelling);
  const earlier = names.get(key);
  if (key === '') field.reportKey(aboutAgenda.blank_name(what));
  else if (earlier !== undefined && earlier !== meaning)
    field.reportKey(aboutAgenda.named_twice(what, spelling, earlier));
  else names.set(key, meaning).set(spelling, meaning);
}

/** The category that the agenda means by a name. On an axis with no list, naming one declares it. */
export function categoryOn(
  { name, categories, declared }: DraftVocabulary,
  written: string,
  field: Field,
): string {
  const known = declared.get(keyOf(written));
  if (known !== undefined) return known;
  if (categories)
    field.report(
      aboutAgenda.no_such_category(written, name, suggestion(written, categories), [...categories]),
    );
  else declare(declared, 'category', written, written, field);
  return written;
}

/** The position of the axis that the agenda means by a name, or null after reporting that there is none. */
export function axisNamed(axes: readonly DraftAxis[], written: string, field: Field): number | null {
  const names = axes.map((axis) => axis.name);
  const index = names.findIndex((name) => keyOf(name) === keyOf(written));
  if (index < 0) field.report(aboutAgenda.no_such_axis(written, suggestion(written, names), names));
  return index < 0 ? null : index;
}
