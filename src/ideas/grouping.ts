// Which works are one idea. What is settled comes first, words and places group the rest, and the same patch joins groups.
import { groupBy, memoize, unique } from '../base/collections.js';
import type { Finding } from '../base/diagnostics.js';
import { byText } from '../base/order.js';
import type { Idea, Ideas } from '../formats.js';
import { withoutBoilerplate } from './boilerplate.js';
import { evidenceAmong } from './evidence.js';
import { isEnough, type Act } from './grounds.js';
import { ideaOf, methodOf, termsOfText, type IdeaIndex } from './idea-index.js';
import { joinWorks, type Joins } from './joins.js';
import { createWordMatcher } from './matches.js';
import { aboutIdeas } from './messages.js';
import { createNamer, describeGroup, nameFrom } from './names.js';
import { WINDOW } from './near.js';
import { commonFile } from './places.js';
import { SAME_PATCH } from './wording.js';
import { keysOf, MAX_TEXTS, type Work } from './work.js';

export interface Group extends Pick<Idea, 'name' | 'joined_by' | 'similarity' | 'terms' | 'file'> {
  /** The members are positions among the works, in rising order. */
  readonly members: readonly number[];
}

/** A partition has a number for each work that stands for its idea, or null where nothing tells the idea. */
export type Partition = readonly (number | null)[];

export interface Grouping {
  /** The largest group comes first. */
  readonly groups: readonly Group[];
  /** This has each work's group, or null where nothing tells its idea. */
  readonly groupOf: readonly (Group | null)[];
  /** Returns the ideas when only evidence that is enough for the act counts. With 'doubt', every unsure pair is joined. */
  readonly partitionFor: (act: Act | 'doubt') => Partition;
  readonly method: Ideas['method'];
  readonly findings: readonly Finding[];
}

export function groupIdeas(ideaIndex: IdeaIndex, works: readonly Work[]): Grouping {
  const unknown = works.map(() => null);
  const texts = works.filter(({ text }) => text !== '').length;
  if (texts > MAX_TEXTS) {
    const findings = [aboutIdeas.too_many_texts(texts, MAX_TEXTS)];
    return { groups: [], groupOf: unknown, partitionFor: () => unknown, method: 'words', findings };
  }

  // All that follows sees the works in the order of their texts, so the order given decides nothing.
  const order = [...works.keys()].sort((a, b) => byText(works[a]!.text, works[b]!.text));
  const sorted = order.map((position) => works[position]!);
  const evidence = evidenceAmong(ideaIndex, [...sorted, ...similarFiledTexts(ideaIndex, sorted)]);
  const joins = joinWorks(evidence, ({ ground }) => isEnough(ground, 'suggest'));
  const clusters = [...groupBy(sorted.keys(), (at) => joins.rootOf(at)).values()].filter(
    (members) =>
      members.length > 1 || evidence.works[members[0]!]!.item || evidence.works[members[0]!]!.anchor,
  );
  const groups = nameGroups(ideaIndex, sorted, clusters, joins).map((group) => ({
    ...group,
    members: group.members.map((at) => order[at]!).sort((a, b) => a - b),
  }));

  const groupOf: (Group | null)[] = [...unknown];
  for (const group of groups) for (const member of group.members) groupOf[member] = group;
  const partition = (act: Act | 'doubt'): Partition => {
    const under = joinWorks(evidence, ({ ground }) => act === 'doubt' || isEnough(ground, act));
    const ideas: (number | null)[] = [...unknown];
    for (const [at, position] of order.entries()) if (groupOf[position]) ideas[position] = under.rootOf(at);
    return ideas;
  };
  return {
    groups,
    groupOf,
    partitionFor: memoize(partition),
    method: methodOf(ideaIndex),
    findings: [],
  };
}

export const areApart = ({ groupOf }: Grouping, a: number, b: number): boolean =>
  !groupOf[a] || groupOf[a] !== groupOf[b];

/**
 * Returns the texts of the ideas file through which an unlisted work may join an entry. This run's plans are
 * left out, since one could join two reports.
 */
function similarFiledTexts(ideaIndex: IdeaIndex, works: readonly Work[]): Work[] {
  const unlisted = works.filter((work) => work.text !== '' && !ideaOf(ideaIndex, work));
  if (unlisted.length === 0 || ideaIndex.entries.length === 0) return [];
  const ofRun = new Set(ideaIndex.works.flatMap(({ text }) => keysOf(text)));
  const filed = ideaIndex.entries
    .flatMap(({ texts }) => texts)
    .filter((text) => !ofRun.has(keysOf(text)[0]!));
  const near = createWordMatcher(ideaIndex, filed, WINDOW);
  const nearest = unlisted.flatMap(({ text }) => near(text, ideaIndex.unsure.from)[0]?.known ?? []);
  return unique(nearest).map((at) => ({ text: filed[at]! }));
}

function nameGroups(
  ideaIndex: IdeaIndex,
  works: readonly Work[],
  clusters: readonly number[][],
  joins: Joins,
): Group[] {
  // Names that are already given must come out unchanged.
  const nameOf = createNamer();
  const filed = ideaIndex.entries.map(({ name }) => name);
  for (const name of unique([...works.map(({ kept }) => kept), ...filed])) if (name) nameOf(name);
  return clusters
    .toSorted((a, b) => b.length - a.length)
    .map((members): Group => {
      const { central, ...description } = describeGroup(
        members.map((at) => termsOfText(ideaIndex, works[at]!.text).terms),
      );
      const own = (at: number): string => nameFrom(withoutBoilerplate(works[at]!.text, ideaIndex.stock));
      const joined_by = members.length > 1 ? joins.evidenceIn(members) : [];
      const file = joined_by.includes('place') && commonFile(members.flatMap((at) => works[at]!.patch ?? []));
      return {
        name:
          joins.anchorOf(members[0]!)?.name ??
          nameOf(own(members[central]!) || own(members.at(-1)!) || SAME_PATCH),
        joined_by,
        ...description,
        ...(file && { file }),
        members,
      };
    });
}
