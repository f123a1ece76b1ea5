import { dirname } from 'node:path';
import { loadDocument } from '../inputs/load.js';
import { latestResultAt, roundFolderOf } from '../inputs/round-folder.js';
import { mergeOfRoundAt } from '../next/ending/merge.js';
import { mergeSuggestion } from '../next/view.js';
import { resultOf } from '../round/read/stored.js';
import { defineCommand, option, requiredOption } from './command.js';
import { deliver, renderRequest } from './frontends/outputs.js';
import { inputOf, TEXT, wholeNumber } from './option-types.js';
import { ALL_FORMATS, renderStory, type Result } from './render.js';
import { formatOption } from './shared-options.js';

export const showCommand = defineCommand({
  summary: 'print a round, or a stored result, again',
  description: 'Print a stored result as its command did.',
  examples: ['cohort show rounds/1', 'cohort show allocation.json --agent ada'],
  arguments: {
    file: requiredOption(
      '<file>',
      inputOf<Result>('a result'),
      "a round's folder, an allocation, a measurement, an audit or a sweep",
    ),
  },
  options: {
    agent: option('<id>', TEXT, "tell one agent's story"),
    format: formatOption(ALL_FORMATS),
    width: option(null, wholeNumber(20), 'of a table, in columns'),
  },
  flags: {},
  start: ({ file }) =>
    resultOf(loadDocument(latestResultAt(file), ['allocation', 'measurement', 'audit', 'sweep'])),

  async run(start, { file: given, agent, format = 'table' }) {
    const file = latestResultAt(given);
    if (agent !== undefined)
      return renderStory(
        loadDocument(file, ['allocation', 'measurement']),
        agent,
        await renderRequest(format),
      );
    const result = start();
    // A round writes its own work orders, so its allocation must not tell the user to.
    const hidesNextSteps = 'path' in file && roundFolderOf(file.path) !== null;
    const merge = 'path' in file && 'result' in result ? mergeOfRoundAt(dirname(file.path)) : null;
    const commands = merge === null ? [] : [mergeSuggestion(merge)];
    return deliver(
      { result, diagnostics: result.diagnostics },
      { format, settles: false, hidesNextSteps, commands },
    );
  },
});
