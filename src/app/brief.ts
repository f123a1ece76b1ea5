import { briefFor } from '../uses/brief.js';
import { saidOf } from '../uses/history.js';
import { EXIT } from './exit-codes.js';
import { load } from './inputs.js';
import type { Outcome } from './outputs.js';
import { loadHistory, type HistoryFlags } from './pasts.js';

export interface BriefFlags extends HistoryFlags {
  readonly agent?: string;
  readonly replan?: boolean;
  readonly round?: string;
}

export function runBrief(path: string, flags: BriefFlags): Outcome {
  const loaded = load(path, ['agenda', 'allocation']);
  const history = loadHistory(flags);
  return {
    stdout: briefFor({ ...flags, from: loaded, history }),
    diagnostics: [...loaded.diagnostics, ...saidOf(history).printed],
    exitCode: EXIT.done,
  };
}
