import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, sep } from 'node:path';
import { refuse } from '../base/diagnostics.js';
import { isPresent } from '../base/system/files.js';
import { createFiles, refuseIfUnwritten } from '../base/system/write.js';
import { series, shellWord } from '../base/words.js';
import { logText } from '../output/escape.js';
import { defineCommand, option } from './command.js';
import type { Outcome } from './frontends/streams.js';
import { aboutCommands } from './messages.js';
import { switchOption, TEXT } from './option-types.js';

/** Codex, Gemini CLI and opencode look in the first, and Claude Code in the second. */
const SKILL_FOLDERS = ['.agents/skills', '.claude/skills'];

export const initCommand = defineCommand({
  summary: 'write a starter agenda with samples',
  description:
    'Write a commented agenda, its schema, and a folder of sample pools and reports. Nothing is overwritten.',
  examples: ['cohort init demo', 'cohort init --skill'],
  arguments: { folder: option('[dir]', TEXT, 'where to write them (default: here)') },
  options: {
    skill: switchOption('write only the skill with which a coding agent runs a round for its subagents'),
  },
  flags: {},

  start({ folder = '.', skill }): Outcome {
    const files = skill
      ? SKILL_FOLDERS.map((skills) => [join(skills, 'cohort', 'SKILL.md'), skillText()] as const)
      : [...starterFiles()];
    // The samples must not mix with other files, so an existing folder of that name counts as taken.
    const taken = files.map(([name]) => join(folder, skill ? name : name.split(sep)[0]!)).find(isPresent);
    if (taken !== undefined) refuse(aboutCommands.already_exists(), taken);
    refuseIfUnwritten(createFiles(new Map(files.map(([name, text]) => [join(folder, name), text]))), folder);
    const written = series(files.map(([name]) => logText(join(folder, name))));
    return {
      stdout: skill
        ? `Wrote ${written}.\nAsk your coding agent to run a round with cohort.\n`
        : nextSteps(logText(folder)),
    };
  },

  run: (start) => start(),
});

const packageRoot = (): string =>
  dirname(createRequire(import.meta.url).resolve('cohort-allocator/package.json'));

const skillText = (): string => readFileSync(join(packageRoot(), 'skills', 'cohort', 'SKILL.md'), 'utf8');

/** Returns the files that `cohort init` writes, by relative path. They are data, since the code knows no axis by name. */
function starterFiles(): Map<string, string> {
  const root = packageRoot();
  const starter = join(root, 'fixtures', 'starter');
  const names = readdirSync(starter, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.yaml'))
    .sort();
  return new Map([
    ...names.map((name) => [name, readFileSync(join(starter, name), 'utf8')] as const),
    ['agenda.schema.json', readFileSync(join(root, 'schemas', 'agenda.schema.json'), 'utf8')],
  ]);
}

function nextSteps(folder: string): string {
  return [
    'Wrote agenda.yaml, its schema, and samples/.',
    'To see a verdict with no agent, try the samples. You can then delete them.',
    '',
    ...(folder === '.' ? [] : [`  cd ${shellWord(folder)}`]),
    '  cohort allocate agenda.yaml samples/pools --ideas samples/ideas.yaml -o samples/allocation.json',
    '  cohort measure samples/allocation.json samples/reports --ideas samples/ideas.yaml',
    '',
    'For a real round, write your task and your commands into the agenda, and name your agent:',
    '',
    '  cohort run --with claude',
    '',
  ].join('\n');
}
