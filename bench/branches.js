// Scores the states of branches, and the answers of `tried`, against files that describe real repositories.
// Each file has `repo`, its `base` commit, the tips that are `landed`, `empty` and `open`, and labelled `ideas`, `overlaps` and `plans`.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { cohort, printTable, readJson } from './harness.js';
import { ratio } from './targets.js';

const git = (folder, ...args) =>
  execFileSync('git', ['-C', folder, ...args], { stdio: 'pipe' })
    .toString()
    .trim();

/** Calls `work` in a repository that has the clone's branches as its own, with the default one at the file's base. */
function inRepository({ repo, base }, repos, work) {
  const clone = resolve(
    repos,
    readdirSync(repos).find((name) => name.endsWith(repo.split('/')[1])),
  );
  const folder = mkdtempSync(join(tmpdir(), 'cohort-bench-'));
  try {
    const main = git(clone, 'symbolic-ref', '--short', 'HEAD');
    git(folder, 'clone', '--shared', '--bare', clone, '.git');
    git(folder, 'config', 'core.bare', 'false');
    git(folder, 'update-ref', `refs/heads/${main}`, base);
    // No file is checked out, since a clone may lack its largest ones.
    git(folder, 'sparse-checkout', 'set', '--no-cone', '/.none');
    git(folder, 'reset', '--hard');
    return work(folder, main);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function timed(folder, program, args) {
  const start = performance.now();
  const { stdout, error } = spawnSync(program, args, { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 28 });
  return error ? null : { stdout, took: performance.now() - start };
}

const described = (folder) => readdirSync(folder).map((name) => readJson(folder, name));
const isGone = ({ state }) => state === 'landed' || state === 'empty';

export function states(data, repos) {
  const rows = described(data).map((file) =>
    inRepository(file, repos, (folder, main) => {
      const ours = timed(folder, process.execPath, cohort('audit', '--base', main, '-o', '-'));
      const { branches } = JSON.parse(ours.stdout);
      const known = new Set([...file.landed, ...file.empty]);
      const found = branches.filter(isGone);
      const disputed = found.filter(({ commit }) => file.open.includes(commit));
      for (const { id, state, of } of disputed)
        console.log(`${file.repo}: ${id} is ${state} (${of}), and the file calls it open`);

      const tipOf = new Map(branches.map(({ id, commit }) => [id, commit]));
      const { ideas = {}, overlaps = [] } = file;
      const repeats = branches
        .filter(({ state }) => state === 'repeat')
        .map(({ commit, of }) => [commit, tipOf.get(of) ?? found.find((one) => one.of === of)?.commit])
        .filter(
          (pair) =>
            pair.every((tip) => tip in ideas) &&
            !overlaps.some((both) => pair.every((tip) => both.includes(tip))),
        );

      const flags = ['--effort=3', '--dry-run', '--yes', '--branch', main];
      if (!file.plans) git(folder, 'config', 'delete-merged-branches.configured', '5.0.0+');
      const theirs = file.plans ? null : timed(folder, 'git-dmb', flags);
      if (theirs)
        ratio(`audit of ${file.repo}, over git-delete-merged-branches`, ours.took, theirs.took, 0.2);
      return [
        file.repo,
        `${unique(found.map(({ commit }) => commit)).filter((tip) => known.has(tip)).length} of ${known.size}`,
        disputed.length,
        `${repeats.filter(([a, b]) => ideas[a] === ideas[b]).length} of ${repeats.length}`,
        found.length,
        theirs ? parseInt(theirs.stdout) : '',
      ];
    }),
  );
  const head = [
    'repository',
    'landed or empty tips found',
    'that the file calls open',
    'labelled repeats that are right',
    'branches found',
    "git-delete-merged-branches'",
  ];
  printTable('States of branches', head, rows);
}

const unique = (values) => [...new Set(values)];

export function plans(data, repos) {
  const rows = described(data)
    .filter((file) => file.plans)
    .map((file) =>
      inRepository(file, repos, (folder, main) => {
        const { branches } = JSON.parse(
          timed(folder, process.execPath, cohort('audit', '--base', main, '-o', '-')).stdout,
        );
        // A branch that has landed may be shown as the commit that it became.
        const isShown = (tip, { id }) =>
          tip.startsWith(id) ||
          branches.some(
            (one) =>
              one.commit === tip && (one.id === id || (one.state === 'landed' && one.of.startsWith(id))),
          );
        const asked = file.plans.map(({ text, is }) => ({
          is,
          ...JSON.parse(
            timed(folder, process.execPath, cohort('tried', text, '--base', main, '--format', 'json')).stdout,
          ),
        }));
        const [repeats, fresh] = [
          asked.filter(({ is }) => is.length > 0),
          asked.filter(({ is }) => is.length === 0),
        ];
        return [
          file.repo,
          `${repeats.filter(({ is, matches }) => is.some((tip) => matches.some((match) => isShown(tip, match)))).length} of ${repeats.length}`,
          `${fresh.filter(({ answer }) => answer === 'closed' || answer === 'in_progress').length} of ${fresh.length}`,
        ];
      }),
    );
  printTable(
    'Plans given to tried',
    ['repository', 'repeats whose work is shown', 'new plans that are stopped'],
    rows,
  );
}
