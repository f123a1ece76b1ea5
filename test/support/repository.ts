import { expect } from 'vitest';
import { workspace } from './run.js';

/** `commit FILE MESSAGE DAY` adds a line of its own to a file. `branch NAME FILE MESSAGE DAY` does so on a new branch of main. */
const HELPERS = `
set -e
commit() {
  echo "$2 $1" >> "$1"; git add "$1"
  GIT_COMMITTER_DATE="2026-03-0\${3:-1}T12:00:00Z" GIT_AUTHOR_DATE="2026-03-0\${3:-1}T12:00:00Z" git commit -qm "$2"
}
branch() { git checkout -qb "$1" main; shift; commit "$@"; git checkout -q main; }
`;

/** A workspace that is a repository with one commit on main, after `script` has run in it. */
export function repository(script, files = {}) {
  const space = workspace(files);
  const git = (more) => expect(space.shell(`${HELPERS}${more}`)).toMatchObject({ status: 0 });
  git(`git init -q; git checkout -qb main; commit README Start\n${script}`);
  return { ...space, git };
}
