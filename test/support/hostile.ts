import { candidate, workspace } from './run.js';

export const HOSTILE = [
  '<script>alert(1)</script>',
  'a|b',
  '`code`',
  ']]>',
  '%0A::error::x',
  '@name #12',
  '\u001b[31m\u009b\u202ered\r',
  '::warning::x',
  '##[error]x',
  '[l](http://a.example) **b**',
  'x\n::add-mask::y',
  '"\'&amp;',
];

/** A measured round in which every name is one of these. */
export function hostileRound() {
  const [axis, round] = [HOSTILE.join(' '), HOSTILE.toReversed().join(' ')];
  const labelled = (label) => ({ labels: { [axis]: label } });
  const files = HOSTILE.flatMap((text, index) => [
    [
      `p/${index}.json`,
      {
        agent: text.trim(),
        choice: `no ${text}`,
        candidates: [candidate(text, 9, null, { ...labelled(text), title: axis })],
      },
    ],
    [
      `r/${index}.json`,
      {
        agent: text.trim(),
        candidate: `not ${text}`,
        summary: axis,
        ...labelled(index < 10 ? HOSTILE[0] : text),
      },
    ],
  ]);
  const space = workspace({
    'agenda.json': {
      round,
      axes: { [axis]: { cap: 1 } },
      targets: [{ name: axis, min: 99, distinct: axis }],
    },
    ...Object.fromEntries(files),
    'log.json': HOSTILE.map((text) => ({ id: text, agent: text, round, description: axis })),
  });
  space.run('allocate agenda.json p -o a.json');
  space.run('measure a.json r -o m.json');
  return { ...space, commands: ['show a.json', 'show m.json', 'trend m.json', 'audit log.json'] };
}
