// What an audit comes to, in sentences.
import type { Audit } from '../model/formats.js';
import { METHODS } from './ideas.js';
import { hedged } from './unsure.js';
import { capitalised, count, quote, series, shellWord } from './words.js';

const collapsedRounds = ({ rounds }: Audit): Audit['rounds'] =>
  rounds.filter(({ verdict }) => verdict === 'collapsed');

export function auditVerdict(audit: Audit): string {
  const { experiments, ideas, rounds, verdict, rounds_from } = audit;
  const sizes = `${count(experiments.length, 'experiment')}, ${count(ideas.length, 'idea')}.`;
  if (rounds_from === null) return `${sizes} ${audit.repeats.earlier} repeated an earlier one.`;
  if (verdict === 'collapsed')
    return `${sizes} ${hedged(`${collapsedRounds(audit).length} of ${count(rounds.length, 'round')} collapsed.`, audit)}`;
  if (verdict === 'healthy') return `${sizes} ${hedged(`No round of ${rounds.length} collapsed.`, audit)}`;
  const why = rounds.some((round) => round.experiments >= 3)
    ? 'some rows are broken or have no text'
    : 'no round has three experiments';
  return `${sizes} Whether a round collapsed ${audit.sure === false ? 'probably ' : ''}cannot be told: ${why}.`;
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

export function repeatLines({ experiments, repeats, retries, rounds_from }: Audit): string[] {
  const some = (n: number): string =>
    `${n} of ${experiments.length} (${Math.round((100 * n) / experiments.length)}%)`;
  return [
    ...(rounds_from === null
      ? []
      : [`${some(repeats.same_round)} repeated an idea that was new in their own round.`]),
    ...(rounds_from === 'branches'
      ? []
      : [
          `${some(repeats.earlier)} repeated an idea of an earlier ${rounds_from === null ? 'experiment' : 'round'}. That can pay, as when a crash is mended or a gain is tuned.`,
        ]),
    ...(retries
      ? [
          `${some(retries.count)} tried an idea again after it had not helped, and ${retries.helped} of those helped.`,
        ]
      : []),
  ];
}

export function agentHint({ agent_columns }: Audit): string[] {
  const [first] = agent_columns;
  if (first === undefined) return [];
  const names = series(
    agent_columns.map((name) => quote(name)),
    3,
    'or',
  );
  return [
    `If ${names} names the agents, add --field agent=${shellWord(first)} to see which rounds collapsed.`,
  ];
}

export function readingLines({ columns, rounds_from, method }: Audit): string[] {
  const taken = Object.entries(columns).flatMap(([role, column]) =>
    column === null ? [] : `${role} from ${quote(String(column))}`,
  );
  const rounds = {
    branches:
      'The branches are one round. Their commit messages are the text, and their patches are evidence too.',
    rebuilt:
      'There is no round column, so the rounds were rebuilt: a new one starts where an agent would appear twice.',
    column: [],
    none: "No column tells agents or rounds apart, so this is read as one agent's log.",
  }[rounds_from ?? 'none'];
  return [
    taken.length > 0 ? `Took ${series(taken)}. --field NAME=COLUMN takes another.` : [],
    rounds,
    method === 'words' ? [] : `${capitalised(METHODS[method])} grouped the texts.`,
  ].flat();
}

export function auditNextStep({ verdict, retries, rounds_from }: Audit): string {
  const history =
    retries && retries.count > 0
      ? ' With this log as --history, it also steers them off ideas that did not help.'
      : '';
  const what =
    rounds_from === null
      ? 'Where agents plan in parallel, this agenda has'
      : verdict === 'collapsed'
        ? 'To prevent a collapse, this agenda has'
        : 'To keep rounds varied, this agenda has';
  return `${what} cohort allocate give each agent an idea of its own, as far as their pools allow.${history} cohort init writes it, with samples.`;
}
