import { briefFor } from '../uses/brief.js';
import { EXIT } from './exit-codes.js';
import { load } from './inputs.js';
import type { Outcome } from './outputs.js';

export interface BriefFlags {
  readonly agent?: string;
  readonly replan?: boolean;
  readonly round?: string;
}

export function runBrief(path: string, flags: BriefFlags): Outcome {
  const loaded = load(path, ['agenda', 'allocation']);
  return {
    stdout: briefFor({ ...flags, from: loaded }),
    diagnostics: loaded.diagnostics,
    exitCode: EXIT.done,
  };
}
