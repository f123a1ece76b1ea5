// Seeded cohorts whose own choices collapse: the popular categories are also the best rated.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document, visit } from 'yaml';

export const AXES = { family: 12, surface: 8, intent: 5 };
const CANDIDATES = 8;
const ZIPF = 1.3;

const SHARES = { family: '15%', surface: '25%', intent: '35%' };
const category = (axis, rank) => `${axis}_${rank + 1}`;

/** What each shape adds to the agenda. */
export const SHAPES = {
  caps: () => ({ caps: SHARES }),
  targets: (size) => ({
    caps: SHARES,
    targets: [
      { name: 'rare family', min: Math.ceil(size * 0.08), match: { family: [category('family', 11)] } },
      {
        name: 'rare pair',
        min: Math.ceil(size * 0.05),
        match: {
          family: [category('family', 9), category('family', 10)],
          surface: [5, 6, 7].map((rank) => category('surface', rank)),
        },
      },
      { name: 'breadth', min: Math.min(size, 12), distinct: 'family' },
    ],
  }),
  impossible: () => ({ caps: { family: 2, surface: 2, intent: 2 } }),
  narrow: () => ({ caps: SHARES, narrow: true }),
  combinations: () => ({ caps: SHARES, combination_cap: 1 }),
};

/** A linear congruential generator, which is all that a repeatable cohort needs. */
function randomFrom(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => ((state = (Math.imul(state, 1664525) + 1013904223) | 0) >>> 0) / 2 ** 32;
}

function zipf(random, size) {
  const weights = Array.from({ length: size }, (_, rank) => (rank + 1) ** -ZIPF);
  const total = weights.reduce((a, b) => a + b);
  return () => {
    let left = random() * total;
    return Math.max(
      0,
      weights.findIndex((weight) => (left -= weight) < 0),
    );
  };
}

const SYLLABLES = 'ba ce di fo gu ka lo mi nu po ra si tu ve zo'.split(' ');
const wordAt = (n) =>
  [...(n + 300).toString(15)].map((digit) => SYLLABLES[parseInt(digit, 15)]).join('') + 'x';

/** Texts in made-up words, of which the popular ideas come most often. Each names its idea first, and runs on. */
export function textWriter(ideas, seed = 1) {
  const random = randomFrom(seed + 1);
  const skewed = (size) => Math.floor(size ** random()) - 1;
  const words = (length, draw) => Array.from({ length }, draw).join(' ');
  const filler = (length) => words(length, () => wordAt(skewed(3000)));
  return () => {
    const idea = random() < 0.5 ? skewed(ideas) : Math.floor(random() * ideas);
    const change = () => words(5, (_, at) => (random() < 0.85 ? wordAt(3000 + 5 * idea + at) : filler(1)));
    return {
      title: `${change()}: "${filler(2)}"`,
      summary: `${change()}, so that ${filler(20)}.\nIt is 'safe': ${filler(20)}.\n`,
    };
  };
}

/** `texts` gives each candidate a title and a summary. `decimals` is how finely quality is rated. With 0, thousands of candidates tie. */
export function cohortOf(shape, size, { seed = 1, decimals = 2, texts = false } = {}) {
  const { caps, narrow, ...rest } = SHAPES[shape](size);
  const random = randomFrom(seed);
  const axes = Object.entries(AXES).map(([name, count]) => ({ name, count, draw: zipf(random, count) }));
  const agenda = {
    axes: Object.fromEntries(
      axes.map(({ name, count }) => [
        name,
        { cap: caps[name], categories: Array.from({ length: count }, (_, rank) => category(name, rank)) },
      ]),
    ),
    quality: { scale: [0, 10] },
    ...rest,
  };
  const write = textWriter(4 * size, seed);
  const pools = Array.from({ length: size }, (_, index) => {
    const only = narrow && index % 2 === 0 ? axes[0].draw() : null;
    const candidates = Array.from({ length: CANDIDATES }, (_, position) => {
      const ranks = axes.map(({ draw }, axis) => (axis === 0 && only !== null ? only : draw()));
      const popularity = ranks.reduce((total, rank) => total + 1 / (rank + 1), 0) / ranks.length;
      return {
        id: `c${position + 1}`,
        ...(texts && write()),
        quality: Number((3 + 4 * popularity + 3 * random()).toFixed(decimals)),
        labels: Object.fromEntries(axes.map(({ name }, axis) => [name, category(name, ranks[axis])])),
      };
    });
    return { agent: `agent-${String(index).padStart(5, '0')}`, candidates };
  });
  return { agenda, pools };
}

/** With comments, quoted titles, block scalars and labels on one line. */
function asAgentsWrite(value) {
  const document = new Document(value);
  document.commentBefore = ' Written for this round.';
  visit(document, {
    Pair(_, { key, value: node }) {
      if (key.value === 'title') node.type = 'QUOTE_DOUBLE';
      if (key.value === 'labels') node.flow = true;
    },
  });
  return String(document);
}

/** Writes an agenda, the pools, and reports in which every agent builds its first candidate. */
export function writeCohort(folder, { agenda, pools }, extension = 'json') {
  const write = (name, document) =>
    writeFileSync(
      join(folder, `${name}.${extension}`),
      extension === 'json' ? JSON.stringify(document, null, 2) : asAgentsWrite(document),
    );
  for (const name of ['pools', 'reports']) mkdirSync(join(folder, name), { recursive: true });
  write('agenda', agenda);
  for (const pool of pools) {
    write(`pools/${pool.agent}`, pool);
    write(`reports/${pool.agent}`, {
      agent: pool.agent,
      status: 'completed',
      summary: pool.candidates[0].summary,
      labels: pool.candidates[0].labels,
    });
  }
}
