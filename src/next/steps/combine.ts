// Asks one more agent to bring into the result what the works that git could not merge still gain.
import { rmSync } from 'node:fs';
import { isPresent } from '../../base/system/files.js';
import { series } from '../../base/words.js';
import { combiningBrief } from '../../briefs/combining.js';
import { scoringSections } from '../../briefs/scoring.js';
import { combiningTask } from '../../briefs/tasks.js';
import type { Decision, SavedWork, WorksFile } from '../../formats.js';
import { branchOf, ownBranchOf } from '../../round/files.js';
import { effectOf, medianOf } from '../../round/metric.js';
import { checkWork } from '../checks/checks.js';
import type { Subject } from '../checks/commands.js';
import { gitStep, type GitRound, type RoundContext, type Task } from '../context.js';
import { readyWorktree } from '../git/ready.js';
import { saveWork, warnAboutSaved } from '../git/save.js';
import { commitTree } from '../git/trees.js';
import { worktreesOf } from '../git/worktrees.js';
import { takeAnswer } from '../prompts/answers.js';
import { scoringOf, taskPlaceOf, writePrompt } from '../prompts/tasks.js';
import { commitMessageFor, publishResult } from '../result/branch.js';
import { contendersOf, whyCheckFailed, whyNothingToKeep } from '../result/contenders.js';
import { allocationOf } from '../state/allocation.js';
import { bytesAt, digestOf } from '../state/files.js';
import { updateWorks } from '../state/works.js';

type CombineAttempt = WorksFile['combines'][number];

const NAME = 'combine';
const SUBJECT: Subject = { title: 'the work of the combine step', logName: NAME };

export const combineStep = gitStep({
  name: 'combine',
  isNeeded: (round) =>
    round.agenda.combines && round.works.result?.combined === null && conflictingAgents(round).length > 0,

  async run(round) {
    const result = round.works.result!;
    const answerFile = round.folder.answer('combine', NAME);
    let attempt = await currentAttempt(round, result);
    const update = (work: SavedWork | null): Promise<void> => {
      attempt = { ...attempt, work };
      return updateWorks(round, { combines: round.works.combines.with(-1, attempt) });
    };
    if (!isPresent(answerFile)) {
      await update(null);
      return { step: 'combine', tasks: [await openTask(round, attempt)] };
    }

    await takeAnswer(round, answerFile);
    if (!attempt.work) {
      const { branch, start } = attempt;
      const message = commitMessageFor(
        round,
        'the combine step',
        `Combine the works of ${series(conflictingAgents(round), 4)}`,
      );
      const { work } = saveWork(round, {
        agent: NAME,
        branch,
        start,
        worktrees: worktreesOf(round.git.repository),
        message,
      });
      warnAboutSaved(round, work, SUBJECT);
      await update({ ...work, answer: digestOf(bytesAt(answerFile) ?? '') });
    }
    if (attempt.work!.state === 'changed' && !attempt.work!.check)
      await update(await checkWork(round, attempt.work!, attempt.start, SUBJECT));
    await publishResult(round, withCombined(round, result, attempt.work!));
    return null;
  },
});

const conflictingAgents = ({ works }: RoundContext): string[] =>
  (works.result?.fates ?? []).flatMap(({ agent, fate }) => (fate === 'conflicts' ? agent : []));

/** A result that has changed needs a new attempt. That gets a branch of its own, so that the earlier one's work is not lost. */
async function currentAttempt(round: GitRound, { commit, tree }: Decision): Promise<CombineAttempt> {
  const { combines } = round.works;
  const last = combines.at(-1);
  if (last?.start_tree === tree) return last;
  for (const path of [round.folder.answer('combine', NAME), round.folder.prompt('combine', NAME)])
    rmSync(path, { force: true });
  const branch = ownBranchOf(round.git.prefix, last ? `${NAME}-${combines.length + 1}` : NAME);
  const attempt = { branch, start: commit!, start_tree: tree!, work: null };
  await updateWorks(round, { combines: [...combines, attempt] });
  return attempt;
}

async function openTask(round: GitRound, { branch, start }: CombineAttempt): Promise<Task> {
  const isUnused = !isPresent(round.folder.prompt('combine', NAME));
  const subject = { title: 'the worktree of the combine step', logName: `${NAME}-worktree` };
  const folder = await readyWorktree(round, {
    branch,
    start,
    found: worktreesOf(round.git.repository).pathOf(branch),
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
      branch: branchOf(round.git.prefix, agent),
      commit: saved!.commit!,
    }));
  const brief = combiningBrief(agenda, { kept, works, baseline: medianOf(round.works.baseline!.runs) });
  const text = combiningTask(
    brief,
    scoringSections(agenda, { ...scoringOf(round), baseline: medianOf(runs) }, 'build'),
    taskPlaceOf(round),
  );
  return { role: 'build', agent: null, folder, ...(await writePrompt(round.folder, 'combine', NAME, text)) };
}

function withCombined(round: GitRound, result: Decision, work: SavedWork): Decision {
  const { repository } = round.git;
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
