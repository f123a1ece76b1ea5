// What can be said about a campaign's folder.
import { errors, warnings } from '../base/diagnostics.js';
import { count, quote, series, shellWord } from '../base/words.js';

export const aboutRounds = {
  ...warnings({
    uncommitted: (paths: readonly string[], base: string) =>
      `Agents start from commit ${base.slice(0, 7)}, so uncommitted changes will not reach them: ${series(paths, 5)}.`,
    judge_asked_again: (why: string) =>
      `The judge's answer cannot be taken, so it is asked once more: ${why}.`,
    judge_gave_nothing: (why: string) => `The judge gave no answer: ${why}.`,
    work_not_found: (agent: string) =>
      `Neither the worktree nor the branch of ${quote(agent)} is here, so its patch is unknown.`,
  }),
  ...errors({
    no_agenda: () =>
      'There is no agenda here. Write one with cohort init, or name it, as in cohort next path/agenda.yaml.',
    needs_agents: () =>
      'cohort next needs the agenda to name its agents. Add a line such as "agents: [ada, bo, cy]".',
    unfit_agent: (agent: string) =>
      `${quote(agent)} cannot be the name of an agent's files and folder. Give that agent another name.`,
    unfit_folder: () =>
      'The path of this folder holds a tab or a line break, so no list of tasks could name it. Rename it.',
    no_commit: () => 'This repository has no commit for the agents to start from. Commit your files first.',
    base_not_here: (base: string) =>
      `This round began at commit ${base.slice(0, 7)}, which is not here. Run it in a clone that has that commit.`,
    damaged_start: () => 'This file does not say how the round began. Restore it from git.',
    no_judge_folder: () =>
      'A judge needs a folder of your own outside the repository. Set TMPDIR to such a folder.',
    tasks_open: (round: string, answers: readonly string[]) =>
      `Round ${round} still has ${count(answers.length, 'open task')}. To give a task up, leave an empty file as its answer: touch ${answers.map(shellWord).join(' ')}`,
  }),
};
