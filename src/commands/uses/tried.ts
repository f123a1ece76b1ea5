import { aboutAudit } from '../../audit/messages.js';
import { searched, triedIn } from '../../audit/tried.js';
import { diagnosed, type Diagnosed } from '../../base/diagnosed.js';
import { refuse } from '../../base/diagnostics.js';
import type { Tried } from '../../formats.js';
import type { LoadedLog } from '../../history/experiment.js';
import type { Pending } from '../../ideas/judge/pending.js';
import { samenessOf, wordingIn } from '../../ideas/sameness.js';
import { DEFAULT_THRESHOLD } from '../../round/agenda.js';
import { logDiagnostics } from './audit.js';

export interface TriedRequest extends LoadedLog {
  readonly text: string;
  readonly tries?: number | undefined;
  readonly threshold?: number | undefined;
}

export function triedBefore({
  text,
  tries = 1,
  threshold = DEFAULT_THRESHOLD,
  ...loaded
}: TriedRequest): Pending<Diagnosed<Tried>> {
  if (text.trim() === '') refuse(aboutAudit.needs_text());
  const history = searched(loaded.log.experiments);
  const built = samenessOf(threshold, history, [{ text }]);
  // No patch is read here, so nothing could tell what a text such as "wip" stands for.
  const texts = built.texts.filter((one) => one === text || !wordingIn(built, one).isVague);
  return {
    sameness: { ...built, texts },
    finish: (sameness) => diagnosed(triedIn(sameness, text, history, tries), [logDiagnostics(loaded)]),
  };
}
