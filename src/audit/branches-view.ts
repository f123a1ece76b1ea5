// The states of a repository's branches, and what to do about each.
import { groupBy } from '../base/collections.js';
import { count, quotes, series, titleOf } from '../base/words.js';
import type { Audit, Branch, BranchState } from '../formats.js';
import { conflictBlocks, settlingWays } from '../ideas/view.js';
import { figureColumn, figureOf, list, type Block, type Cell, type View } from '../output/blocks.js';
import type { ideasChart } from './ideas-chart.js';

/** The summary counts the states in this order. */
const STATES: Readonly<
  Record<BranchState, { readonly name: string; readonly meaning: string; readonly action: string }>
> = {
  landed: { name: 'landed', meaning: 'all of its change is in the base', action: 'safe to delete' },
  empty: {
    name: 'empty',
    meaning: 'it changes nothing',
    action: 'safe to delete, unless an agent is at work there',
  },
  contained: {
    name: 'contained',
    meaning: 'all of its change is in another open branch',
    action: 'safe to delete',
  },
  repeat: {
    name: 'repeat',
    meaning: 'the idea of another branch, or of a commit that landed',
    action: 'for a person to review, and then close',
  },
  similar: {
    name: 'similar',
    meaning: 'it only resembles another',
    action: 'keep, or let a judge settle it',
  },
  open: { name: 'open', meaning: 'work of its own', action: 'review and merge' },
  long_lived: {
    name: 'long-lived',
    meaning: 'a release, integration or deployment branch, or a backport',
    action: 'leave alone',
  },
};

const KEPT_FOR: Readonly<Record<NonNullable<Branch['kept_for']>, string>> = {
  not_outdated: 'the others are outdated',
  tests: 'it has tests',
  nearest_base: 'it is nearest to the base',
  latest_work: 'it has the latest work',
  name: 'they are level, and it comes first by name',
};

const SAFE: readonly BranchState[] = ['landed', 'empty', 'contained'];

function byState(branches: readonly Branch[]): { state: BranchState; members: Branch[] }[] {
  const groups = groupBy(branches, ({ state }) => state);
  return (Object.keys(STATES) as BranchState[]).flatMap((state) =>
    groups.has(state) ? { state, members: groups.get(state)! } : [],
  );
}

const isHash = (of: string | null): boolean => /^[\da-f]{40,}$/.test(of ?? '');
const shortName = (of: string | null): string => (isHash(of) ? `the commit ${of?.slice(0, 10)}` : (of ?? ''));

/** An outdated branch keeps its state, but is never to be merged, so it gets a row of its own. */
const isOutdatedWork = ({ state, outdated }: Branch): boolean =>
  outdated === true && (state === 'open' || state === 'similar');

function stateRows(branches: readonly Branch[]): Cell[][] {
  const outdated = branches.filter(isOutdatedWork).length;
  const rows = byState(branches.filter((branch) => !isOutdatedWork(branch))).map(({ state, members }) => [
    STATES[state].name,
    String(members.length),
    STATES[state].meaning,
    STATES[state].action,
  ]);
  return outdated === 0
    ? rows
    : [
        ...rows,
        ['outdated', String(outdated), 'open, and edits a file that the base has deleted', 'rework or close'],
      ];
}

function landedPartLines({ id, landed_part: part }: Branch): string[] {
  return part
    ? [
        `${id}: landed up to ${part.up_to.slice(0, 10)}, as ${shortName(part.as)}. Left: ${quotes(part.left, 5)}.`,
      ]
    : [];
}

export const sameWorkLine = ({ id, same_as = [] }: Branch): string =>
  `${id} is the same work as ${series(same_as.map(shortName), 5)}.`;

