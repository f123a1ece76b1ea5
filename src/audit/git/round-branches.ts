// The branches of a finished round are no work in progress. The round's measurement says what became of each.
import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { groupBy, memoize, unique } from '../../base/collections.js';
import { statOf } from '../../base/system/files.js';
import { tryGit, type Repository } from '../../changes/git/git.js';
import { outcomeOf } from '../../history/campaign.js';
import type { GitWork } from '../../history/experiment.js';
import { readMeasurement, readStart } from '../../inputs/round-folder.js';
import { branchOf, ownBranchOf, ownRefOf, prefixOfBranch, ROUND_FILES } from '../../round/files.js';
import type { OpenBranch } from './containers.js';
import type { ListedBranch } from './survey.js';

type Verdict = Pick<GitWork, 'outcome' | 'lesson'>;

/** An agent may ask from a worktree of its own, so the rounds are sought in the main checkout too. */
function roundFoldersIn(repository: Repository): string[] {
  const [main = ''] = repository.lines('worktree', 'list', '--porcelain');
  return unique([repository.top, main.replace(/^worktree /, '')]).flatMap((top) => {
    const listed = tryGit(() =>
      repository
        .at(top)
        .names('ls-files', '-z', '--cached', '--others', '--exclude-standard', `*/${ROUND_FILES.start}`),
    );
    // Git lists no round that the user ignores, so the usual folder is looked into as well.
    const usual = join(top, 'rounds');
    return unique([
      ...(listed.ok ? listed.value.map((path) => join(top, dirname(path))) : []),
      ...(statOf(usual)?.isDirectory() ? readdirSync(usual).map((name) => join(usual, name)) : []),
    ]).filter((folder) => basename(dirname(folder)) === 'rounds');
  });
}

/** Maps each of these branches that belongs to a finished round to what became of its work. */
export function finishedAmong(repository: Repository, names: readonly string[]): Map<string, Verdict> {
  const ofRounds = groupBy(names, prefixOfBranch);
  const verdicts = new Map<string, Verdict>();
  for (const folder of ofRounds.size > 0 ? roundFoldersIn(repository) : []) {
    const prefix = readStart(folder)?.git?.branches ?? '';
    const measurement = ofRounds.has(prefix) ? readMeasurement(folder) : null;
    if (!measurement) continue;
    for (const name of ofRounds.get(prefix)!) verdicts.set(name, { outcome: null, lesson: null });
    for (const { agent, state, helped, lesson } of measurement.work ?? [])
      verdicts.set(branchOf(prefix, agent), { outcome: outcomeOf(state, helped), lesson });
  }
  return verdicts;
}

type OwnCommits = Pick<OpenBranch, 'name' | 'own'>;

/** Returns a test of whether one branch holds the result of the round that the other belongs to, and so is no repeat of it. */
export function createResultTest(
  repository: Repository,
  branches: readonly ListedBranch[],
): (a: OwnCommits, b: OwnCommits) => boolean {
  const resultsOf = memoize((prefix: string): string[] => {
    const result = ownBranchOf(prefix, 'result');
    return [
      repository.commit(ownRefOf(result)) ?? [],
      branches.flatMap(({ name, commit }) => (name === result ? commit : [])),
    ].flat();
  });
  function holdsResultOf({ own }: OwnCommits, { name }: OwnCommits): boolean {
    const prefix = prefixOfBranch(name);
    return prefix !== null && resultsOf(prefix).some((commit) => own.has(commit));
  }
  return (a, b) => holdsResultOf(a, b) || holdsResultOf(b, a);
}
