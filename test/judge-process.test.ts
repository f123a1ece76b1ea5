import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { audit, InputError } from '../src/index.js';
import { BIN, workspace } from './support/run.js';

const ROWS = [{ text: 'Alpha one' }, { text: 'Beta two' }];
const ENVELOPE =
  '{"type": "result", "subtype": "success", "is_error": true, "result": "Credit balance is too low"}';

test.each([
  ['the command', `"${BIN}" audit log.json --judge "$JUDGE"`],
  [
    'a program that calls the library',
    `--input-type=module -e 'import { audit } from "${resolve('dist/index.js')}"; audit(${JSON.stringify(ROWS)}, { judge: process.env.JUDGE })'`,
  ],
])('Ctrl-C on %s ends all that the judge started', (_, args) => {
  const { stdout } = workspace({ 'log.json': ROWS }).shell(
    `set -m; node ${args} & until [ -s pid ]; do sleep 0.05; done
    kill -INT $!; wait $!; echo $?
    isAlive() { grep -qs '^State:.[^Z]' /proc/$(cat pid)/status || { [ ! -d /proc ] && kill -0 $(cat pid); }; }
    for _ in $(seq 300); do isAlive || { echo ended; break; }; sleep 0.1; done`,
    { JUDGE: 'sleep 90 & echo $! > pid; wait' },
  );
  expect(stdout).toBe('130\nended\n');
});

test('an empty judge is a usage error', () => {
  expect(workspace({ 'log.json': ROWS }).run(['audit', 'log.json', '--judge', ''])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('It must be a command'),
  });
  expect(() => audit(ROWS, { judge: ' ' })).toThrow(InputError);
});

test.each([
  `echo '${ENVELOPE}'; echo 'Some banner' >&2; exit 1`,
  `printf '{\\n"session_id": "1",\\n"error": {"message": "Credit balance is too low"}\\n}' >&2; exit 1`,
  `echo 'Credit balance is too low'; exit 1`,
])('the warning keeps the reason of a judge that fails: %s', (judge) =>
  expect(audit(ROWS, { judge }).diagnostics[0].message).toContain('Credit balance is too low'),
);

test('a judge has files for its streams, and one that never stops writing is ended', () => {
  const { run } = workspace({ 'log.json': ROWS });
  const judge = `test -f /dev/stdin -a -f /dev/stdout -a -f /dev/stderr || exit; echo '{"ideas": [{"plans": [1, 2]}]}' & wait`;
  const audited = (command) => run(['audit', 'log.json', '-o', '-', '--judge', command]).json;
  expect([audited(judge).ideas.length, audit(ROWS, { judge }).ideas.length]).toEqual([1, 1]);
  expect(audited('yes').diagnostics[0].message).toContain('too long');
});
