// Rounds of reports and patches on one file, whose three functions lie far apart.
import { IDEA_AGENDA } from './texts.js';
import { workspace } from './run.js';

export const AGENTS = ['ada', 'bo', 'cy', 'dee', 'eli', 'fay'];

/** A diff that replaces one line of text.js. */
export const edit = (line, code, path = 'text.js') =>
  `--- a/${path}\n+++ b/${path}\n@@ -${line - 1},3 +${line - 1},3 @@\n before(${line});\n-step(${line});\n+${code}\n after(${line});\n`;

export const newFile = (path, lines) =>
  `--- /dev/null\n+++ b/${path}\n@@ -0,0 +1,${lines.length} @@\n${lines.map((line) => `+${line}\n`).join('')}`;

export const codeOf = (word, length = 6) =>
  Array.from({ length }, (_, at) => `export const ${word}${at} = ${word}Of(${word}Input${at}, ${at});`);

/** A judge that is always right: works are one idea where their lines, patch first, hold the same one of some words. */
export const JUDGE = `const prompt = require('fs').readFileSync(0, 'utf8');
require('fs').appendFileSync(__dirname + '/prompts', prompt);
const wordIn = (text = '') => /cach|memo|remember/i.test(text) ? 'cache' : /backslash|shard|socket|font/i.exec(text)?.[0].toLowerCase();
const groups = {};
for (const { n, text, patch } of prompt.match(/^\\{.*/gm).map((line) => JSON.parse(line)))
  (groups[wordIn(patch) ?? wordIn(text) ?? 'plan ' + n] ??= []).push(n);
const ideas = Object.entries(groups).map(([name, plans]) => ({ name, plans }));
console.log(JSON.stringify({ question: /"question": "(\\w+)"/.exec(prompt)[1], ideas }));`;

/** A report is its summary, or its fields. `measured` takes more flags, and is gated. */
export function round(reports, diffs = [], agenda = {}) {
  const space = workspace({
    'agenda.json': { ...IDEA_AGENDA, ...agenda },
    'judge.cjs': JUDGE,
    'reports/.keep': '',
    ...Object.fromEntries(
      reports.map((one, at) => [
        `reports/${AGENTS[at]}.json`,
        typeof one === 'string' ? { summary: one } : one,
      ]),
    ),
    ...Object.fromEntries(diffs.map((diff, at) => [`diffs/${AGENTS[at]}.patch`, diff])),
  });
  const changes = diffs.length > 0 ? ['--changes', 'diffs/{agent}.patch'] : [];
  return {
    ...space,
    changes,
    judge: ['--judge', `node ${space.root}/judge.cjs`],
    measured: (...flags) =>
      space.run([
        'measure',
        'agenda.json',
        'reports',
        ...changes,
        '--fail-on-collapse',
        '--format',
        'json',
        ...flags.flat(),
      ]),
  };
}
