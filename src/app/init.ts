import { join, sep } from 'node:path';
import { isPresent } from '../io/files.js';
import { skillText, starterFiles } from '../io/starter.js';
import { createFiles } from '../io/write.js';
import { nextSteps, skillWritten } from '../messages/commands.js';
import { finding } from '../messages/diagnostics.js';
import { logText } from '../render/escape.js';
import { refuse } from '../uses/input-error.js';
import { EXIT } from './exit-codes.js';
import type { Outcome } from './outputs.js';

/** Codex, Gemini CLI and opencode look in the first, and Claude Code in the second. */
const SKILL_FOLDERS = ['.agents/skills', '.claude/skills'];

export function runInit(folder: string, { skill }: { skill?: boolean }): Outcome {
  const files = skill
    ? SKILL_FOLDERS.map((skills) => [join(skills, 'cohort', 'SKILL.md'), skillText()] as const)
    : [...starterFiles()];
  // Samples must not join real pools or reports, so an existing folder of either counts as taken.
  const taken = files.map(([name]) => join(folder, skill ? name : name.split(sep)[0]!)).find(isPresent);
  if (taken !== undefined) refuse(finding('already_exists'), taken);
  const failure = createFiles(new Map(files.map(([name, text]) => [join(folder, name), text])));
  if (failure) refuse(finding('cannot_write', failure), folder);
  const said = skill
    ? skillWritten(files.map(([name]) => logText(join(folder, name))))
    : nextSteps(logText(folder));
  return { stdout: said, diagnostics: [], exitCode: EXIT.done };
}
