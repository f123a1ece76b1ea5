// What can be said about an agenda or a stored result.
import { errors, warnings } from '../../base/diagnostics.js';
import { choices, quote } from '../../base/words.js';

export const aboutAgenda = {
  ...warnings({
    numeric_path_order: (axis: string) =>
      `On ${quote(axis)}, a category named by a whole number is tried before the others in "paths", whatever the order written.`,
  }),
  ...errors({
    benchmark_needs_metric: () =>
      'A benchmark needs the metric that it prints. Add a line such as "metric: { key: ms, better: lower }".',
    benchmark_needs_protect: () =>
      'A benchmark needs "protect", the files that it and the test rely on, or an agent could win by editing them. Add a line such as "protect: [bench.js, test/]", or "protect: []".',
    metric_key_taken: (key: string) =>
      `${quote(key)} already means something else in a report. Give the metric another key.`,
    ambiguous_amount: (written: string) => `${written} could be one agent or all of them. Write 1 or "100%".`,
    bad_amount: (written: string) =>
      `${written} is neither a whole count nor a share of at most 100%. Write 2, "34%" or 0.34.`,
    bad_share: (written: string) => `The share ${written} is over 100%. Write "60%" or 0.6.`,
    bad_scale: () => 'The scale must rise, as in [0, 10].',
    min_off_scale: (min: number, top: number) =>
      `No quality could reach ${min}, since the scale ends at ${top}. Lower "min".`,
    named_twice: (what: string, name: string, other: string) =>
      `The ${what} ${quote(name)} is the same as ${quote(other)}. Keep one, or rename it.`,
    blank_name: (what: string) => `This ${what} needs a name with a letter or a digit in it.`,
    no_such_axis: (name: string, meant: string | null, axes: readonly string[]) =>
      `There is no axis ${quote(name)}.${choices(meant, axes)}`,
    no_such_category: (name: string, axis: string, meant: string | null, categories: readonly string[]) =>
      `${quote(name)} is not a category of ${quote(axis)}.${choices(meant, categories)}`,
    not_for_ideas: (what: string, axis: string) =>
      `The axis ${quote(axis)} takes its categories from the texts, so it cannot have ${what}.`,
    two_idea_axes: (other: string) =>
      `The axis ${quote(other)} is from the texts already, and one is enough. Keep one.`,
    threshold_needs_text: () => 'A threshold is for an axis with "from: text".',
    parts_do_not_compete: () =>
      'With "split", each agent has a part of the code and the works add up, so they cannot compete. Drop one of the two keys.',
    target_kind: () => 'A target needs either "match" or "distinct", and not both.',
    empty_roster: () =>
      'The list of agents is empty. Name some, or leave "agents" out to take one for each file.',
    newer_version: (version: string) =>
      `This file has format version ${version}, and this release reads version 1. Upgrade cohort.`,
    damaged_result: (path: string, detail: string) =>
      `This file is not as cohort wrote it: ${path} ${detail}. Run the command that made it again.`,
  }),
};
