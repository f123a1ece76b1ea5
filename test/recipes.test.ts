// The recipes of the manual, run against programs that only say how they were called.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { poolIn } from './support/reading.js';
import { workspace } from './support/run.js';

const recipe = (title) =>
  new RegExp(`### ${title}[^]*?\`\`\`bash\\n([^]*?)\`\`\``).exec(readFileSync('docs/agents.md', 'utf8'))[1];

test("Gemini's policy is found from a worktree, and without it nothing runs", () => {
  const { shell, root } = workspace({ 'wt/x': '' });
  const { stdout } = shell(
    `gemini() { echo "\${@: -1}"; }\n${recipe('Gemini')}\ncd wt; plan; rm ../*.toml; plan || echo refused`,
  );
  expect(stdout).toBe(`${root}/read-only.toml\nrefused\n`);
});

test("Gemini's fatal error is saved, and read amid its other messages", () => {
  const error = JSON.stringify({ session_id: 's', error: { message: 'Quota exceeded' } }, null, 2);
  const { stdout } = workspace().shell(
    `gemini() { echo 'Loaded cached credentials.' >&2; echo '${error}' >&2; }\n${recipe('Gemini')}\nplan`,
  );
  expect(poolIn(stdout, 'ada.md').warnings[0].message).toContain('Quota exceeded');
});

test.each([
  ['2', true],
  ['1', false],
])('opencode %s plans with edits and commands denied', (version, isStandalone) => {
  const { stdout } = workspace().shell(
    `opencode() { echo "$OPENCODE_CONFIG_CONTENT"; echo "$@"; }\n${recipe(`opencode ${version}`)}\nplan`,
  );
  const [config, args] = stdout.split('\n');
  expect([JSON.parse(config).permission, args.includes('--standalone')]).toMatchObject([
    { edit: 'deny', bash: 'deny' },
    isStandalone,
  ]);
});
