// Asks one more agent to bring into the result the works that could not simply be merged.
import { rmSync } from 'node:fs';
import { isPresent } from '../../base/system/files.js';
import { series } from '../../base/words.js';
import { combiningBrief } from '../../briefs/combining.js';
import { scoringSections } from '../../briefs/scoring.js';
import { combiningTask } from '../../briefs/tasks.js';
import type { Decision, SavedWork, WorksFile } from '../../formats.js';
import { branchOf, ownBranchOf, ownRefOf } from '../../round/files.js';
import { medianOf } from '../../round/metric.js';
import { checkWork, isUnchecked, resultAsRival } from '../checks/checks.js';
import type { Subject } from '../checks/commands.js';
import { withoutProtected } from '../checks/protection.js';
import { gitStep, type GitRound, type Task } from '../context.js';
import { readyWorktree } from '../git/ready.js';
import { saveWork, warnAboutSaved } from '../git/save.js';
import { noteUsersRefs } from '../git/users-refs.js';
import { worktreesOf } from '../git/worktrees.js';
import { takeAnswer } from '../prompts/answers.js';
import { scoringOf, taskPlaceOf, writePrompt } from '../prompts/tasks.js';
import { commitMessageFor, publishResult } from '../result/branch.js';
import { agentsToCombine, withCombined } from '../result/combined.js';
import { contendersOf } from '../result/contenders.js';
import { allocationOf } from '../state/allocation.js';
import { timesAsked } from '../state/costs.js';
import { bytesAt, digestOf } from '../state/files.js';
import { updateWorks } from '../state/works.js';

type CombineAttempt = WorksFile['combines'][number];

const NAME = 'combine';
const SUBJECT: Subject = { title: 'the work of the combine step', logName: NAME };

export const combineStep = gitStep({
  name: 'combine',
  isNeeded: (round) =>
    round.agenda.combines && round.works.result?.combined === null && agentsToCombine(round).length > 0,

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
      await noteUsersRefs(round, 'combine');
      return { step: 'combine', tasks: [await openTask(round, attempt)] };
    }

    await takeAnswer(round, { step: 'combine', name: NAME });
    if (!attempt.work) {
      const { branch, start } = attempt;
      const message = commitMessageFor(
        round,
        'the combine step',
        `Combine the works of ${series(agentsToCombine(round), 4)}`,
      );
      const { work } = saveWork(round, {
        agent: NAME,
        branch,
        start,
        worktrees: worktreesOf(round.git.repository),
        mayMerge: `${round.git.prefix}/*`,
        message,
      });
      warnAboutSaved(round, work, SUBJECT);
      await update({ ...work, answer: digestOf(bytesAt(answerFile) ?? '') });
    }
    if (attempt.work!.state === 'changed' && !attempt.work!.check)
      await update(withoutProtected(round, attempt.work!, attempt.start, SUBJECT));
    if (isUnchecked(round, attempt.work!))
      await update(await checkWork(round, attempt.work!, SUBJECT, resultAsRival(attempt.start_tree)));
    await publishResult(round, await withCombined(round, result, attempt.work!));
    return null;
  },
});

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
  const { kept, runs, fates } = round.works.result!;
  const agents = agentsToCombine(round);
  const works = contendersOf(round)
    .filter(({ agent }) => agents.includes(agent))
    .map(({ agent, text, value }) => ({
      agent,
      text,
      value,
      ref: ownRefOf(branchOf(round.git.prefix, agent)),
      hasConflicts: fates.some((one) => one.agent === agent && one.fate === 'conflicts'),
    }));
  const brief = combiningBrief(agenda, { kept, works, baseline: medianOf(round.works.baseline?.runs ?? []) });
  const wasStopped = timesAsked(round, { step: 'combine', name: NAME }) >= round.works.combines.length;
  const text = combiningTask(
    brief,
    scoringSections(agenda, { ...scoringOf(round), baseline: medianOf(runs) }, 'build'),
    { ...taskPlaceOf(round), wasStopped },
  );
  return { role: 'build', agent: null, folder, ...(await writePrompt(round, 'combine', NAME, text)) };
}
