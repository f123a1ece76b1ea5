import { join, sep } from 'node:path';
import type { Command } from 'commander';
import { refuse } from '../../base/diagnostics.js';
import { isPresent } from '../../base/system/files.js';
import { createFiles, demandWritten } from '../../base/system/write.js';
import { EXIT } from '../../measure/gates.js';
import { logText } from '../../output/escape.js';
import { aboutCommands } from '../messages.js';
import { nextSteps, skillWritten } from '../wording.js';
import { example } from './flags.js';
import { skillText, starterFiles } from './starter.js';
import { finishing, type Outcome } from './streams.js';

/** Codex, Gemini CLI and opencode look in the first, and Claude Code in the second. */
const SKILL_FOLDERS = ['.agents/skills', '.claude/skills'];

export function add(program: Command): void {
  program
    .command('init')
    .summary('write a starter agenda with samples')
    .description('Write a commented agenda with sample pools and reports. Nothing is overwritten.')
    .argument('[dir]', 'where to write them', '.')
    .option('--skill', 'write only the skill with which a coding agent runs a round for its subagents')
    .addHelpText('after', example('cohort init demo', 'cohort init --skill'))
    .action(finishing(runInit));
}

function runInit(folder: string, { skill }: { skill?: boolean }): Outcome {
  const files = skill
    ? SKILL_FOLDERS.map((skills) => [join(skills, 'cohort', 'SKILL.md'), skillText()] as const)
    : [...starterFiles()];
  // Samples must not join real pools or reports, so an existing folder of either counts as taken.
  const taken = files.map(([name]) => join(folder, skill ? name : name.split(sep)[0]!)).find(isPresent);
  if (taken !== undefined) refuse(aboutCommands.already_exists(), taken);
  demandWritten(createFiles(new Map(files.map(([name, text]) => [join(folder, name), text]))), folder);
  const said = skill
    ? skillWritten(files.map(([name]) => logText(join(folder, name))))
    : nextSteps(logText(folder));
  return { stdout: said, diagnostics: [], exitCode: EXIT.done };
}
