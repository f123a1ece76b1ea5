// The works of an audit that a judge is asked about.
import { unique } from '../base/collections.js';
import { isFromGit, type GitWork, type Log } from '../history/experiment.js';
import { createIdeaIndex, createMatcher, type IdeaIndex, type Work } from '../ideas/index.js';
import { worksIn } from './audit.js';

/** A judge sees this many of the branches whose words are nearest to a picked one, and as many whose files are. */
const NEAREST = 5;

export function indexOfLog(threshold: number, { experiments, branches = [] }: Log): IdeaIndex {
  const rivals = branches.flatMap(({ rival }) => rival ?? []);
  const landed = rivals.flatMap((rival) => rival.landed);
  const ideaIndex = createIdeaIndex(
    threshold,
    unique([...worksIn(experiments), ...rivals.map(({ experiment }) => experiment), ...landed]),
  );
  if (branches.every(({ isPicked }) => isPicked)) return ideaIndex;

  // A review of one branch should not pay for settling all the others.
  const others = experiments.filter(isFromGit);
  const byWords = createMatcher(ideaIndex, others);
  const asked = new Set<Work>(
    branches.flatMap(({ rival, isPicked }) => {
      if (!rival || !isPicked) return [];
      const { experiment } = rival;
      const nearWords = byWords(experiment, threshold / 10).map(({ work }) => work);
      const nearest = [nearWords, withSharedFiles(experiment, others)].flatMap((near) =>
        near.filter((one) => one !== experiment).slice(0, NEAREST),
      );
      return [experiment, ...rival.landed, ...nearest];
    }),
  );
  return { ...ideaIndex, works: ideaIndex.works.filter((work) => asked.has(work)) };
}

/** Those with the largest share of their files in common come first. */
function withSharedFiles({ paths }: GitWork, others: readonly GitWork[]): GitWork[] {
  return others
    .map((work) => {
      const shared = work.paths.filter((path) => paths.includes(path)).length;
      return { work, share: shared / (paths.length + work.paths.length - shared) };
    })
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share)
    .map(({ work }) => work);
}
