import type { AxisMeasurement, Measurement } from '../formats.js';
import { titled } from '../output/blocks.js';
import { markupText } from '../output/escape.js';
import { axisVerdict, missingGate } from './wording.js';

/** An axis that is only watched fails nothing, so its collapse is skipped. */
function resultOf({ verdict, gated }: AxisMeasurement): 'failure' | 'skipped' | 'passed' {
  return verdict === 'healthy' ? 'passed' : verdict === 'collapsed' && gated ? 'failure' : 'skipped';
}

export function junit(measurement: Measurement): string {
  const { axes, round } = measurement;
  const tests = [
    ...axes.map((axis) => ({
      name: axis.axis,
      result: resultOf(axis),
      type: axis.cause ?? 'collapsed',
      text: axisVerdict(axis, measurement),
    })),
    ...missingGate(measurement).map((text) => ({
      name: 'max_missing',
      result: 'failure' as const,
      type: 'max_missing',
      text,
    })),
  ];
  const total = (result: string): number => tests.filter((test) => test.result === result).length;
  const totals = `tests="${tests.length}" failures="${total('failure')}" errors="0" skipped="${total('skipped')}"`;
  const cases = tests.flatMap(({ name, result, type, text }) => {
    const message = markupText(text);
    const detail = {
      failure: `<failure type="${type}" message="${message}">${message}</failure>`,
      skipped: `<skipped message="${message}"/>`,
      passed: `<system-out>${message}</system-out>`,
    }[result];
    return [
      `    <testcase classname="cohort" name="${markupText(name)}">`,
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
