import { searched, triedIn } from '../history/tried.js';
import { samenessOf, wordingIn } from '../ideas/sameness.js';
import { finding } from '../messages/diagnostics.js';
import { refuse } from '../messages/input-error.js';
import type { LoadedLog } from '../model/experiment.js';
import type { Tried } from '../model/formats.js';
import { DEFAULT_THRESHOLD } from '../model/ideas.js';
import { logDiagnostics } from './audit.js';
import { diagnosed, type Diagnosed } from './given.js';
import type { Pending } from './judge.js';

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
  if (text.trim() === '') refuse(finding('needs_text'));
  const history = searched(loaded.log.experiments);
  const built = samenessOf(threshold, history, [{ text }]);
  // No patch is read here, so nothing could tell what a text such as "wip" stands for.
  const texts = built.texts.filter((one) => one === text || !wordingIn(built, one).isVague);
  return {
    sameness: { ...built, texts },
    finish: (sameness) => diagnosed(triedIn(sameness, text, history, tries), [logDiagnostics(loaded)]),
  };
}
