// What can be said about a pool or a report. Each warning says how to mend the file.
import { errors, notes, warnings } from '../../base/diagnostics.js';
import { didYouMean, figure, quote, series } from '../../base/words.js';

const oneOf = (categories: readonly string[]): string => `Use one of: ${series(categories, 30, 'or')}.`;

function fieldsHint(numeric: readonly string[]): string {
  const names = numeric.slice(0, 12).map((name) => (/^[\w.]{1,60}$/.test(name) ? name : quote(name)));
  const line = `fields: { quality: ${names.length > 1 ? `[${names.join(', ')}]` : names[0]} }`;
  return names.length === 0
    ? ''
    : ` Its numeric keys are ${series(names)}. To rate by them, put this in the agenda, with a minus before any where lower is better: ${line}`;
}

export const aboutAgents = {
  ...notes({
    bare_candidates: () => 'Read this as the list of candidates. A pool puts it under "candidates".',
    candidates_by_id: () => 'Read the keys of "candidates" as ids. A pool lists its candidates.',
    id_by_position: () => 'A candidate with no "id" is named by its position, from 1.',
    flat_labels: () => 'Read labels that stand outside "labels".',
    list_of_one: () => 'Read a list of one label as that label.',
    unknown_status: (status: string) =>
      `The status ${quote(status)} is no word that cohort knows, and counts as built. With built: [completed] in the agenda, only listed statuses do.`,
    unclear_helped: (written: string) =>
      `"helped" is unknown, because ${quote(written)} is neither yes nor no. Write true, false or null.`,
    rejection_wording: (key: string) =>
      `Read ${quote(key)} as a verdict. A pool writes review: {passed: true} or {passed: false}.`,
  }),
  ...warnings({
    not_a_value: (key: string, written: string | null) =>
      `${quote(key)} is left unknown: ${written === null ? 'it' : quote(written)} ${/^\W?\d+,\d{3}$/.test(written ?? '') ? 'could have thousands or decimals' : 'is no number'}. Write a plain one, such as 412.5.`,
    bad_field: (key: string, expected: string) => `${quote(key)} must be ${expected}.`,
    bad_candidate: (position: number) =>
      `Candidate ${position} is set aside: it is not a whole, unambiguous map with "id", "quality" and "labels".`,
    duplicate_id: (id: string) =>
      `An earlier candidate has the id ${quote(id)}, so this one is set aside. Give each its own id.`,
    no_quality: (id: string, written: string | null) =>
      `Candidate ${quote(id)} is not usable: ${written === null ? 'it has no quality' : `its quality ${quote(written)} is not a finite number`}. Write one such as quality: 7.5.`,
    mixed_denominators: (id: string, written: string) =>
      `Candidate ${quote(id)} is not usable: its quality ${quote(written)} is on another scale than others in the pool. Write plain numbers.`,
    quality_off_scale: (id: string, quality: number, [low, high]: readonly [number, number]) =>
      `Candidate ${quote(id)} is not usable: its quality ${figure(quality)} is outside the scale. Write a number from ${low} to ${high}.`,
    unclear_review: (id: string) =>
      `Candidate ${quote(id)} is rejected, because its verdict is neither yes nor no. Write review: {passed: true} or {passed: false}.`,
    no_review: (id: string) =>
      `Candidate ${quote(id)} is rejected, because the agenda requires a review. If it passed one, add review: {passed: true}.`,
    no_label: (owner: string, axis: string, categories: readonly string[] | null) =>
      `${owner} has no known label on ${quote(axis)}. ${categories ? oneOf(categories) : 'Add one under "labels".'}`,
    no_text: (owner: string, axis: string) =>
      `${owner} has no text, so its idea is unknown on ${quote(axis)}. Add a "summary" that names the change first.`,
    bad_label: (axis: string) =>
      `The label on ${quote(axis)} is unknown, because it is not one word or phrase. Give exactly one.`,
    unknown_axis: (name: string, meant: string) =>
      `The agenda has no axis ${quote(name)}.${didYouMean(meant)}`,
    unlisted_label: (
      label: string,
      axis: string,
      nearest: string,
      categories: readonly string[],
      counts: 'as unknown' | 'as a category of its own',
    ) =>
      `${quote(label)} is not listed on ${quote(axis)}, and counts ${counts}. The nearest category is ${quote(nearest)}. ${oneOf(categories)}`,
    choice_not_found: (choice: string, ids: readonly string[]) =>
      `The choice ${quote(choice)} is set aside: no candidate has that id. The ids are ${series(ids)}.`,
    choice_not_usable: (choice: string, flaw: string) =>
      `The choice ${quote(choice)} is set aside: ${flaw}. Choose a usable candidate.`,
    too_many_candidates: (limit: number) =>
      `This pool is over the limit of ${limit} candidates. Keep the best few.`,
    empty_pool: () =>
      'This pool has no candidates. List some under "candidates", each with "id", "quality" and "labels".',
    // This goes back to the agent, so like a brief it does not give quality.min away.
    no_usable_candidate: (hasMinimum: boolean, numeric: readonly string[]) =>
      `No candidate here is usable. Add one that passes review and has a ${hasMinimum ? 'higher ' : ''}quality.${fieldsHint(numeric)}`,
    stale_file: (named: string | null, round: string | null) =>
      `This file is stale and is left out: it names ${named === null ? 'no round' : `round ${quote(named)}`}. ${round === null ? 'The agenda requires a "round".' : `A file of this round has round: ${quote(round)}.`}`,
    agent_mismatch: (named: string, agent: string) =>
      `This file names the agent ${quote(named)}, but its path says ${quote(agent)}, and the path decides.`,
    outside_cohort: (agent: string, meant: string | null) =>
      `The agent ${quote(agent)} is not in the cohort, so this file is left out.${didYouMean(meant)}`,
    two_pools: (agent: string, files: readonly string[]) =>
      `${quote(agent)} has more than one pool, so none is used: ${series(files)}. Keep one.`,
    missing_pool: (agents: readonly string[]) => `There is no pool from ${series(agents)}.`,
    not_a_report: (start: string) =>
      `This is no report: it has no "status", "summary" or "labels", or reads as an error${start && `: ${quote(start, 200)}`}.`,
    unlisted_status: (status: string, built: readonly string[]) =>
      `The status ${quote(status)} counts as not built. If you built something, write ${series(built, 9, 'or')}.`,
    blank_form: () => 'This report is a blank form. Fill in "status" and "labels".',
    other_candidate: (named: string, assigned: string) =>
      `This report names the candidate ${quote(named)}, but ${quote(assigned)} was assigned.`,
  }),
  ...errors({
    no_such_agent: (agent: string, meant: string | null, agents: readonly string[]) =>
      `There is no agent ${quote(agent)} in the cohort.${didYouMean(meant) || ` It has ${series(agents)}.`}`,
  }),
};
