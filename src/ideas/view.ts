import { count, quote, titleOf } from '../base/words.js';
import type {
  Allocation,
  Audit,
  Conflict,
  IdeaMember,
  Measurement,
  UnsurePair,
  Verdict,
} from '../formats.js';
import { limited, list, type Block } from '../output/blocks.js';
import { evidenceFor, METHODS, TWINS_TITLE, twinsLine } from './wording.js';

export { ideasFile } from './file/write.js';
export { addIdeaAxis, collapsedTwins, evidenceFor, METHODS, twinsLine } from './wording.js';

/**
 * Shows the groups that joined anything, so that a person can check them. With `agent`, it shows only that
 * agent's groups.
 */
export function ideaBlocks(result: Allocation | Measurement, agent?: string): Block[] {
  const { ideas, twins } = result;
  if (!ideas)
    return list(
      TWINS_TITLE,
      twins.filter(({ agents }) => agent === undefined || agents.includes(agent)).map(twinsLine),
    );

  const given = new Map(
    result.format === 'cohort/allocation' ? result.assignments.map((one) => [one.agent, one.candidate]) : [],
  );
  const isAssigned = (member: IdeaMember): boolean =>
    given.get(member.agent) === member.candidate && given.size > 0;
  const groups = ideas.groups
    .filter(
      ({ members }) =>
        members.length > 1 && members.some((member) => agent === undefined || member.agent === agent),
    )
    .map((idea) => ({
      name: idea.name,
      about: `${count(idea.members.length, given.size > 0 ? 'candidate' : 'agent')}, joined by ${evidenceFor(idea)}.`,
      members: idea.members
        .toSorted((a, b) => Number(isAssigned(b)) - Number(isAssigned(a)))
        .map(
          (member) =>
            `${[member.agent, member.candidate ?? []].flat().join(' ')}${isAssigned(member) ? ' (assigned)' : ''}: ${member.title}`,
        ),
    }));
  const title = `Shared ideas: ${groups.length} of ${ideas.groups.length}, by ${METHODS[ideas.method]}`;
  return groups.length === 0 ? [] : [{ kind: 'groups', title, groups }];
}

/** The pairs that could change the result come first, so a few are enough to show what it rests on. */
const SHOWN_UNSURE = 4;

export function unsureBlocks(
  { sure, unsure = [] }: Pick<Measurement, 'sure' | 'unsure'>,
  textOf: (name: string) => string | undefined,
): Block[] {
  const { shown, rest } = limited(sure === false ? unsure : [], SHOWN_UNSURE);
  return list(UNSURE_TITLE, [...shown.map((pair) => unsureLine(pair, textOf)), ...rest]);
}

/** Among many branches most pairs conflict, and a few show where. */
const SHOWN_CONFLICTS = 6;

export function conflictBlocks(conflicts: readonly Conflict[] = []): Block[] {
  const { shown, rest } = limited(conflicts, SHOWN_CONFLICTS);
  return list('Different ideas, likely to conflict', [...shown.map(conflictLine), ...rest]);
}

const UNSURE_TITLE = 'Unsure: one idea, or two?';

/** "Healthy: …" becomes "Probably healthy: …". A result of an earlier release does not say, and stands as it is. */
export function hedgeIfUnsure(
  sentence: string,
  { sure = true, verdict }: { sure?: boolean; verdict?: Verdict },
): string {
  return sure || verdict === 'inconclusive'
    ? sentence
    : `Probably ${sentence.charAt(0).toLowerCase()}${sentence.slice(1)}`;
}

function unsureLine({ a, b, joined }: UnsurePair, textOf: (name: string) => string | undefined): string {
  const named = (name: string): string => {
    const text = textOf(name);
    return text === undefined ? name : `${name} ${quote(titleOf(text), 70)}`;
  };
  return `${joined ? 'Joined' : 'Kept apart'}: ${named(a)} and ${named(b)}.`;
}

/** Says how to settle a result. Settling by hand is offered only where the result holds the whole texts. */
export function settlingWays({ format }: Audit | Measurement | Allocation): string {
  const byModel = 'add --ideas ideas.yaml --judge claude, and your own model settles it once';
  return format === 'cohort/allocation'
    ? `To be sure, ${byModel}.`
    : `To be sure, ${byModel}. Or write that file with --format ideas, and correct it yourself.`;
}

export function howToSettle(result: Audit | Measurement | Allocation): string[] {
  return result.sure === false
    ? [
        `${'verdict' in result && result.verdict === 'inconclusive' ? '' : 'That rests on words. '}${settlingWays(result)}`,
      ]
    : [];
}

export function conflictLine({ a, b, file }: Conflict): string {
  return `${a} and ${b} change the same or neighbouring lines of ${file}.`;
}
