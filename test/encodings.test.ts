import { expect, test } from 'vitest';
import { workspace } from './support/run.js';

const AGENDA = 'axes: { idea: { from: text } }\n';
const latin = (text) => Buffer.from(text, 'latin1');

test.each([
  ['agenda.yaml', latin(`task: caf\xe9\n${AGENDA}`), 'check agenda.yaml', 2],
  ['agenda.yaml', Buffer.from(AGENDA, 'utf16le'), 'check agenda.yaml', 2],
  ['ideas.yaml', latin('ideas: [{ texts: [caf\xe9] }]'), 'check agenda.yaml --ideas ideas.yaml', 2],
  ['ideas.yaml', latin('# caf\xe9'), 'check agenda.yaml --ideas ideas.yaml', 2],
  ['log.csv', latin('description\nRank the caf\xe9s\n'), 'audit log.csv', 0],
  [
    'pools/ada.yaml',
    latin('candidates: [{ id: a, title: caf\xe9, quality: 1 }]'),
    'allocate agenda.yaml pools',
    0,
  ],
])('%s in another encoding is named, and never guessed at', (name, bytes, command, status) => {
  const ran = workspace({ 'agenda.yaml': AGENDA, [name]: bytes }).run(command);
  expect(ran).toMatchObject({
    status,
    stderr: expect.stringMatching(`${name}: (error|warning): .*ave it as UTF-8`),
  });
  expect(ran.stdout.includes('1 ')).toBe(status === 0);
});