export function branchesView(audit: Audit, branches: readonly Branch[], chart?: typeof ideasChart): View {
  const states = byState(branches);
  const counts = states.map(
    ({ state, members }) =>
      `${members.length} ${STATES[state].name}${state === 'repeat' && members.length > 1 ? 's' : ''}`,
  );
  const verdict =
    branches.length === 0
      ? `No branches but the base, ${audit.base}.`
      : `${count(branches.length, 'branch', 'branches')}: ${series(counts)}.`;
  const safe = branches.filter(({ state }) => SAFE.includes(state));
  const repeats = branches.filter(({ state }) => state === 'repeat');
  const next = [
    safe.length > 0 &&
      `delete the ${safe.length} that ${safe.length === 1 ? 'is' : 'are'} safe, with the script under "Clean up" in the manual's audit.md`,
    repeats.length > 0 &&
      `have a person review the ${count(repeats.length, 'repeat')}, which no script should delete`,
  ].filter((step) => step !== false);
  return {
    title: `Branches, compared with ${audit.base}`,
    mustFit: true,
    verdict,
    tone: repeats.length > 0 ? 'warn' : safe.length > 0 || audit.sure === false ? 'plain' : 'good',
    advice: branches.length === 1 ? branches.filter(({ same_as }) => same_as).map(sameWorkLine) : [],
    next: next.length > 0 ? [`Next: ${next.join('. Then ')}. cohort deletes nothing.`] : [],
    blocks:
      branches.length === 0
        ? []
        : [
            {
              kind: 'table',
              columns: [
                { title: 'state' },
                figureColumn('count'),
                { title: 'what it means', kind: 'prose' },
                { title: 'what to do', kind: 'prose' },
              ],
              rows: stateRows(branches),
            },
            ...repeatBlocks(audit, branches),
            ...list('Landed in part, and judged by what is left', branches.flatMap(landedPartLines)),
            ...list(
              'Outdated',
              branches.filter(isOutdatedWork).map(({ id }) => id),
            ),
            ...(audit.experiments.some(({ repeats: of, resembles }) => of ?? resembles)
              ? [figureOf(chart?.(audit))]
              : []),
            ...list(
              'Similar, which is only a guess',
              branches
                .filter(({ state }) => state === 'similar')
                .map(({ id, of }) => `${id} resembles ${of}.`),
            ),
            ...list(
              'Safe to delete',
              safe.map(
                ({ id, state, of }) =>
                  `${id}: ${state}${of === null ? '' : ` ${state === 'landed' ? 'as' : 'in'} ${shortName(of)}`}.`,
              ),
            ),
            ...conflictBlocks(audit.conflicts),
            ...(audit.sure === false && audit.experiments.length > 1
              ? [
                  {
                    kind: 'text',
                    text: `One idea can be told in other words, so there may be more repeats. ${settlingWays(audit)}`,
                  } as const,
                ]
              : []),
          ],
    annotations: [{ level: 'notice', title: 'Audit', message: verdict }],
  };
}

/** Groups the repeats under the branch to keep, or under the commit that landed. The largest group comes first. */
function repeatBlocks({ experiments }: Audit, branches: readonly Branch[]): Block[] {
  const experimentOf = new Map(experiments.map((one) => [one.id, one]));
  const byId = new Map(branches.map((branch) => [branch.id, branch]));
  const groups = [...groupBy(branches, ({ state, of }) => (state === 'repeat' ? of : null))]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([of, members]) => {
      const many = count(members.length, 'repeat');
      return {
        name: (experimentOf.get(of) ?? experimentOf.get(members[0]!.id))?.idea ?? of,
        about: isHash(of)
          ? `${many} of ${shortName(of)}, which has landed.`
          : `${many}. ${keepAdvice(of, byId.get(of))}`,
        members: members.map(
          ({ id, date }) => `${id} (${date.slice(0, 10)}): ${titleOf(experimentOf.get(id)?.text ?? '')}`,
        ),
      };
    });
  return groups.length === 0 ? [] : [{ kind: 'groups', title: 'Repeats, for a person to review', groups }];
}

/** `kept` is absent where that branch was not among the picked ones. */
function keepAdvice(id: string, kept: Branch | undefined): string {
  if (kept?.outdated)
    return `All are outdated, so none can be taken as it is. To rework the idea, start from ${id}.`;
  return kept?.kept_for ? `Keep ${id}: ${KEPT_FOR[kept.kept_for]}.` : `The one to keep is ${id}.`;
}
