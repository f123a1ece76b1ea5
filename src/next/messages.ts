// What can be said about a campaign and its rounds.
import { errors, notes, warnings } from '../base/diagnostics.js';
import { systemError } from '../base/messages.js';
import { capitalised, clip, count, oneLine, quote, quotes, series, shellWord } from '../base/words.js';
import type { Fate, SavedWork, Withheld } from '../formats.js';
import { FATES, withheldList } from '../measure/result-view.js';

type Unusable = Exclude<SavedWork['state'], 'changed' | 'unchanged'>;

const CONSEQUENCES: Readonly<Record<Unusable, string>> = {
  unfinished_merge:
    'has an unfinished merge or rebase, so it counts as not built. Its worktree stays as it is',
  conflict_markers: 'has conflict markers, so it counts as not built. Its worktree stays as it is',
  submodule_changed: 'has changes inside a submodule, so it counts as not built. Its worktree stays as it is',
  does_not_apply:
    "stands on other people's commits, and does not apply to the round's start, so it is not kept. It stays on its branch",
  holds_key:
    'puts one of your keys into a tracked file, so it is not kept. That change is only in its worktree',
  not_found: 'is unknown, since its worktree is gone and its branch holds nothing',
};

export const FINDINGS_RECIPE =
  'For a review or for research, have the task ask each agent for a file of findings, and set "works: add_up". See "Reviews and research" in docs/rounds.md.';

const fromTheTop = (agendaFolder: string | null): string =>
  agendaFolder === null
    ? ''
    : ` Globs and commands go by the top of the repository, and not by ${agendaFolder}/, where the agenda lies.`;

