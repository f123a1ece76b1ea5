// The rules of allocation written a second time, as plainly as possible, and solved by trying everything.

const total = (values) => values.reduce((a, b) => a + b, 0);

function countBy(values) {
  const counts = new Map();
  for (const value of values) if (value !== null) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

export function oracle(agenda, pools) {
  const size = pools.length;
  const axes = Object.entries(agenda.axes).map(([name, axis]) => ({ name, weight: 1, ...axis }));
  const targets = agenda.targets ?? [];
  const isCapped = (axis) => axis.cap != null || Object.values(axis.caps ?? {}).some((cap) => cap !== null);
  const steering = axes.filter(
    (axis) =>
      axis.weight > 0 ||
      isCapped(axis) ||
      targets.some((target) => target.distinct === axis.name || target.match?.[axis.name]),
  );
  const covered = axes.filter(
    (axis) => isCapped(axis) || (agenda.combination_cap && steering.includes(axis)),
  );
  const capOf = (axis, label) => (axis.caps?.[label] === undefined ? axis.cap : axis.caps[label]) ?? Infinity;

  const isOpen = (candidate) => candidate.review?.passed !== false;
  const isUsable = (candidate) =>
    isOpen(candidate) &&
    candidate.quality !== null &&
    candidate.quality >= (agenda.quality?.min ?? -Infinity);
  const qualities = pools.flatMap((pool) => pool.candidates.filter(isUsable).map(({ quality }) => quality));
  const span = Math.max(0, ...qualities) - Math.min(0, ...qualities) || 1;
  const maxLoss = agenda.quality?.max_loss === undefined ? span / 2 : (agenda.quality.max_loss ?? Infinity);
  const bonus = agenda.diversity_bonus ?? span / 5;

  const agents = pools.flatMap(({ agent, choice, candidates }) => {
    const field = candidates.some(isUsable) ? candidates.filter(isUsable) : candidates.filter(isOpen);
    const own =
      field.find(({ id }) => id === choice) ??
      field.toSorted((a, b) => (b.quality ?? -1e9) - (a.quality ?? -1e9))[0];
    const mayTake = (other) =>
      isUsable(other) &&
      steering.every(({ name }) => other.labels[name] !== null) &&
      own.quality - other.quality <= maxLoss + 1e-12;
    return own
      ? [{ agent, own, candidates, allowed: candidates.filter((other) => other === own || mayTake(other)) }]
      : [];
  });

  /** Every category and combination in use, as [name, count, cap]. */
  function cells(picks) {
    const categories = axes.flatMap((axis) =>
      [...countBy(picks.map(({ labels }) => labels[axis.name]))].map(([label, count]) => [
        `${axis.name}=${label}`,
        count,
        capOf(axis, label),
      ]),
    );
    const rows = picks
      .map(({ labels }) => steering.map(({ name }) => labels[name]))
      .filter((row) => row.length > 0 && !row.includes(null));
    return [
      ...categories,
      ...[...countBy(rows.map(String))].map(([row, count]) => [
        row,
        count,
        agenda.combination_cap ?? Infinity,
      ]),
    ];
  }
  const overCaps = (picks) => cells(picks).filter(([, count, cap]) => count > cap);
  const alreadyOver = overCaps(agents.map(({ own }) => own)).map(([name]) => name);

  const countFor = (target, picks) =>
    target.distinct
      ? countBy(picks.map(({ labels }) => labels[target.distinct])).size
      : picks.filter(({ labels }) =>
          Object.entries(target.match).every(([name, values]) => values.includes(labels[name])),
        ).length;

  function judge(picks) {
    const over = overCaps(picks);
    const entersClosed = picks.some(({ labels }, index) =>
      axes.some(
        (axis) =>
          labels[axis.name] !== null &&
          labels[axis.name] !== agents[index].own.labels[axis.name] &&
          capOf(axis, labels[axis.name]) === 0,
      ),
    );
    const weight = total(axes.map((axis) => axis.weight));
    const crowding = total(
      axes.map(
        (axis) =>
          axis.weight *
          total(
            [...countBy(picks.map(({ labels }) => labels[axis.name])).values()].map((count) => count ** 2),
          ),
      ),
    );
    const loss = total(picks.map(({ quality }, index) => Math.max(0, agents[index].own.quality - quality)));
    return {
      allowed:
        !entersClosed &&
        over.every(([name]) => alreadyOver.includes(name)) &&
        picks.every((pick, index) => agents[index].allowed.includes(pick)),
      excess:
        picks.filter(({ title }) => agenda.avoid?.includes(title)).length +
        total(over.map(([, count, cap]) => count - cap)) +
        picks.filter(({ labels }) => covered.some(({ name }) => labels[name] === null)).length,
      shortfall: total(targets.map((target) => Math.max(0, target.min - countFor(target, picks)))),
      score: (weight > 0 ? bonus * size * (1 - crowding / weight / size ** 2) : 0) - loss,
      moves: picks.filter((pick, index) => pick !== agents[index].own).length,
      quality: total(picks.map(({ quality }) => quality ?? 0)),
    };
  }

  const everything = agents.reduce(
    (partial, { allowed }) => partial.flatMap((picks) => allowed.map((pick) => [...picks, pick])),
    [[]],
  );
  const keepLowest = (results, valueOf, tolerance = 0) => {
    const lowest = results.reduce((least, result) => Math.min(least, valueOf(result)), Infinity);
    return results.filter((result) => valueOf(result) <= lowest + tolerance);
  };
  let best = everything.map(judge).filter(({ allowed }) => allowed);
  best = keepLowest(
    keepLowest(best, ({ excess }) => excess),
    ({ shortfall }) => shortfall,
  );
  const topScore = keepLowest(best, ({ score }) => -score)[0].score;
  best = keepLowest(
    keepLowest(best, ({ score }) => -score, 1e-6 * span),
    ({ moves }) => moves,
  );

  return {
    best: { ...keepLowest(best, ({ quality }) => -quality)[0], score: topScore },
    span,
    agents,
    judge,
    reach: (target) => everything.reduce((most, picks) => Math.max(most, countFor(target, picks)), 0),
  };
}
