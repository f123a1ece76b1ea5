import { loadDocument } from '../inputs/load.js';
import { resultOf } from '../round/read/stored.js';
import { defineCommand, option, requiredOption } from './command.js';
import { deliver, renderRequest } from './frontends/outputs.js';
import { inputOf, TEXT, wholeNumber } from './option-types.js';
import { ALL_FORMATS, renderStory, type Result } from './render.js';
import { formatOption } from './shared-options.js';

export const showCommand = defineCommand({
  summary: 'print a stored result again',
  description: 'Print a stored result as its command did.',
  examples: ['cohort show allocation.json --agent ada'],
  arguments: {
    file: requiredOption(
      '<file>',
      inputOf<Result>('a result'),
      'an allocation, a measurement, an audit or a sweep',
    ),
  },
  options: {
    agent: option('<id>', TEXT, "tell one agent's story"),
    format: formatOption(ALL_FORMATS),
    width: option(null, wholeNumber(20), 'of a table, in columns'),
  },
  flags: {},
  start: ({ file }) => resultOf(loadDocument(file, ['allocation', 'measurement', 'audit', 'sweep'])),

  async run(start, { file, agent, format = 'table' }) {
    if (agent !== undefined)
      return renderStory(
        loadDocument(file, ['allocation', 'measurement']),
        agent,
        await renderRequest(format),
      );
    const result = start();
    return deliver({ result, diagnostics: result.diagnostics }, { format, settles: false });
  },
});
