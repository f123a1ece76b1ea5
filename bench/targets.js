// The rows of the table of targets, which every section adds to.
export const targets = [];

export const ms = (value) => `${value.toFixed(0)} ms`;

export function target(work, measured, goal, met) {
  targets.push([work, measured, goal, met ? 'met' : 'MISSED']);
}

export function ratio(work, value, base, most, holds = true) {
  const measured = `${(value / base).toFixed(most < 2 ? 2 : 1)}× (${ms(value)} / ${ms(base)})`;
  target(work, measured, `≤ ${most}×`, holds && value / base <= most);
}
