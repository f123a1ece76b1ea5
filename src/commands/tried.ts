import { claimsAt, claimsPlace, holdingClaims, saveClaims } from '../audit/git/claims-file.js';
import type { Landing } from '../audit/git/landing.js';
import { RECENT_COMMITS, recentWorkIn } from '../audit/git/recent-work.js';
import { aboutAudit } from '../audit/messages.js';
import {
  afterClaiming,
  DEFAULT_CLAIM_MINUTES,
  experimentOfClaim,
  liveAt,
  ownerName,
} from '../audit/tried/claims.js';
import { stopsWork, triedIn, type Asking } from '../audit/tried/tried.js';
import { diagnosed, ofFound, ofRun, type Diagnosed, type Diagnostics } from '../base/diagnosed.js';
import { InputError, located, refuse } from '../base/diagnostics.js';
import { demanded, repositoryHere } from '../changes/git/branches.js';
import { aboutChanges } from '../changes/messages.js';
import type { Tried } from '../formats.js';
import type { Experiment } from '../history/experiment.js';
import { aboutHistory } from '../history/messages.js';
import { andThen, type Pending } from '../ideas/judge/pending.js';
import { EXIT } from '../measure/gates.js';
import { DEFAULT_THRESHOLD, DEFAULT_TRIES } from '../round/agenda.js';
import { withAgent } from '../round/discover.js';
import { command, option, required, type Door, type ValuesIn } from './command.js';
import { delivered } from './door/outputs.js';
import { settled } from './door/settling.js';
import { printDiagnostics, type Outcome } from './door/streams.js';
import { loadExperiments, logArgument, SOURCES } from './experiments.js';
import { isText, NAME, TEXT, toggle, whole } from './holdings.js';
import { nameOfInput } from './inputs.js';
import { formatsOf } from './render.js';
import { ASKING, formatOption } from './shared-options.js';

const ARGUMENTS = {
  text: required('<text>', TEXT, 'the change that you mean to make, in a sentence'),
  log: {
    ...logArgument,
    help: `an experiment log, or a folder of logs, records or measurements; - is standard input (default: the open branches, and the base's last ${RECENT_COMMITS} commits)`,
  },
};

const OPTIONS = {
  ...SOURCES,
  tries: option(
    '<n>',
    whole(1),
    `how often an idea must not have helped, to be closed (default: ${DEFAULT_TRIES})`,
  ),
  agent: option('<name>', NAME, 'whose claims are your own (default: those of this worktree)'),
};

export const triedCommand = command({
  summary: 'say whether an idea was tried before, and claim it',
  description:
    "Print the nearest work, with its state and lesson, and the others' claims. Exits 1 where the idea is closed, or in progress.",
  examples: [
    'cohort tried "Cache query results in memory" --claim --agent ada',
    'cohort tried "Cache query results in memory" results.tsv',
  ],
  arguments: ARGUMENTS,
  options: OPTIONS,
  flags: {
    claim: toggle('check and claim in one step, so that others see it at once', {
      conflicts: ['release', 'ask', 'answer'],
    }),
    release: toggle('give up your claim with this text', { conflicts: ['ask', 'answer'] }),
    expires: option('<minutes>', whole(1), `how long the claim holds (default: ${DEFAULT_CLAIM_MINUTES})`, {
      needs: ['claim'],
    }),
    format: formatOption(formatsOf('tried')),
    ...ASKING,
  },
  start: trying,

  run(start, flags) {
    const { text, claim, release, expires = DEFAULT_CLAIM_MINUTES } = flags;
    const deliver = (done: Diagnosed<Tried>): Promise<Outcome> =>
      delivered(done, flags, stopsWork(done.result) ? EXIT.gateFailed : EXIT.done);
    if (!claim && !release) return settled(start, flags, deliver);

    const place = claimsPlace() ?? refuse(aboutAudit.nowhere_to_claim());
    async function recorded({ result, diagnostics }: Diagnosed<Tried>): Promise<Outcome> {
      if (stopsWork(result)) return deliver({ result: { ...result, claim: 'refused' }, diagnostics });
      const now = Date.now();
      const after = afterClaiming(
        liveAt(claimsAt(place), now),
        flags.agent ?? place.worktree,
        text,
        now,
        release ? null : expires,
      );
      await saveClaims(place, after.claims);
      return deliver({ result: { ...result, claim: after.claim }, diagnostics });
    }
    return holdingClaims(
      place,
      () => settled(start, release ? { ...flags, judge: false } : flags, recorded),
      (notice) => printDiagnostics([notice]),
    );
  },
});

type TriedValues = ValuesIn<typeof ARGUMENTS & typeof OPTIONS> & { readonly release?: boolean };

const NO_LANDINGS = (): Map<Experiment, Landing> => new Map();

function trying(values: TriedValues, door: Door): Pending<Diagnosed<Tried>> {
  const { text, tries = DEFAULT_TRIES, threshold = DEFAULT_THRESHOLD, release } = values;
  if (text.trim() === '') refuse(aboutAudit.needs_text());
  const now = Date.now();
  // A caller's own log is all that the library reads for it.
  const place = door.ownsProcess || !values.log ? claimsPlace() : null;
  const claims = place ? liveAt(claimsAt(place), now) : [];
  const caller = values.agent ?? place?.worktree ?? '';
  const { works, landingsOf, diagnostics } = release
    ? { works: [], landingsOf: NO_LANDINGS, diagnostics: ofRun([]) }
    : worksFor(values, door);
  const claimed = release ? [] : claims.map((claim) => experimentOfClaim(claim, caller));
  const others = claims
    .filter(({ owner }) => owner !== caller)
    .map((claim) => ({ ...claim, owner: ownerName(claim.owner) }));
  if (!values.log) door.showStatus(`Searching ${works.length} branches and commits`);
  const pending = triedIn({ text, works: [...works, ...claimed], tries, threshold, now, landingsOf });
  door.showStatus('');
  return andThen(pending, (result) => diagnosed({ ...result, claims: others }, [diagnostics]));
}

function worksFor(
  values: TriedValues,
  door: Door,
): Pick<Asking, 'works' | 'landingsOf'> & { diagnostics: Diagnostics } {
  const { log: given, branches, base, commits } = values;
  if (!given && commits === undefined) {
    const repository = repositoryHere(
      branches === undefined ? aboutAudit.needs_log() : aboutChanges.needs_repository(),
    );
    const recent = demanded(() =>
      recentWorkIn(repository, isText(branches) ? withAgent(branches, '*') : undefined, base),
    );
    return { ...recent, diagnostics: ofFound('', recent.diagnostics) };
  }
  const { log, diagnostics } = loadExperiments(values, door, null);
  // To answer "new" of a source that could not be read would be a guess.
  if (
    given &&
    log.experiments.length === 0 &&
    (log.lost.length > 0 || diagnostics.printed.some(({ severity }) => severity !== 'note'))
  )
    throw new InputError([...diagnostics.printed, located(aboutHistory.empty_log(), nameOfInput(given))]);
  return { works: log.experiments, landingsOf: NO_LANDINGS, diagnostics };
}
