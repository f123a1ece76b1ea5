// What can be said about a run as a whole.
import { systemError } from './about-files.js';
import { count, didYouMean, figure, index, quote, series, shellWord, type Sentences } from './words.js';

const NO_CHANGES = {
  absent: 'There is no worktree or diff',
  no_branch: 'There is no branch',
  no_repository: 'This folder is not a git worktree of its own',
};

/** Why a diff cannot be counted in full. */
export const diffFaults = {
  noFile: () => 'it names no file',
  stray: (line: number) => `line ${line} is in no hunk`,
  shortHunk: (line: number) => `a hunk does not have the lines that its header says, at line ${line}`,
  noHunk: (path: string) => `it names ${quote(path)}, and gives none of its lines`,
  notCounted: (line: number, text: string) =>
    `line ${line}, ${quote(text, 40)}, stands for changes that it does not give`,
  submodule: (path: string) => `the changes inside the submodule ${quote(path)} are not at hand`,
} satisfies Sentences;

/** Why HiGHS, which large cohorts need, could not be run. */
export const solverFaults = {
  memory: () =>
    'the solver for large cohorts could not reserve its memory, as under ulimit -v. Lift that limit, or set NODE_OPTIONS=--disable-wasm-trap-handler',
  missing: () =>
    'the solver for large cohorts could not be found. In a bundled application, mark "cohort-allocator" as external',
} satisfies Sentences;

export const notes = {
  nobody_replans: () => 'No agent needs to replan, so no brief was written.',
  shared_commits: (commits: number, agents: readonly string[]) =>
    `Left out ${count(commits, 'commit')} that two or more of ${series(agents, 4)} share, as nobody's own work. The base may lag behind.`,
  span_outlier: (agent: string, id: string, quality: number, span: number) =>
    `The quality ${figure(quality)} of ${agent}'s candidate ${quote(id)} is far from the rest, and makes the span ${figure(span)}, which sets the default max_loss and diversity_bonus. Declare quality.scale in the agenda.`,
  sweep_thinned: (last: number, shown: number) =>
    `The cap binds up to ${last}, so only ${shown} caps were tried. Try another with allocate --cap.`,
  judge_spans_entries: (names: readonly string[]) =>
    `The judge took ${series(names.map((name) => quote(name)))} for one idea. They stay apart, and any new texts of it go under the first.`,
  asking_judge: (asked: number, open: number) =>
    `Asking the judge about ${asked} of ${count(open, 'open text')}.`,
  answer_taken: (added: number, open: number) =>
    `Added ${count(added, 'text')}. ${open === 0 ? 'All is settled.' : `${open} more to go: run --ask again.`}`,
  waiting_for_lock: (seconds: number) =>
    `Waiting up to ${seconds} s for the run that holds this lock. If none is running, delete it.`,
  kept_other_round: (kept: string, round: string) =>
    `The kept file is of round ${quote(kept)}, so round ${quote(round)} starts afresh.`,
  partial_history: (listed: number, closed: number) =>
    `The kept file lists only ${listed} of its ${closed} closed ideas, so the others close nothing in this run. Give --history to apply them all.`,
  twins_skipped: (texts: number, limit: number) =>
    `Twins were not looked for: there are ${texts} texts, and the limit is ${limit}.`,
} satisfies Sentences;

