import { axisVerdict } from '../messages/measurement.js';
import type { AxisMeasurement, Measurement } from '../model/formats.js';
import { titled } from './blocks.js';
import { markupText } from './escape.js';

/** An axis that is only watched fails nothing, so its collapse is skipped. */
function resultOf({ verdict, gated }: AxisMeasurement): 'failure' | 'skipped' | 'passed' {
  return verdict === 'healthy' ? 'passed' : verdict === 'collapsed' && gated ? 'failure' : 'skipped';
}

export function junit(measurement: Measurement): string {
  const { axes, round } = measurement;
  const total = (result: string): number => axes.filter((axis) => resultOf(axis) === result).length;
  const totals = `tests="${axes.length}" failures="${total('failure')}" errors="0" skipped="${total('skipped')}"`;
  const cases = axes.flatMap((axis) => {
    const message = markupText(axisVerdict(axis, measurement));
    const detail = {
      failure: `<failure type="${axis.cause ?? 'collapsed'}" message="${message}">${message}</failure>`,
      skipped: `<skipped message="${message}"/>`,
      passed: `<system-out>${message}</system-out>`,
    }[resultOf(axis)];
    return [
      `    <testcase classname="cohort" name="${markupText(axis.axis)}">`,
      `      ${detail}`,
      '    </testcase>',
    ];
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="cohort" ${totals}>`,
    `  <testsuite name="${markupText(titled('Measurement', round))}" ${totals}>`,
    ...cases,
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}
