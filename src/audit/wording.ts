// What an audit comes to, in sentences.
import { tally } from '../base/collections.js';
import { rankCounts } from '../base/order.js';
import { capitalised, count, quote, quotes, series, shellWord, titleOf } from '../base/words.js';
import type { Audit } from '../formats.js';
import { hedgeIfUnsure, METHODS } from '../ideas/view.js';
import { OUTCOMES } from './tried/view.js';

type Audited = Audit['experiments'][number];

/** Open branches are no round, though the JSON's verdict takes them for one. */
export const isOfOpenBranches = ({ read_from }: Audit): boolean => read_from === 'open_branches';

export function countWorks(n: number, { read_from }: Audit): string {
  if (read_from === 'open_branches' || read_from === 'branches') return count(n, 'branch', 'branches');
  return count(n, read_from === 'commits' ? 'commit' : 'experiment');
}

const collapsedRounds = (audit: Audit): Audit['rounds'] =>
  isOfOpenBranches(audit) ? [] : audit.rounds.filter(({ verdict }) => verdict === 'collapsed');

export function auditVerdict(audit: Audit): string {
  const { experiments, ideas, rounds, verdict, rounds_from, base } = audit;
  const total = experiments.length;
  if (total === 0) return `No open branches: ${base} has merged all that there are.`;
  const sizes = `${isOfOpenBranches(audit) ? count(total, 'open branch', 'open branches') : countWorks(total, audit)}, ${audit.method === 'words' && ideas.length > 1 ? 'about ' : ''}${count(ideas.length, 'idea')}.`;
  if (rounds_from === null || isOfOpenBranches(audit)) return `${sizes} ${repeatSummary(audit)}`;
  if (verdict === 'collapsed')
    return `${sizes} ${hedgeIfUnsure(`${collapsedRounds(audit).length} of ${count(rounds.length, 'round')} collapsed.`, audit)}`;
  if (verdict === 'healthy')
    return `${sizes} ${hedgeIfUnsure(rounds.length === 1 ? 'The round did not collapse.' : `None of ${rounds.length} rounds collapsed.`, audit)}`;
  const why =
    audit.doubt === 'unsettled'
      ? 'nothing shows that its works are different ideas'
      : rounds.some((round) => round.experiments >= 3)
        ? 'some rows are broken, unfinished or have no text'
        : 'no round has three experiments';
  return `${sizes} Whether a round collapsed cannot be told: ${why}.`;
}

const totalOf = (totals: Audit['resembles']): number => (totals ? totals.earlier + totals.same_round : 0);

function repeatSummary(audit: Audit): string {
  const [repeats, guesses] = [totalOf(audit.repeats), totalOf(audit.resembles)];
  const alike = `${guesses} ${repeats > 0 ? 'more ' : ''}only ${guesses === 1 ? 'resembles' : 'resemble'} one`;
  const [[idea, times] = ['', 0]] = rankCounts(
    tally(audit.experiments.map((one) => (one.repeats === null ? null : one.idea))),
  );
  if (repeats === 0)
    return guesses > 0
      ? `None is known to repeat another, and ${alike}.`
      : audit.sure === false
        ? 'None is known to repeat another.'
        : 'No idea is repeated.';
  return `${repeats} ${repeats === 1 ? 'repeats' : 'repeat'} another${guesses > 0 ? `, and ${alike}` : ''}. The most repeated, in ${countWorks(times + 1, audit)}: "${idea}".`;
}

export function collapseLines(audit: Audit, most: number): string[] {
  const collapsed = collapsedRounds(audit);
  const rest = collapsed.slice(most).map(({ round }) => round);
  return [
    ...collapsed
      .slice(0, most)
      .map(
        ({ round, largest, largest_count, experiments, sure }) =>
          `Round ${round}: ${largest_count} of ${experiments} were ${sure === false ? 'probably ' : ''}"${largest}".`,
      ),
    ...(rest.length > 0 ? [`Also collapsed: ${series(rest)}.`] : []),
  ];
}

export function baseLine({ base, merged = 0 }: Audit): string[] {
  if (base === undefined) return [];
  return [
    `Compared with ${base}${merged > 0 ? `, which has merged ${count(merged, 'other branch', 'other branches')}` : ''}.`,
  ];
}