export const warnings = {
  unfit_name: (agent: string) =>
    `${quote(agent)} cannot be part of a file's name, so its brief is not written. Print it with --agent.`,
  too_many_texts: (texts: number, limit: number) =>
    `There are ${texts} texts, and the limit is ${limit}, so every idea is unknown.`,
  judge_failed: (why: string) => `The judge failed, and words decided what was still open: ${why}.`,
  too_few_seats: (where: string, seats: number, agents: number) =>
    `The caps on ${where} leave ${count(seats, 'seat')} for ${agents} agents, so they cannot all be met. Raise a cap or list more categories.`,
  plan_concentrated: (axis: string, hhi: number, limit: number) =>
    `The plan is already concentrated on ${quote(axis)}: HHI ${index(hhi, 3)} is over the limit of ${index(limit, 3)}. Ask for more varied pools, or tighten the caps.`,
  solver_failed: (detail: string) => `The solver failed, so every agent keeps its own choice: ${detail}.`,
  verification_failed: (detail: string) =>
    `The solver's answer failed its check, so every agent keeps its own choice: ${detail}.`,
  other_round: (given: string, planned: string) =>
    `This run is of round ${quote(given)}, but the plan is of round ${quote(planned)}. Check that it is the right plan.`,
  kept_file_not_written: (kept: string, written: string) =>
    `This run writes ${quote(written)}, so the next one that keeps ${quote(kept)} will not see its seats. Add -o ${shellWord(kept)}.`,
  pinned_flaw: (agent: string, id: string, flaw: string) =>
    `${quote(agent)} is pinned to ${quote(id)}, though ${flaw}.`,
  not_proven: (why: string) => `This is the best allocation found, and is not proven optimal: ${why}.`,
  no_match: () => 'No file matches the pattern for reports.',
  nothing_to_check: (what: string) => `There is no ${what} here. Write it as JSON or YAML.`,
  too_many_missing: (missing: number, idle: number, limit: number) =>
    `The gate on missing reports failed: ${missing} missing${idle > 0 ? ` and ${idle} with nothing built` : ''}, and max_missing is ${limit}.`,
  no_changes: (agent: string, why: keyof typeof NO_CHANGES) =>
    `${NO_CHANGES[why]} for ${quote(agent)}, so its labels from changes are unknown.`,
  nothing_beyond_base: (agents: readonly string[], base: string) =>
    `${series(
      agents.map((agent) => quote(agent)),
      5,
    )} ${agents.length > 1 ? 'have' : 'has'} no work that ${quote(base)} lacks. If it is already merged, give --base the commit at which the round began.`,
  unrelated_branches: (branches: readonly string[], base: string) =>
    `Left out ${series(branches, 5)}, with no history in common with ${quote(base)}. In a shallow clone, fetch more of it.`,
  mostly_unmatched: (agent: string, axis: string, most: number, total: number, rest: readonly string[]) =>
    `The label of ${quote(agent)} on ${quote(axis)} is unknown: no category has more than ${most} of its ${total} changed lines. The rest went to ${series(rest, 4)}. Add those to "paths", or to "changes.ignore".`,
  bad_diff: (detail: string) =>
    `These changes cannot be counted in full, so no label is read from it: ${detail}.`,
  git_failed: (detail: string) =>
    `git could not list these changes, so nothing is read from them: ${detail}.`,
  partial_clone: () =>
    'The changed files are missing from this partial clone, and cohort fetches nothing. Clone it without --filter, or with git 2.36 or later run: git fetch --refetch --no-filter',
  old_git: (setting: string) =>
    `These changes are not read: git before 2.31 cannot be told to turn off ${quote(setting)}, and would run that filter. Upgrade git, or rename the filter.`,
  repeated_round: (round: string) =>
    `More than one measurement is of round ${quote(round)}. Only the last one counts.`,
  output_is_data: (format: string) =>
    `-o writes JSON, whatever the file is called. For ${format}, use --format ${format} and redirect the output.`,
  summary_not_written: (code: string) => `Could not append to GITHUB_STEP_SUMMARY: ${systemError(code)}.`,
} satisfies Sentences;

