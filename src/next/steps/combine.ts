// Asks one more agent to bring into the result what the works that git could not merge still gain.
import { rmSync } from 'node:fs';
import { isPresent } from '../../base/system/files.js';
import { series } from '../../base/words.js';
import { combiningBrief } from '../../briefs/combining.js';
import { combiningTask, rulesFor } from '../../briefs/tasks.js';
import type { Decision, SavedWork, WorksFile } from '../../formats.js';
import { branchOf, ownBranchOf } from '../../round/files.js';
import { effectOf, medianOf } from '../../round/metric.js';
import { keepOnlyAnswer } from '../answers.js';
import { allocationOf, commitMessageFor, isOpen } from '../building.js';
import { checkWork } from '../checks.js';
import type { Subject } from '../commands.js';
import { contendersOf, whyCheckFailed, whyNothingToKeep } from '../contenders.js';
import { gitOf, type GitRound, type RoundContext, type Step, type Task } from '../context.js';
import { bytesAt, digestOf, updateWorks } from '../files.js';
import { readyWorktree } from '../git/ready.js';
import { saveWork, warnAboutSaved } from '../git/save.js';
import { commitTree } from '../git/trees.js';
import { findWorktree } from '../git/worktrees.js';
import { publishResult } from '../result.js';
import { taskPlaceOf, writePrompt } from '../tasks.js';

type Take = WorksFile['combines'][number];

const NAME = 'combine';
const SUBJECT: Subject = { title: 'the work of the combine step', logName: NAME };

export const combineStep: Step = {
  name: 'combine',
  isNeeded: (round) =>
    isOpen(round) &&
    round.agenda.agenda.combines &&
    round.works.result?.combined === null &&
    conflictingAgents(round).length > 0,

  async run(round) {
    const git = gitOf(round)!;
    const result = round.works.result!;
    const answerFile = round.folder.answer('combine', NAME);
    let take = await currentTake(round, git, result);
    const update = (work: SavedWork | null): Promise<void> => {
      take = { ...take, work };
      return updateWorks(round, { combines: round.works.combines.with(-1, take) });
    };
    if (!isPresent(answerFile)) {
      await update(null);
      return { step: 'combine', tasks: [await openTask(round, git, take)] };
    }

    await keepOnlyAnswer(round, answerFile);
    if (!take.work) {
      const { branch, start } = take;
      const message = commitMessageFor(
        round,
        'the combine step',
        `Combine the works of ${series(conflictingAgents(round), 4)}`,
      );
      const { work } = saveWork(round, {
        agent: NAME,
        branch,
        start,
        path: findWorktree(round, branch),
        message,
      });
      warnAboutSaved(round, work, SUBJECT);
      await update({ ...work, answer: digestOf(bytesAt(answerFile) ?? '') });
    }
    if (take.work!.state === 'changed' && !take.work!.check)
      await update(await checkWork(round, git, take.work!, take.start, SUBJECT));
    await publishResult(round, withCombined(round, git, result, take.work!));
    return null;
  },
};

const conflictingAgents = ({ works }: RoundContext): string[] =>
  (works.result?.fates ?? []).flatMap(({ agent, fate }) => (fate === 'conflicts' ? agent : []));

/** A result that has changed needs a new take. That gets a branch of its own, so that the earlier one's work is not lost. */
async function currentTake(
  round: RoundContext,
  { prefix }: GitRound,
  { commit, tree }: Decision,
): Promise<Take> {
  const { combines } = round.works;
  const last = combines.at(-1);
  if (last?.start_tree === tree) return last;
  for (const path of [round.folder.answer('combine', NAME), round.folder.prompt('combine', NAME)])
    rmSync(path, { force: true });
  const branch = ownBranchOf(prefix, last ? `${NAME}-${combines.length + 1}` : NAME);
  const take = { branch, start: commit!, start_tree: tree!, work: null };
  await updateWorks(round, { combines: [...combines, take] });
  return take;
}

async function openTask(round: RoundContext, git: GitRound, { branch, start }: Take): Promise<Task> {
  const isUnused = !isPresent(round.folder.prompt('combine', NAME));
  const subject = { title: 'the worktree of the combine step', logName: `${NAME}-worktree` };
  const folder = await readyWorktree(round, {
    branch,
    start,
    found: findWorktree(round, branch),
    isUnused,
    subject,
  });

  const { agenda } = allocationOf(round);
  const { kept, runs } = round.works.result!;
  const works = contendersOf(round)
    .filter(({ agent }) => conflictingAgents(round).includes(agent))
    .map(({ agent, text, value, saved }) => ({
      agent,
      text,
      value,
      branch: branchOf(git.prefix, agent),
      commit: saved!.commit!,
    }));
  const brief = combiningBrief(agenda, { kept, works, baseline: medianOf(round.works.baseline!.runs) });
  const text = combiningTask(brief, rulesFor(agenda, medianOf(runs)), taskPlaceOf(round));
  return { role: 'build', agent: null, folder, ...(await writePrompt(round.folder, 'combine', NAME, text)) };
}

function withCombined(
  round: RoundContext,
  { repository }: GitRound,
  result: Decision,
  work: SavedWork,
): Decision {
  const { check } = work;
  const whyNot = whyNothingToKeep(work) ?? whyCheckFailed(check);
  if (whyNot || !check?.tree) return { ...result, combined: whyNot };
  if (effectOf(check.runs, result.runs, allocationOf(round).agenda.metric!) !== 'better')
    return { ...result, combined: 'adds_nothing' };
  const message = repository
    .bytes('show', '--no-patch', '--no-show-signature', '--format=%B', work.commit!)
    .toString()
    .trim();
  const commit = commitTree(repository, check.tree, [result.commit!], message);
  return { ...result, commit, tree: check.tree, runs: check.runs, combined: 'kept' };
}
