import { join, sep } from 'node:path';
import type { Command } from 'commander';
import { EXIT } from '../gate/exit-codes.js';
import { isPresent } from '../io/files.js';
import { skillText, starterFiles } from '../io/starter.js';
import { createFiles, demandWritten } from '../io/write.js';
import { nextSteps, skillWritten } from '../messages/commands.js';
import { finding } from '../messages/diagnostics.js';
import { refuse } from '../messages/input-error.js';
import { logText } from '../render/escape.js';
import { example } from './flags.js';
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
  if (taken !== undefined) refuse(finding('already_exists'), taken);
  demandWritten(createFiles(new Map(files.map(([name, text]) => [join(folder, name), text]))), folder);
  const said = skill
    ? skillWritten(files.map(([name]) => logText(join(folder, name))))
    : nextSteps(logText(folder));
  return { stdout: said, diagnostics: [], exitCode: EXIT.done };
}
