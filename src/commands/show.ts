import { resultOf } from '../round/read/stored.js';
import { command, option, required } from './command.js';
import { delivered, renderRequest } from './door/outputs.js';
import { input, TEXT, whole } from './holdings.js';
import { load } from './inputs.js';
import { ALL_FORMATS, renderedStory, type Result } from './render.js';
import { formatOption } from './shared-options.js';

export const showCommand = command({
  summary: 'print a stored result again',
  description: 'Print a stored result as its command did.',
  examples: ['cohort show allocation.json --agent ada'],
  arguments: {
    file: required('<file>', input<Result>('a result'), 'an allocation, a measurement, an audit or a sweep'),
  },
  options: {
    agent: option('<id>', TEXT, "tell one agent's story"),
    format: formatOption(ALL_FORMATS),
    width: option(null, whole(20), 'of a table, in columns'),
  },
  flags: {},
  start: ({ file }) => resultOf(load(file, ['allocation', 'measurement', 'audit', 'sweep'])),

  async run(start, { file, agent, format = 'table' }) {
    if (agent !== undefined)
      return renderedStory(load(file, ['allocation', 'measurement']), agent, await renderRequest(format));
    const result = start();
    return delivered({ result, diagnostics: result.diagnostics }, { format, settles: false });
  },
});
