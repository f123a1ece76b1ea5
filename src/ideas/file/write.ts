// The ideas file as text: a result's groups to correct by hand, and a judge's answers added to what is there.
import { isMap, isScalar, isSeq, parseDocument, Scalar, YAMLMap, YAMLSeq, type Document } from 'yaml';
import { groupBy, unique } from '../../base/collections.js';
import { keyOf } from '../../base/spelling.js';
import { series, titleOf } from '../../base/words.js';
import type { Audit, IdeaEntry, Measurement, PatchName } from '../../formats.js';
import { json, yaml } from '../../output/data.js';
import { createNamer, nameFrom } from '../names.js';
import { keysOf, type SettledIdea } from '../work.js';

const HEADING = `# The texts and patches under one entry are one idea, and those under two are different ideas.
# This draft is a guess, but --ideas takes it as settled. Check it, and move what is wrong, before you use it.
`;

interface Grouped {
  readonly idea: string | null;
  readonly text: string;
  readonly patch?: PatchName | undefined;
}

/** A text that stands in two groups, as "wip" may, is left out, since the file would make them one. */
export function ideasFile(result: Audit | Measurement): string {
  const works: readonly Grouped[] =
    result.format === 'cohort/audit' ? result.experiments : groupedWorksOf(result);
  const inOneGroup = (keyOfWork: (work: Grouped) => string | null): Set<Grouped> =>
    new Set(
      [...groupBy(works, keyOfWork).values()].flatMap((same) =>
        unique(same.map(({ idea }) => idea)).length === 1 ? same.slice(0, 1) : [],
      ),
    );
  const byText = inOneGroup(({ text }) => keysOf(text).at(-1) || null);
  const byPatch = inOneGroup(({ patch }) => patch?.digest ?? null);
  const ideas = [...groupBy(works, ({ idea }) => idea)]
    .sort(([, a], [, b]) => b.length - a.length)
    .flatMap(([name, members]) => {
      const texts = members.filter((work) => byText.has(work)).map(({ text }) => text);
      const patches = members.flatMap((work) =>
        work.patch && byPatch.has(work)
          ? { digest: work.patch.digest, text: titleOf(work.text), changes: series(work.patch.files) }
          : [],
      );
      return texts.length + patches.length === 0
        ? []
        : { name, texts, ...(patches.length > 0 && { patches }) };
    });
  return HEADING + yaml({ ideas: result.format === 'cohort/audit' ? ideas : withExtras(ideas, result) });
}

function withExtras(ideas: readonly IdeaEntry[], { extras = [], work = [] }: Measurement): IdeaEntry[] {
  const entries = new Map(ideas.map((entry) => [entry.name, entry]));
  for (const { idea, also: agents } of extras) {
    const also = work
      .filter(({ agent }) => agents.includes(agent))
      .map(({ text, patch }) =>
        patch ? { digest: patch.digest, text: titleOf(text ?? '') } : { text: text ?? '' },
      );
    entries.set(idea, { name: idea, ...entries.get(idea), also });
  }
  return [...entries.values()];
}

/**
 * With no axis of ideas, the twins are the groups. A work in no group, such as a patch with no report, is an
 * idea of its own.
 */
function groupedWorksOf({ ideas, twins, work = [] }: Measurement): Grouped[] {
  const groups =
    ideas?.groups.map(({ name, members }) => ({ name, agents: members.map(({ agent }) => agent) })) ?? twins;
  const groupOf = new Map(groups.flatMap((group) => group.agents.map((agent) => [agent, group] as const)));
  const nameOf = createNamer();
  const works = work.filter(({ state, patch }) => state === 'built' || patch);
  return [...groupBy(works, (one) => groupOf.get(one.agent) ?? one)].flatMap(([group, members]) => {
    const idea = nameOf(
      'name' in group ? group.name : nameFrom(members[0]!.text ?? '') || `the patch of ${members[0]!.agent}`,
    );
    return members.map(({ text, built, patch }) => ({
      idea,
      text: built === undefined ? (text ?? '') : '',
      patch,
    }));
  });
}

/**
 * The file's text with what `after` has beyond `before`: more texts and patches in an entry, and more entries. All else stays as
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
  for (const [at, { name, patches, also, ...lists }] of after.entries()) {
    if (at >= before.length) list.add(document.createNode({ name: quoted(name!) }));
    const entry = list.items[at];
    for (const key of ['texts', 'questions'] as const) {
      const added = lists[key].slice(before[at]?.[key].length ?? 0);
      if (added.length > 0 && isMap(entry)) listUnder(entry, key).items.push(...added.map(quoted));
    }
    for (const { digest, text: told = '', changes = '' } of patches.slice(before[at]?.patches.length ?? 0))
      if (isMap(entry))
        listUnder(entry, 'patches').add(
          document.createNode({ digest: quoted(digest), text: quoted(told), changes: quoted(changes) }),
        );
    for (const { digest, text: told = '' } of also.slice(before[at]?.also.length ?? 0))
      if (isMap(entry))
        listUnder(entry, 'also').add(
          document.createNode({ ...(digest && { digest: quoted(digest) }), text: quoted(told) }),
        );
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
