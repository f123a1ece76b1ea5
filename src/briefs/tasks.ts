// What a brief needs besides, where it is a task for an agent that remembers nothing.
import type { Finding } from '../base/diagnostics.js';
import { clip } from '../base/words.js';
import { yaml } from '../output/data.js';
import { candidatesOf, type Pool } from '../round/pool.js';
import { bullets, joinSections, text, yamlBlock } from './sections.js';

const ANSWER = 'Put the filled-in form in your reply, and write it to no file.';

const STOPPED =
  'You began this task before, and were stopped. Your folder is as you left it, so look at what is already there, and go on from it.';

export interface TaskPlace {
  readonly isInGit: boolean;
  /** The agenda's folder, from the top of the repository. It is null where that is the top. */
  readonly agendaFolder: string | null;
  /** A builder has had this task before. */
  readonly wasStopped?: boolean;
}

const whereAgendaLies = ({ agendaFolder }: TaskPlace): string =>
  agendaFolder === null
    ? ''
    : ` It is the top of the repository. The task was written in the folder ${text(agendaFolder)}/, where the agenda lies, so its paths may start from there.`;

export const planningTask = (brief: string, place: TaskPlace, ...more: string[]): string =>
  joinSections(
    brief.trimEnd(),
    more,
    '## Where you work',
    `Read the code in your current folder.${whereAgendaLies(place)} Change nothing, and look at nothing outside it. ${ANSWER}`,
  );

function whereToBuild(place: TaskPlace): string[] {
  const inGit =
    'Do not use `git stash`, which all worktrees share. Do not link to any other checkout, or write in one.';
  return [
    '## Where you work',
    `Your current folder is yours alone.${whereAgendaLies(place)} Build there, touch nothing outside it, and leave your changes there, committed or not. Leave them also if they did not help, since that shows what was tried.`,
    ...(place.wasStopped ? [STOPPED] : []),
    ...(place.isInGit ? [inGit] : []),
  ];
}

export const buildingTask = (brief: string, rules: readonly string[], place: TaskPlace): string =>
  joinSections(brief.trimEnd(), rules, whereToBuild(place), ANSWER);

export const combiningTask = (brief: string, rules: readonly string[], place: TaskPlace): string =>
  joinSections(
    brief.trimEnd(),
    rules,
    whereToBuild(place),
    'Reply with a few sentences on what you brought over.',
  );

/** An answer may be an agent's whole transcript. */
const MAX_QUOTED = 20_000;

/** Under a key of its own, so that it is never read as the new pool. */
export function earlierAnswer(pool: Pool, answer: string): string[] {
  const plans = candidatesOf(pool).map(({ plan }) => plan);
  const earlier = plans.length > 0 ? plans : clip(answer, MAX_QUOTED);
  return ['## What you answered before', yamlBlock([yaml({ answered_before: earlier }).trimEnd()])];
}

export function mendSections(faults: readonly Finding[]): string[] {
  return [
    '## Mend your pool',
    'You have answered this brief once, and not all of that answer can be used. Write your whole pool again, without these faults:',
    bullets(faults.map(({ message }) => text(message))),
  ];
}
