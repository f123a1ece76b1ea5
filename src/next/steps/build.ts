// Asks each agent that got a candidate to build it. Once it has answered, its work is saved, and later edits do not count.
import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { byText } from '../../base/order.js';
import { isPresent } from '../../base/system/files.js';
import { createBriefWriter } from '../../briefs/brief.js';
import { buildingTask, rulesFor } from '../../briefs/tasks.js';
import { branchOf } from '../../round/files.js';
import { readReports } from '../../round/read/reports.js';
import {
  allocationOf,
  buildersOf,
  commitMessageFor,
  isOpen,
  storedMeasurement,
  workOfAgent,
} from '../building.js';
import { gitOf, type GitRound, type RoundContext, type Step } from '../context.js';
import { bytesAt, digestOf, updateWorks, writeIfChanged } from '../files.js';
import { warnIfCheckoutChanged } from '../git/checkout.js';
import { saveWork, warnAboutSaved } from '../git/save.js';
import { findAgentWorktree } from '../git/worktrees.js';
import { answerOf } from '../planning.js';
import { openTasks, taskPlaceOf } from '../tasks.js';

export const buildStep: Step = {
  name: 'build',
  isNeeded: (round) => isOpen(round) || isLeftUnsaved(round),

  async run(round) {
    const { folder } = round;
    const git = gitOf(round);
    const builders = buildersOf(round);
    const isAnswered = (agent: string): boolean => isPresent(folder.answer('build', agent));
    for (const { agent } of round.works.works)
      if (isOpen(round) && !isAnswered(agent)) await dropWork(round, agent);

    const isFirstCall = !isPresent(dirname(folder.prompt('build', '')));
    const from = allocationOf(round);
    const orderFor = createBriefWriter({ from });
    const rules = rulesFor(from.agenda, round.works.trial?.runs[0] ?? round.start.baseline);
    const asked = isOpen(round) ? builders : builders.filter(isAnswered);
    const waiting = await openTasks(round, 'build', asked, (agent) =>
      buildingTask(orderFor(agent), rules, taskPlaceOf(round)),
    );

    // A builder that answered during this call is still listed as a task, and the next call saves its work.
    const answered = asked.filter((agent) => !waiting?.tasks.some((task) => task.agent === agent));
    if (git) await saveWorks(round, git, answered);
    else if (waiting) await updateWorks(round, { result: null });
    return waiting && { ...waiting, ...(isFirstCall && { allocation: from.allocation }) };
  },
};

/** Release 0.4 left a finished round's works in their worktrees, for the user to commit. */
function isLeftUnsaved(round: RoundContext): boolean {
  const git = gitOf(round);
  if (!git || round.works.result || storedMeasurement(round)?.result) return false;
  return buildersOf(round).some((agent) => findAgentWorktree(round, git, agent) !== null);
}

/** The agent's branch and worktree keep what it built. */
async function dropWork(round: RoundContext, agent: string): Promise<void> {
  rmSync(round.folder.patch(agent), { force: true });
  await updateWorks(round, {
    works: round.works.works.filter((work) => work.agent !== agent),
    merges: [],
    result: null,
  });
}

async function saveWorks(round: RoundContext, git: GitRound, agents: readonly string[]): Promise<void> {
  const { folder } = round;
  const earlier = new Map(round.works.works.map((work) => [work.agent, work]));
  let hasSaved = false;
  for (const agent of agents) {
    const answer = digestOf(bytesAt(folder.answer('build', agent)) ?? '');
    const path = findAgentWorktree(round, git, agent);
    // An answer that was replaced between two calls tells of another work. Without the worktree, the saved
    // one is all there is.
    if (earlier.has(agent) && (earlier.get(agent)!.answer === answer || path === null)) continue;

    round.reporter.showStatus(`Saving the work of ${agent}`);
    const message = commitMessageFor(round, agent, titleReportedBy(round, agent));
    const { work, patch } = saveWork(round, {
      agent,
      branch: branchOf(git.prefix, agent),
      start: git.base,
      path,
      message,
    });
    if (patch) await writeIfChanged(folder.patch(agent), patch);
    const others = round.works.works.filter((other) => other.agent !== agent);
    await updateWorks(round, {
      works: [...others, { ...work, answer }].sort((a, b) => byText(a.agent, b.agent)),
      result: null,
    });
    warnAboutSaved(round, work, workOfAgent(agent));
    hasSaved = true;
  }
  round.reporter.showStatus('');
  if (hasSaved && isOpen(round)) warnIfCheckoutChanged(round, git);
}

function titleReportedBy(round: RoundContext, agent: string): string {
  const [report] = readReports(
    [answerOf(agent, round.folder.answer('build', agent))],
    allocationOf(round).agenda,
    null,
  ).reports;
  return report && 'text' in report ? report.text : '';
}