export const aboutRounds = {
  ...notes({
    output_line: (source: string, line: string) => `${source} said: ${line}`,
    allocated: (verdict: string) => verdict,
    round_over: (round: string, summary: string) => `Round ${round} is over. ${summary}`,
    worktree_spared: (line: string) => `Not removed: ${line}`,
    chain_stopped: (place: number, length: number, hasRunDry: boolean) =>
      `The chain stopped after ${place} of ${length} rounds, since ${hasRunDry ? 'two in a row kept nothing' : 'a gate did not pass'}.`,
  }),
  ...warnings({
    uncommitted: (paths: readonly string[], base: string) =>
      `Agents start from commit ${base.slice(0, 7)}, so uncommitted changes will not reach them: ${series(paths, 5)}.`,
    needs_setup: (folders: readonly string[], example: string) =>
      `The agents' worktrees lack ${series(folders, 3)}, which git ignores. Name the command that installs your dependencies in the agenda, as in "commands: { setup: ${example} }".`,
    checkout_changed: (paths: readonly string[]) =>
      `Your checkout has changed since the round began: ${series(paths, 5)}. If an agent worked there, that is missing from its work.`,
    stash_restored: (message: string, command: string) =>
      `Your stash entry ${quote(message)} was gone when the builders had ended, and is back. If you took it yourself, drop it with: ${command}`,
    branch_moved: (branch: string, command: string) =>
      `An agent has committed to your branch ${branch}. To move it back, run: ${command}`,
    files_hidden: (paths: readonly string[]) =>
      `Your ignore rules hide ${series(paths)}, which CI needs to measure this round. Take ${paths.length > 1 ? 'them' : 'it'} out of those rules.`,
    last_result_missing: (round: string) =>
      `This round starts from the current commit, which lacks the result of round ${round}.`,
    test_fails_at_start: (fault: string) =>
      `The test ${fault} on the round's start. Only a work that makes it pass can be kept.`,
    left_out: (work: string, paths: readonly Withheld[]) => `Left out of ${work}: ${withheldList(paths)}.`,
    work_not_usable: (work: string, state: Unusable) => `${capitalised(work)} ${CONSEQUENCES[state]}.`,
    check_failed: (command: string, work: string, fault: string) => `On ${work}, ${command} ${fault}.`,
    flaky_test: (work: string) =>
      `On ${work}, the test failed and then passed, so it is flaky. The pass counts.`,
    run_failed: (why: string) => `This run of an agent gave no answer: ${clip(why, 300)}`,
    judge_asked_again: (why: string) =>
      `The judge's answer cannot be taken, so it is asked once more: ${why}.`,
    judge_gave_nothing: (why: string) => `The judge gave no answer: ${why}.`,
  }),
  ...errors({
    no_agenda: () =>
      'There is no agenda here. Write one with cohort init, or name it, as in cohort next path/agenda.yaml.',
    needs_agents: () =>
      'A round needs the agenda to name its agents. Add a line such as "agents: [ada, bo, cy]".',
    unfit_agent: (agent: string) =>
      `${quote(agent)} cannot be the name of an agent's files and folder. Give that agent another name.`,
    unfit_folder: () =>
      'The path of this folder holds a control character such as a tab, so no list of tasks could name it. Rename it.',
    no_commit: () => 'This repository has no commit for the agents to start from. Commit your files first.',
    git_too_old: (version: string, oldest: string) =>
      `A round needs git ${oldest} or later, and this is git ${version}. Upgrade git.`,
    commands_need_git: () =>
      'The "commands" run in checkouts of your repository, and this folder is in none. Run git init and commit your files, or drop "commands".',
    split_needs_git: () =>
      '"split" shares out the files of a commit, and this folder is in no repository. Run git init and commit your files, or drop "split".',
    too_few_files: (files: number, agents: number, agendaFolder: string | null) =>
      `"split" matches ${count(files, 'file')} of the round's start, which is too few for ${count(agents, 'agent')}. Generated, lock, binary and empty files do not count. Name more files, or fewer agents.${fromTheTop(agendaFolder)}`,
    base_not_here: (base: string) =>
      `This round began at commit ${base.slice(0, 7)}, which is not here. Run it in a clone that has that commit.`,
    round_of_release_4: () =>
      "Release 0.4 began this round, and this release cannot carry it on. Nothing was changed. Finish it with cohort 0.5, or give it up: commit the agents' work in their worktrees, and move this folder out of rounds/.",
    no_saved_works: () => 'This round has no works.json, so cohort holds no work of it to choose from.',
    no_worktree_folder: (code: string) =>
      `Cannot make the agents' worktrees here: ${systemError(code)}. Set COHORT_WORKTREES to a folder outside the checkout that you can write.`,
    unreadable_worktree: (path: string | null) =>
      path === null
        ? 'This worktree is gone, so its work cannot be read. If it was moved, run git worktree repair with its new path. If it was deleted, run git worktree prune.'
        : `This worktree is not linked to this repository, so its work cannot be read. To link it, run: git worktree repair ${shellWord(path)}`,
    branch_in_use: (branch: string) =>
      `The branch ${branch} is checked out here, so its agent's work cannot be saved on it. Switch to another branch.`,
    command_failed: (command: string, subject: string, fault: string, agendaFolder: string | null) =>
      `On ${subject}, ${command} ${fault}. It runs in a new checkout, which has only what is committed.${fromTheTop(agendaFolder)} The next call tries again.`,
    setup_left_processes: () =>
      'The set-up left a process running, and cohort has ended it, since one server would answer for every work. Start the server inside the test or the benchmark.',
    protects_nothing: (globs: readonly string[], agendaFolder: string | null) =>
      `${quotes(globs)} in "protect" ${globs.length > 1 ? 'match' : 'matches'} no file of the round's start or of your checkout. Mend the spelling, or drop it.${fromTheTop(agendaFolder)}`,
    python_points_at_worktree: (python: string, path: string, checkout: string) =>
      `Your own Python now imports from ${path}, which is one of cohort's worktrees. Have the set-up make an environment of its own, as "uv sync" or "python -m venv .venv" do, and not install into yours. To point yours back, run: ${[python, '-m', 'pip', 'install', '-e', checkout].map(shellWord).join(' ')}`,
    no_judge_folder: () =>
      'A judge needs a folder of your own outside the repository. Set TMPDIR to such a folder.',
    tasks_open: (round: string, answers: readonly string[]) =>
      `Round ${round} still has ${count(answers.length, 'open task')}. To give a task up, leave an empty file as its answer: touch ${answers.map(shellWord).join(' ')}`,
    nobody_planned: () =>
      'No planner gave a usable pool. Their tasks stay open, so mend the cause and run the same command again.',
    nobody_built: () =>
      `No builder left a usable report or a change. Their tasks stay open, so mend the cause and run the same command again. ${FINDINGS_RECIPE}`,
    service_failed: (words: string) =>
      `The model's service failed, so no more tasks were started. The same command goes on from here, and asks nobody who has answered. The service said: ${clip(oneLine(words), 600)}`,
    over_budget: (cost: string, limit: string) =>
      `The tasks have cost ${cost}, and --max-cost is ${limit}, so no more were started. Run the same command with a higher limit to go on.`,
    budget_not_countable: () =>
      "--max-cost cannot be kept, since the planners' answers gave no cost in dollars. No builder was started. Run the same command without it to go on.",
    rounds_need_benchmark: () =>
      '--rounds builds each round on the result of the last, so a round must keep something without your choice. Add "benchmark" under "commands", or "works: add_up".',
    arguments_need_preset: (presets: readonly string[]) =>
      `Arguments after -- go to a preset: ${series(presets, 9, 'or')}. For a command of your own, put them into --with.`,
    choice_too_early: () => 'There is nothing to choose from until every builder has answered.',
    choice_too_late: (round: string) =>
      `Your branch already holds the result of round ${round}, so that cannot be chosen anew.`,
    works_not_here: () => "This round's works were saved in another clone. Choose there.",
    nothing_to_choose: (agent: string, why: Fate) => `The work of ${agent} cannot be chosen: ${FATES[why]}.`,
    choice_conflicts: (agent: string, others: readonly string[], paths: readonly string[]) =>
      `The work of ${agent} conflicts with that of ${series(others)}, in ${series(paths, 4)}. Nothing was changed. Choose fewer works.`,
  }),
};
