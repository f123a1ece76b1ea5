// What can be said about diffs, worktrees and branches.
import { errors, notes, warnings } from '../base/diagnostics.js';
import { clip, count, quote, quotes, series, type Sentences } from '../base/words.js';
import type { LeftOutReason } from '../formats.js';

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

export const aboutChanges = {
  ...notes({
    shared_commits: (commits: number, agents: readonly string[]) =>
      `Left out ${count(commits, 'commit')} that two or more of ${series(agents, 4)} share, as nobody's own work. The base may lag behind.`,
  }),
  ...warnings({
    no_changes: (agent: string, why: keyof typeof NO_CHANGES) =>
      `${NO_CHANGES[why]} for ${quote(agent)}, so its labels from changes are unknown.`,
    nothing_beyond_base: (agents: readonly string[], base: string) =>
      `${quotes(
        agents,
        5,
      )} ${agents.length > 1 ? 'have' : 'has'} no work that ${quote(base)} lacks. If it is already merged, give --base the commit at which the round began.`,
    bad_diff: (detail: string) =>
      `These changes cannot be counted in full, so no label is read from it: ${detail}.`,
    // Git's own message often ends with a command that mends the fault, so no full stop follows it.
    git_failed: (detail: string) => `git failed: ${clip(detail.replace(/\s+/g, ' '), 1000)}`,
    partial_clone: () =>
      'The changed files are missing from this partial clone, and cohort fetches nothing. Clone it without --filter, or with git 2.36 or later run: git fetch --refetch --no-filter',
    old_git: (setting: string) =>
      `These changes are not read: git before 2.31 cannot be told to turn off ${quote(setting)}, and would run that filter. Upgrade git, or rename the filter.`,
  }),
  ...errors({
    needs_pattern: (flag: string, example: string) =>
      `${flag} needs {agent} in its pattern, as in ${example}.`,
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
    shallow_clone: () =>
      "This clone is shallow, so what its branches hold cannot be told. Run git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*', or give actions/checkout fetch-depth: 0.",
    no_git: () => 'git is not on the PATH. Install it, or give --changes unified diffs.',
    no_such_base: (base: string) =>
      `The base ${quote(base)} names no commit in this repository. Check its spelling, or fetch it.`,
    no_default_branch: () => 'Which branch is the default here cannot be told. Name the base with --base.',
    no_merge_base: (base: string) =>
      `This shares no history with ${quote(base)}. In a shallow clone, fetch more of it.`,
  }),
};

export const LEFT_OUT: Readonly<Record<LeftOutReason, string>> = {
  lock_file: 'a lock file',
  generated: 'marked linguist-generated',
  round_file: 'a file of the round',
  line_endings: 'only the line endings differ',
  shared: 'from a commit that others share',
  moved: 'moved unchanged',
  filtered: 'uncommitted, and under a filter such as Git LFS',
  ignored: 'in changes.ignore',
};
