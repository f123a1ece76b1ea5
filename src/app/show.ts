import type { Format } from '../uses/formats.js';
import { renderedStory, type Display } from '../uses/render.js';
import { EXIT } from './exit-codes.js';
import { load } from './inputs.js';
import { delivered, renderRequest, type Outcome } from './outputs.js';

export interface ShowFlags {
  readonly agent?: string;
  readonly format?: Format;
}

export async function runShow(
  path: string,
  { agent, format = 'table' }: ShowFlags,
  display: Display,
): Promise<Outcome> {
  const loaded = load(path, ['allocation', 'measurement']);
  if (agent !== undefined)
    return {
      ...renderedStory(loaded, agent, await renderRequest(format, display, [])),
      diagnostics: [],
      exitCode: EXIT.done,
    };
  const result = loaded.kind === 'allocation' ? loaded.allocation : loaded.measurement;
  return delivered({ result, diagnostics: result.diagnostics }, { format }, display);
}