export function repeatLines(audit: Audit): string[] {
  const { experiments, repeats, retries, rounds_from } = audit;
  const share = (n: number): string =>
    `${n} of ${experiments.length} (${Math.round((100 * n) / experiments.length)}%)`;
  if (isOfOpenBranches(audit)) return [];
  return [
    ...(repeats.same_round === 0
      ? []
      : [`${share(repeats.same_round)} repeated an idea that was new in their own round.`]),
    ...(rounds_from === 'branches' || repeats.earlier === 0
      ? []
      : [
          `${share(repeats.earlier)} repeated an idea of an earlier ${rounds_from === null ? 'one' : 'round'}. That can pay, as when a crash is mended or a gain is tuned.`,
        ]),
    ...(totalOf(audit.resembles) === 0
      ? []
      : [
          `${share(totalOf(audit.resembles))} only resembled an earlier one in their words, which is a guess.`,
        ]),
    ...(retries?.count
      ? [
          `${share(retries.count)} tried an idea again after it had not helped, and ${retries.helped} of those helped.`,
        ]
      : []),
  ];
}

export function memberLine({
  id,
  agent,
  round,
  outcome,
  text,
  date,
  lines,
  repeats,
  resembles,
}: Audited): string {
  const facts = agent === id ? [] : [agent, round === null ? null : `round ${round}`];
  const told = [
    ...facts,
    outcome && OUTCOMES[outcome],
    repeats ? `repeats ${repeats}` : resembles && 'only similar',
  ].filter(Boolean);
  const size = [date, lines !== undefined && count(lines, 'line')].filter(Boolean).join(', ');
  return `${size && `${size}: `}${id}${told.length > 0 ? ` (${told.join(', ')})` : ''}: ${titleOf(text)}`;
}

export function agentHint({ agent_columns }: Audit): string[] {
  const [first] = agent_columns;
  if (first === undefined) return [];
  const names = quotes(agent_columns, 3, 'or');
  return [
    `If ${names} names the agents, add --field agent=${shellWord(first)} to see which rounds collapsed.`,
  ];
}

export function readingLines({ columns, rounds_from, read_from, method, experiments }: Audit): string[] {
  const plain = experiments.filter(({ idea }) => idea === null).length;
  const taken = Object.entries(columns).flatMap(([role, column]) =>
    column === null ? [] : `${role} from ${quote(String(column))}`,
  );
  const how = {
    open_branches: "A branch's text is its commit messages, and its patch is evidence too.",
    branches:
      'The branches are one round. Their commit messages are the text, and their patches are evidence too.',
    commits: 'Each commit but merges and reverts is an experiment. One that was reverted did not help.',
    measurements: 'Each report of a measurement is an experiment, and each measurement a round.',
    rebuilt:
      'There is no round column, so the rounds were rebuilt: a new one starts where an agent would appear twice.',
    column: [],
    none: "No column tells agents or rounds apart, so this is read as one agent's log.",
  }[read_from === undefined || read_from === 'log' ? (rounds_from ?? 'none') : read_from];
  return [
    taken.length > 0 ? `Took ${series(taken)}. --field NAME=COLUMN takes another.` : [],
    how,
    plain > 0 ? `${plain} of them changed nothing or could not be read, and so had no idea.` : [],
    method === 'words' ? [] : `${capitalised(METHODS[method])} grouped the texts.`,
  ].flat();
}

/** Where agents work one at a time, they can ask. In rounds, they can be allocated. */
export function auditNextSteps(audit: Audit): string[] {
  const { verdict, retries, rounds_from, repeats } = audit;
  const repeated = totalOf(repeats);
  const ask = `have each agent run cohort tried "its plan"${rounds_from === null ? ' on this history' : ''} before it starts`;
  // Whoever has measurements runs allocated rounds already.
  if (isOfOpenBranches(audit) || audit.read_from === 'measurements') return [];
  if (rounds_from === null) return repeated === 0 ? [] : [`Next: to prevent repeats, ${ask}.`];
  const history = retries?.count
    ? ' To steer them off what did not help here, give this log to cohort allocate as --history.'
    : '';
  return [
    `Next: to ${verdict === 'collapsed' ? 'prevent a collapse' : 'keep rounds varied'}, run cohort init and then cohort run, which gives each agent an idea from its own pool.${history}`,
  ];
}
