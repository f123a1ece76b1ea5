import { discoverOrFile, isPattern } from '../io/discover.js';
import { readNamed, statOf } from '../io/files.js';
import { checkVerdict } from '../messages/commands.js';
import { finding } from '../messages/diagnostics.js';
import { MAX_TRANSCRIPT_BYTES } from '../read/limits.js';
import { planOf } from '../read/plan.js';
import { json } from '../render/data.js';
import { anyones, checkFiles, type ToCheck } from '../uses/check.js';
import { refuse } from '../uses/input-error.js';
import { EXIT } from './exit-codes.js';
import { filesIn, listed, load } from './inputs.js';
import type { Outcome } from './outputs.js';

export interface CheckFlags {
  readonly pool?: readonly string[];
  readonly report?: readonly string[];
  readonly agents?: readonly string[];
  readonly round?: string;
  readonly format?: 'table' | 'json';
}

export function runCheck(planPath: string, flags: CheckFlags): Outcome {
  const plan = load(planPath, ['agenda', 'allocation']);
  const { intents } = planOf(plan, flags);
  if ([...(flags.pool ?? []), ...(flags.report ?? [])].filter((path) => path === '-').length > 1)
    refuse(finding('one_stdin'));
  const filesAt = (path: string): ToCheck =>
    path === '-'
      ? anyones('<stdin>', readNamed('/dev/stdin', MAX_TRANSCRIPT_BYTES))
      : {
          ...filesIn(
            path,
            listed(path, () => discoverOrFile(path, intents && [...intents.keys()])),
          ),
          areAll: isPattern(path) || statOf(path)?.isDirectory() === true,
        };
  const check = checkFiles({
    ...flags,
    plan,
    pools: flags.pool?.map(filesAt) ?? [],
    reports: flags.report?.map(filesAt) ?? [],
  });
  return {
    stdout: flags.format === 'json' ? json(check) : `${checkVerdict(check)}\n`,
    diagnostics: check.diagnostics,
    exitCode: check.ok ? EXIT.done : EXIT.gateFailed,
  };
}
