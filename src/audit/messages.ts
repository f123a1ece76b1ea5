// What can be said about the source of an audit.
import { errors, warnings } from '../base/diagnostics.js';
import { systemError } from '../base/messages.js';
import { quote } from '../base/words.js';

export const aboutAudit = {
  ...warnings({
    shallow_search: () =>
      "This clone is shallow, so only the work that it has was searched. For the rest, run git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'.",
  }),
  ...warnings({ repeat_found: (line: string) => `The gate on repeats failed: ${line}` }),
  ...errors({
    needs_log: () =>
      'This folder is in no git repository, so it has no branches to read. Name a log, as in results.tsv.',
    cannot_claim: (code: string) =>
      `Cannot keep claims here: ${systemError(code)}. Set COHORT_CLAIMS to a folder that every agent can write.`,
    nowhere_to_claim: () =>
      'This folder is in no git repository, so it has no place for claims. Set COHORT_CLAIMS to a folder that every agent can write.',
    damaged_claims: () =>
      'These claims are not as cohort wrote them. Delete the file, and have the agents claim again.',
    repeats_need_branches: () =>
      '--fail-on-repeat goes by the states of branches, which a pattern with {agent} does not give. Use * in its place.',
    needs_text: () => 'Say what you mean to try, as in cohort tried "Cache query results".',
    needs_metric_column: () => '--field metric=COLUMN and --better lower (or higher) go together. Give both.',
    no_such_range: (range: string) =>
      `${quote(range)} names no commits in this repository. Give a range such as main~50..main, or a branch.`,
  }),
};
