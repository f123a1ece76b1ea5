// What a user would do without cohort, and the figures by which all are compared.
// Each allocator takes an agenda and pools, and gives one candidate for each pool.

const total = (values) => values.reduce((a, b) => a + b, 0);
const byQuality = (a, b) => b.quality - a.quality;
const ownChoice = (pool) => pool.candidates.toSorted(byQuality)[0];

/** The seats that a candidate takes, each with its cap. */
function seatsOf(agenda, size, { labels }) {
  const seats = Object.entries(agenda.axes).map(([axis, { cap }]) => [
    `${axis} ${labels[axis]}`,
    typeof cap === 'number' ? cap : Math.max(1, Math.floor((parseInt(cap) * size) / 100)),
  ]);
  return agenda.combination_cap ? [...seats, [Object.values(labels).join(), agenda.combination_cap]] : seats;
}

export const ownChoices = (_, pools) => pools.map(ownChoice);

/** Agents by quality, each taking its best candidate within max_loss that fits the caps, or else breaks fewest. */
export function greedy(agenda, pools) {
  const maxLoss = (agenda.quality.scale[1] - agenda.quality.scale[0]) / 2;
  const taken = new Map();
  const breaks = (candidate) =>
    seatsOf(agenda, pools.length, candidate).filter(([seat, cap]) => (taken.get(seat) ?? 0) >= cap).length;
  const picks = ownChoices(agenda, pools);
  for (const index of [...pools.keys()].sort((a, b) => byQuality(picks[a], picks[b]))) {
    const allowed = pools[index].candidates.filter(
      ({ quality }) => picks[index].quality - quality <= maxLoss,
    );
    picks[index] = allowed
      .toSorted(byQuality)
      .reduce((best, other) => (breaks(other) < breaks(best) ? other : best));
    for (const [seat] of seatsOf(agenda, pools.length, picks[index]))
      taken.set(seat, (taken.get(seat) ?? 0) + 1);
  }
  return picks;
}

/** `hhi` is the mean over the axes, and `loss` is a share of the own choices' total quality. */
export function figuresOf(agenda, pools, picks) {
  const seats = new Map();
  for (const pick of picks)
    for (const [seat, cap] of seatsOf(agenda, pools.length, pick))
      seats.set(seat, { cap, count: (seats.get(seat)?.count ?? 0) + 1 });
  const countFor = ({ match, distinct }) =>
    distinct
      ? new Set(picks.map(({ labels }) => labels[distinct])).size
      : picks.filter(({ labels }) =>
          Object.entries(match).every(([axis, values]) => values.includes(labels[axis])),
        ).length;
  const squares = total([...seats].filter(([seat]) => seat.includes(' ')).map(([, { count }]) => count ** 2));
  const qualityOf = (candidates) => total(candidates.map(({ quality }) => quality));
  return {
    excess: total([...seats.values()].map(({ count, cap }) => Math.max(0, count - cap))),
    shortfall: total((agenda.targets ?? []).map((target) => Math.max(0, target.min - countFor(target)))),
    hhi: squares / Object.keys(agenda.axes).length / pools.length ** 2,
    loss: 1 - qualityOf(picks) / qualityOf(ownChoices(agenda, pools)),
  };
}
