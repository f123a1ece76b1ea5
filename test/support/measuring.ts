import { measure } from '../../src/index.js';
import { expectValid } from './schemas.js';

/** One letter an agent, or one word. "-" is no plan or no report, "?" a report with no label, and "!" a crash. */
export function measured(planned, built, axis = {}, options = {}) {
  const agents = Object.fromEntries(
    [...planned].map((label, index) => [`a${index}`, { planned: { family: label === '-' ? null : label } }]),
  );
  const reportOf = (label) =>
    label === '!'
      ? { status: 'crashed', labels: { family: 'z' } }
      : { labels: { family: label === '?' ? null : label } };
  const reports = Object.fromEntries(
    [...built].flatMap((label, index) => (label === '-' ? [] : [[`a${index}`, reportOf(label)]])),
  );
  const measurement = measure({ agents, axes: { family: axis } }, reports, options);
  expectValid('measurement', measurement);
  return { ...measurement, axis: measurement.axes[0] };
}
