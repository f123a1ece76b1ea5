// Which part of the code each agent worked in. Its changes decide, and else its report. Its planned part never does.
import { tally, unique } from '../base/collections.js';
import { soleLeader } from '../base/order.js';
import { globMatcher } from '../changes/globs.js';
import type { Measurement, Part } from '../formats.js';
import type { Agenda } from '../round/agenda.js';
import type { Label } from '../round/labels.js';
import { isInPart, labelOfPart } from '../round/parts.js';
import type { Actual, Member } from './members.js';
import { observer } from './observe.js';

export function partsWorkedIn({ parts, split }: Agenda, members: readonly Member[]): Actual[] {
  const isSplit = globMatcher(split);
  function labelOf(path: string): Label {
    const position = parts!.findIndex(
      ({ paths }) => paths.includes(path) || (isInPart(path, paths) && (path.endsWith('/') || isSplit(path))),
    );
    return position < 0 ? null : labelOfPart(parts![position]!, position);
  }
  const observe = observer(({ path, isNew }) => (isNew ? null : labelOf(path)));

  return members.map(({ changes, built, absence }): Actual => {
    const changed = changes?.counted ?? [];
    const seen = observe(changed);
    const newFiles = new Set(changed.flatMap(({ path, isNew }) => (isNew ? path : [])));
    const reported = unique(built.flatMap(({ files }) => files)).filter((path) => !newFiles.has(path));
    const label = seen.kind === 'category' ? seen.category : soleLeader(tally(reported.map(labelOf)));
    return label === null ? { label, reason: absence ?? 'no_label' } : { label };
  });
}

/** Later rounds close an idea only for the files that it failed on, so each work is stored with its part. */
export function withPartOfEachWork(
  parts: readonly Part[],
  work: NonNullable<Measurement['work']>,
  actuals: readonly Actual[],
): Pick<Measurement, 'parts' | 'work'> {
  const pathsBy = new Map<Label, string[]>(parts.map((part, at) => [labelOfPart(part, at), part.paths]));
  return {
    parts: parts.map(({ agent, paths, files, lines }) => ({ agent, paths, files, lines })),
    work: work.map((one, at) => ({ ...one, part: pathsBy.get(actuals[at]!.label) ?? [] })),
  };
}
