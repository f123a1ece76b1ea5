import { aboutAudit } from '../audit/messages.js';
import { searched, stopsWork, triedIn } from '../audit/tried.js';
import { diagnosed, type Diagnosed } from '../base/diagnosed.js';
import { refuse } from '../base/diagnostics.js';
import type { Tried } from '../formats.js';
import type { Pending } from '../ideas/judge/pending.js';
import { samenessOf, wordingIn } from '../ideas/sameness.js';
import { EXIT } from '../measure/gates.js';
import { DEFAULT_THRESHOLD, DEFAULT_TRIES } from '../round/agenda.js';
import { command, option, required } from './command.js';
import { delivered } from './door/outputs.js';
import { settled } from './door/settling.js';
import { loadExperiments, logArgument, SOURCES } from './experiments.js';
import { TEXT, whole } from './holdings.js';
import { formatsOf } from './render.js';
import { ASKING, formatOption } from './shared-options.js';

export const triedCommand = command({
  summary: 'say whether an idea was tried before',
  description:
    'Print the nearest earlier work, with its outcome and lesson. Exits 1 where the idea is closed, or in progress on a branch.',
  examples: ['cohort tried "Cache query results in memory" results.tsv'],
  arguments: {
    text: required('<text>', TEXT, 'the change that you mean to make, in a sentence'),
    log: logArgument,
  },
  options: {
    ...SOURCES,
    tries: option(
      '<n>',
      whole(1),
      `how often an idea must not have helped, to be closed (default: ${DEFAULT_TRIES})`,
    ),
  },
  flags: { format: formatOption(formatsOf('tried')), ...ASKING },

  start(values, door): Pending<Diagnosed<Tried>> {
    const { text, tries = DEFAULT_TRIES, threshold = DEFAULT_THRESHOLD } = values;
    if (text.trim() === '') refuse(aboutAudit.needs_text());
    const { log, diagnostics } = loadExperiments(values, door, null);
    const history = searched(log.experiments);
    const built = samenessOf(threshold, history, [{ text }]);
    // No patch is read here, so nothing could tell what a text such as "wip" stands for.
    const works = built.works.filter((one) => one.text === text || !wordingIn(built, one.text).isVague);
    return {
      sameness: { ...built, works },
      finish: (sameness) => diagnosed(triedIn(sameness, text, history, tries), [diagnostics]),
    };
  },

  run: (start, flags) =>
    settled(start, flags, (done) =>
      delivered(done, flags, stopsWork(done.result) ? EXIT.gateFailed : EXIT.done),
    ),
});