export const errors = {
  needs_metric: () =>
    '--baseline needs a metric in the agenda, as in metric: { key: p95_ms, better: lower }. An allocation keeps the agenda that it was made with.',
  needs_metric_column: () => '--field metric=COLUMN and --better lower (or higher) go together. Give both.',
  no_pools: () => 'There is no pool file here. A pool ends in .json, .jsonl, .yaml, .yml or .md.',
  no_measurements: () => 'There is no measurement here. Write one with cohort measure -o FILE.',
  cannot_write: (code: string) => `Cannot write this file: ${systemError(code)}. Nothing was changed.`,
  output_is_input: () =>
    'This file is an input of the run, and will not be overwritten. Name another with -o.',
  two_outputs: (format: string) => `-o - and --format ${format} both want standard output. Drop one.`,
  already_exists: () =>
    'This already exists, and init overwrites nothing. Name a new folder, as in cohort init round-1.',
  no_such_agent: (agent: string, meant: string | null, agents: readonly string[]) =>
    `There is no agent ${quote(agent)} in the cohort.${didYouMean(meant) || ` It has ${series(agents)}.`}`,
  needs_roster: () => 'To write a brief for each agent, list "agents" in the agenda, or give --agents.',
  one_brief_each: () =>
    "Each agent has a brief of its own. Put {agent} in the name, as in -o 'briefs/{agent}.md', or add --agent.",
  needs_agent: (agents: readonly string[]) =>
    `A brief from an allocation is for one agent. Add -o 'briefs/{agent}.md' to write them all, or --agent with one of ${series(agents, 12, 'or')}.`,
  edited_assignment: (agent: string, candidate: string | null) =>
    `The allocation gives ${quote(agent)} ${candidate === null ? 'no candidate' : `the candidate ${quote(candidate)}`}, but its "plan" is another, so there is no work order. To overrule an assignment, allocate again with --pin AGENT=CANDIDATE.`,
  no_such_candidate: (agent: string, id: string, meant: string | null, ids: readonly string[]) =>
    `${quote(agent)} has no candidate ${quote(id)}.${didYouMean(meant)} ${ids.length > 0 ? `It has ${series(ids)}.` : 'It has no pool that could be read.'}`,
  pins_disagree: (agent: string, id: string) =>
    `${quote(agent)} is pinned to ${quote(id)}, against another --pin or --forbid. Drop one.`,
  steers_kept: (agent: string) => `${quote(agent)} keeps its assignment. To steer it, add it to --only.`,
  keep_needs_only: () => '--keep and --only go together, as in --keep allocation.json --only ada,bo.',
  still_locked: (seconds: number) =>
    `Another run has held this lock for over ${seconds} s. If none is running, delete it.`,
  needs_ideas: (flag: string) => `${flag} needs --ideas FILE, which keeps the answers.`,
  bad_answer: (why: string) => `This answer is not taken, and nothing was changed: ${why}.`,
  one_stdin: () => 'Standard input holds one file, so - may be given once.',
  unknown_option: (name: string, meant: string | null, names: readonly string[]) =>
    `There is no option ${quote(name)}.${didYouMean(meant) || ` The options are ${series(names, 30)}.`}`,
  needs_allocation: (flag: string) => `${flag} needs an allocation. Make one with cohort allocate.`,
  format_not_offered: (format: string, what: string, formats: readonly string[]) =>
    `--format ${format} cannot show ${what}. Use ${series(formats, 9, 'or')}.`,
  agenda_not_used: (format: string) =>
    `--agenda shapes the pool and report schemas only, and not that of ${quote(format)}.`,
  cannot_print: (code: string) => `Cannot write to standard output: ${systemError(code)}.`,
  needs_pattern: (flag: string, example: string) => `${flag} needs {agent} in its pattern, as in ${example}.`,
  needs_reports: () =>
    'Name the reports, as in cohort measure allocation.json reports, or give --changes or --branches.',
  needs_repository: () =>
    'Branches and commits are those of the repository that cohort runs in, and this folder is in none.',
  no_branches: (pattern: string) =>
    `No local or remote-tracking branch matches ${quote(pattern)}. In CI, fetch them first.`,
  no_common_head: (base: string) =>
    `${quote(base)} would be this clone's own commit, and another for each agent. Name the commit at which the round began.`,
  needs_paths: () =>
    '--changes needs an axis with "paths" or "from: text", and the agenda has none. Add one, as in paths: {model: ["src/model/**"]}.',
  needs_base: () =>
    'Reading a worktree or a branch needs --base, the commit at which the round began, as in --base main.',
  needs_changes: () => '--base goes with --changes or --branches.',
  no_git: () => 'git is not on the PATH. Install it, or give --changes unified diffs.',
  no_such_base: (base: string) =>
    `The base ${quote(base)} names no commit in this repository. Check its spelling, or fetch it.`,
  no_default_branch: () =>
    'This repository has no default branch, main or master. Name the base with --base.',
  no_such_range: (range: string) =>
    `${quote(range)} names no commits in this repository. Give a range such as main~50..main, or a branch.`,
  no_merge_base: (base: string) =>
    `This shares no history with ${quote(base)}. In a shallow clone, fetch more of it.`,
  bad_option: (name: string, expected: string) => `${name} must be ${expected}.`,
  internal: (version: string, node: string) =>
    `This is a bug in cohort ${version} on Node ${node}, not in your files. Please report it with the lines below.`,
} satisfies Sentences;
