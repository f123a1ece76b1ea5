import type { AgendaFile, AxisEntry } from '../formats.js';
import { missingAllowed, seats, type Axis } from '../round/agenda.js';
import type { Cohort } from './cohort.js';

/** The agenda as it applied. It is a valid agenda itself, which is how `measure` reads it back. */
export function appliedAgenda({ agenda, pools, size, maxLoss, bonus }: Cohort): AgendaFile {
  const { written, maxMissing } = agenda;
  // The parts are stored beside the agenda, and become an axis again as it is read.
  const axes = agenda.axes
    .filter(({ from }) => from !== 'parts')
    .map((axis): [string, AxisEntry] => [
      axis.name,
      {
        ...written.axes[axis.name],
        ...(axis.categories && { categories: categoriesOf(axis.categories, axis) }),
        ...(axis.cap !== null && { cap: seats(axis.cap, size) }),
        ...(axis.caps.size > 0 && {
          caps: Object.fromEntries([...axis.caps].map(([category, cap]) => [category, seats(cap, size)])),
        }),
      },
    ]);
  const applied: AgendaFile = {
    ...written,
    version: 1,
    round: agenda.round,
    enabled: agenda.enabled,
    agents: pools.map((pool) => pool.agent),
    axes: { ...written.axes, ...Object.fromEntries(axes) },
    ...(agenda.combinationCap !== null && { combination_cap: seats(agenda.combinationCap, size) }),
    quality: { ...written.quality, max_loss: maxLoss },
    diversity_bonus: bonus,
    ...(maxMissing !== null && {
      gates: {
        ...written.gates,
        max_missing: missingAllowed(maxMissing, size),
      },
    }),
  };
  // An editor's hint may be a path on the author's machine.
  delete applied.$schema;
  return applied;
}

function categoriesOf(
  categories: ReadonlySet<string>,
  { descriptions }: Axis,
): string[] | Record<string, string | null> {
  return descriptions.size === 0
    ? [...categories]
    : Object.fromEntries([...categories].map((category) => [category, descriptions.get(category) ?? null]));
}
