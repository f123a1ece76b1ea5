import { join, sep } from 'node:path';
import { isPresent } from '../io/files.js';
import { starterFiles } from '../io/starter.js';
import { createFiles } from '../io/write.js';
import { nextSteps } from '../messages/commands.js';
import { finding } from '../messages/diagnostics.js';
import { logText } from '../render/escape.js';
import { refuse } from '../uses/input-error.js';
import { EXIT } from './exit-codes.js';
import type { Outcome } from './outputs.js';

export function runInit(folder: string): Outcome {
  const files = [...starterFiles()];
  // Samples must not join real pools or reports, so an existing folder of either counts as taken.
  const taken = files.map(([name]) => join(folder, name.split(sep)[0]!)).find(isPresent);
  if (taken !== undefined) refuse(finding('already_exists'), taken);
  const failure = createFiles(new Map(files.map(([name, text]) => [join(folder, name), text])));
  if (failure) refuse(finding('cannot_write', failure), folder);
  return { stdout: nextSteps(logText(folder)), diagnostics: [], exitCode: EXIT.done };
}
