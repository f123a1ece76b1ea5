// What can be said about the source of an audit.
import { errors, warnings } from '../base/diagnostics.js';
import { quote } from '../base/words.js';

export const aboutAudit = {
  ...warnings({}),
  ...errors({
    needs_log: () =>
      'This folder is in no git repository, so it has no branches to read. Name a log, as in results.tsv.',
    needs_text: () => 'Say what you mean to try, as in cohort tried "Cache query results".',
    needs_metric_column: () => '--field metric=COLUMN and --better lower (or higher) go together. Give both.',
    no_such_range: (range: string) =>
      `${quote(range)} names no commits in this repository. Give a range such as main~50..main, or a branch.`,
  }),
};
