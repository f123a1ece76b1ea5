// The ideas file as text: a result's groups to correct by hand, and a judge's answers added to what is there.
import { isMap, isScalar, isSeq, parseDocument, Scalar, YAMLMap, YAMLSeq, type Document } from 'yaml';
import { groupBy } from '../../base/collections.js';
import { keyOf } from '../../base/spelling.js';
import type { Audit, Measurement } from '../../formats.js';
import { json, yaml } from '../../output/data.js';
import { nameFrom, namer } from '../names.js';
import { SAME_PATCH } from '../wording.js';
import { keysOf, type SettledIdea } from '../work.js';

const HEADING =
  '# Texts under one entry are one idea. Move any that are wrong, and pass this file to --ideas.\n';

interface Grouped {
  readonly idea: string | null;
  readonly text: string;
}

/** A text that stands in two groups, as "wip" may, is left out, since the file would make them one. */
export function ideasFile(result: Audit | Measurement): string {
  const works = (result.format === 'cohort/audit' ? result.experiments : groupedIn(result)).filter(
    ({ idea, text }: Grouped) => idea !== null && text !== '',
  );
  const once = [...groupBy<Grouped, string>(works, ({ text }) => keysOf(text).at(-1)!).values()]
    .filter((same) => same.every(({ idea }) => idea === same[0]!.idea))
    .map(([first]) => first!);
  const ideas = [...groupBy(once, ({ idea }) => idea)]
    .map(([name, members]) => ({ name, texts: members.map(({ text }) => text) }))
    .sort((a, b) => b.texts.length - a.texts.length);
  return HEADING + yaml({ ideas });
}

/** With no axis of ideas, the twins are the groups. */
function groupedIn({ ideas, twins, work = [] }: Measurement): Grouped[] {
  const texts = new Map(
    work.flatMap(({ agent, state, text }) => (state === 'built' ? [[agent, text ?? ''] as const] : [])),
  );
  const paired = new Set(twins.flatMap(({ agents }) => agents));
  const nameOf = namer();
  const groups =
    ideas?.groups.map(({ name, members }) => ({ name, agents: members.map(({ agent }) => agent) })) ??
    [
      ...twins.map(({ agents }) => agents),
      ...[...texts.keys()].filter((agent) => !paired.has(agent)).map((agent) => [agent]),
    ].map((agents) => ({ name: nameOf(nameFrom(texts.get(agents[0]!) ?? '') || SAME_PATCH), agents }));
  return groups.flatMap(({ name, agents }) =>
    agents.map((agent) => ({ idea: name, text: texts.get(agent) ?? '' })),
  );
}

/**
 * The file's text with what `after` has beyond `before`: more texts in an entry, and more entries. All else stays as
 * it is written, comments too. null where the text is no plain JSON or YAML.
 */
export function withAdditions(
  text: string,
  before: readonly SettledIdea[],
  after: readonly SettledIdea[],
  isNewJson: boolean,
): string | null {
  const document: Document = parseDocument(text);
  if (document.errors.length > 0) return null;
  if (isScalar(document.contents) && document.contents.value !== null) return null;
  if (!isMap(document.contents)) document.contents = new YAMLMap();
  const quoted = (value: string): Scalar => Object.assign(new Scalar(value), { type: Scalar.QUOTE_DOUBLE });

  const list = listUnder(document.contents as YAMLMap, 'ideas');
  for (const [at, { name, texts }] of after.entries()) {
    const added = texts.slice(before[at]?.texts.length ?? 0);
    if (at >= before.length) list.add(document.createNode({ name: quoted(name!) }));
    const entry = list.items[at];
    if (added.length > 0 && isMap(entry)) listUnder(entry, 'texts').items.push(...added.map(quoted));
  }
  return /^\s*\{/.test(text) || (isNewJson && text.trim() === '')
    ? json(document.toJS() as object)
    : document.toString({ lineWidth: 0, doubleQuotedAsJSON: true, flowCollectionPadding: false });
}

/** The list under a key in any spelling. One that is absent or empty becomes a list of one item a line. */
function listUnder(map: YAMLMap, name: string): YAMLSeq {
  const pair = map.items.find(({ key }) => keyOf(String(key)) === name);
  const list = isSeq(pair?.value) ? pair.value : new YAMLSeq();
  if (list.items.length === 0) list.flow = false;
  if (isScalar(pair?.value))
    list.commentBefore = [pair.value.commentBefore, pair.value.comment].filter(Boolean).join('\n') || null;
  if (pair) pair.value = list;
  else map.set(name, list);
  return list;
}
