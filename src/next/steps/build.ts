// Asks each agent that got a candidate to build it. Once it has answered, its work is saved, and later edits do not count.
import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { isPresent } from '../../base/system/files.js';
import { createBriefWriter } from '../../briefs/brief.js';
import { scoringSections } from '../../briefs/scoring.js';
import { buildingTask } from '../../briefs/tasks.js';
import { branchOf } from '../../round/files.js';
import { readReports } from '../../round/read/reports.js';
import { workOfAgent } from '../checks/checks.js';
import { isInGit, type GitRound, type RoundContext, type Step } from '../context.js';
import { warnIfCheckoutChanged } from '../git/checkout.js';
import { saveWork, warnAboutSaved } from '../git/save.js';
import { checkUsersRefs, noteUsersRefs } from '../git/users-refs.js';
import { worktreesOf } from '../git/worktrees.js';
import { reopenIfNothingWasBuilt } from '../prompts/reopen.js';
import { openTasks, scoringOf, taskPlaceOf } from '../prompts/tasks.js';
import { commitMessageFor } from '../result/branch.js';
import { allocationOf, buildersOf } from '../state/allocation.js';
import { timesAsked } from '../state/costs.js';
import { bytesAt, digestOf, writeMasked } from '../state/files.js';
import { answerOf } from '../state/pools.js';
import { storeWork } from '../state/works.js';

export const buildStep: Step = {
  name: 'build',
  isNeeded: () => true,

  async run(round) {
    const { folder } = round;
    const builders = buildersOf(round);
    for (const { agent } of round.works.works)
      if (!isPresent(folder.answer('build', agent))) await dropWork(round, agent);

    const isFirstCall = !isPresent(dirname(folder.prompt('build', '')));
    const from = allocationOf(round);
    const waiting = await openTasks(round, 'build', builders, () => {
      const orderFor = createBriefWriter({ from });
      const rules = scoringSections(from.agenda, scoringOf(round), 'build');
      return (agent) =>
        buildingTask(orderFor(agent), rules, {
          ...taskPlaceOf(round),
          wasStopped: timesAsked(round, { step: 'build', name: agent }) > 0,
        });
    });

    // A builder that answered during this call is still listed as a task, and the next call saves its work.
    const answered = builders.filter((agent) => !waiting?.tasks.some((task) => task.agent === agent));
    if (isInGit(round)) {
      await (waiting ? noteUsersRefs(round, 'build') : checkUsersRefs(round, 'build'));
      await saveWorks(round, answered);
    }
    if (!waiting) await reopenIfNothingWasBuilt(round);
    return waiting && { ...waiting, ...(isFirstCall && { allocation: from.allocation }) };
  },
};

/** The agent's branch and worktree keep what it built. */
async function dropWork(round: RoundContext, agent: string): Promise<void> {
  rmSync(round.folder.patch(agent), { force: true });
  await storeWork(round, agent, null);
}

async function saveWorks(round: GitRound, agents: readonly string[]): Promise<void> {
  const { folder, git } = round;
  const worktrees = worktreesOf(git.repository);
  const savedAnswers = new Map(round.works.works.map(({ agent, answer }) => [agent, answer]));
  let hasSaved = false;
  for (const agent of agents) {
    const answer = digestOf(bytesAt(folder.answer('build', agent)) ?? '');
    const branch = branchOf(git.prefix, agent);
    // An answer that was replaced between two calls tells of another work. Without the worktree, the saved
    // one is all there is.
    const saved = savedAnswers.get(agent);
    if (saved === answer || (saved !== undefined && worktrees.pathOf(branch) === null)) continue;

    round.reporter.showStatus(`Saving the work of ${agent}`);
    const message = commitMessageFor(round, agent, titleReportedBy(round, agent));
    const { work, patch } = saveWork(round, { agent, branch, start: git.base, worktrees, message });
    if (patch) await writeMasked(round, folder.patch(agent), patch);
    await storeWork(round, agent, { ...work, answer });
    warnAboutSaved(round, work, workOfAgent(agent));
    hasSaved = true;
  }
  round.reporter.showStatus('');
  if (hasSaved) warnIfCheckoutChanged(round);
}

function titleReportedBy(round: RoundContext, agent: string): string {
  const [report] = readReports(
    [answerOf(agent, round.folder.answer('build', agent))],
    allocationOf(round).agenda,
    null,
  ).reports;
  return report && 'text' in report ? report.text : '';
}
