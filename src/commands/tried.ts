import { claimsAt, claimsPlace, saveClaims, withClaimsLock } from '../audit/git/claims-file.js';
import type { Landing } from '../audit/git/landing.js';
import { RECENT_COMMITS, recentWorkIn } from '../audit/git/recent-work.js';
import { aboutAudit } from '../audit/messages.js';
import {
  applyClaim,
  DEFAULT_CLAIM_MINUTES,
  experimentOfClaim,
  MAX_CLAIM_MINUTES,
  ownerName,
  unexpiredClaims,
} from '../audit/tried/claims.js';
import { checkIfTried, stopsWork, type TriedRequest } from '../audit/tried/tried.js';
import { isText } from '../base/collections.js';
import {
  diagnosticsOfRun,
  diagnosticsUnder,
  withDiagnostics,
  type Diagnosed,
  type Diagnostics,
} from '../base/diagnosed.js';
import { InputError, refuse, toDiagnostic } from '../base/diagnostics.js';
import { findRepositoryHere, gitOrRefuse, repositoryOrRefuse } from '../changes/git/branches.js';
import type { Attempt, Repository } from '../changes/git/git.js';
import { aboutChanges } from '../changes/messages.js';
import type { Tried } from '../formats.js';
import type { Experiment } from '../history/experiment.js';
import { aboutHistory } from '../history/messages.js';
import { mapPending, withIdeasFile, type Pending } from '../ideas/index.js';
import { nameOfInput } from '../inputs/input.js';
import { campaignIdeasFor } from '../inputs/round-folder.js';
import { EXIT } from '../measure/gates.js';
import { DEFAULT_THRESHOLD, DEFAULT_TRIES } from '../round/agenda.js';
import { withAgent } from '../round/discover.js';
import { defineCommand, option, requiredOption, type Frontend, type OptionValues } from './command.js';
import { loadExperiments, logArgument, SOURCE_OPTIONS } from './experiments.js';
import { deliver } from './frontends/outputs.js';
import { settleAndContinue } from './frontends/settling.js';
import { printNotice, type Outcome } from './frontends/streams.js';
import { NAME, switchOption, TEXT, wholeNumber } from './option-types.js';
import { formatsOf } from './render.js';
import { ASK_FLAGS, formatOption } from './shared-options.js';

const ARGUMENTS = {
  text: requiredOption('<text>', TEXT, 'the change that you mean to make, in a sentence'),
  log: {
    ...logArgument,
    help: `an experiment log, or a folder of logs, records or measurements; - is standard input (default: the open branches, and the base's last ${RECENT_COMMITS} commits)`,
  },
};

const OPTIONS = {
  ...SOURCE_OPTIONS,
  tries: option(
    '<n>',
    wholeNumber(1),
    `how often an idea must not have helped, to be closed (default: ${DEFAULT_TRIES})`,
    { heading: 'Tuning' },
  ),
  agent: option('<name>', NAME, 'whose claims are your own (default: those of this worktree)'),
};

export const triedCommand = defineCommand({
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
    claim: switchOption('check and claim in one step, so that others see it at once', {
      conflicts: ['release', 'ask', 'answer'],
    }),
    release: switchOption('give up your claim with this text', { conflicts: ['ask', 'answer'] }),
    expires: option(
      '<minutes>',
      wholeNumber(1, MAX_CLAIM_MINUTES),
      `how long the claim holds (default: ${DEFAULT_CLAIM_MINUTES})`,
      { needs: ['claim'], heading: 'Tuning' },
    ),
    format: formatOption(formatsOf('tried')),
    ...ASK_FLAGS,
  },
  start: startSearch,

  run(start, flags) {
    const { text, claim, release, expires = DEFAULT_CLAIM_MINUTES } = flags;
    const answer = (done: Diagnosed<Tried>): Promise<Outcome> =>
      deliver(done, flags, stopsWork(done.result) ? EXIT.gateFailed : EXIT.done);
    if (!claim && !release) return settleAndContinue(start, flags, answer);

    const place = claimsPlace(findRepositoryHere()) ?? refuse(aboutAudit.nowhere_to_claim());
    async function recordClaim({ result, diagnostics }: Diagnosed<Tried>): Promise<Outcome> {
      if (stopsWork(result)) return answer({ result: { ...result, claim: 'refused' }, diagnostics });
      const now = Date.now();
      const after = applyClaim(
        unexpiredClaims(claimsAt(place), now),
        flags.agent ?? place.worktree,
        text,
        now,
        release ? null : expires,
      );
      await saveClaims(place, after.claims);
      return answer({ result: { ...result, claim: after.claim }, diagnostics });
    }
    return withClaimsLock(
      place,
      () => settleAndContinue(start, release ? { ...flags, judge: false } : flags, recordClaim),
      printNotice,
    );
  },
});

type TriedValues = OptionValues<typeof ARGUMENTS & typeof OPTIONS> & { readonly release?: boolean };

const NO_LANDINGS = (): Map<Experiment, Landing> => new Map();

function startSearch(values: TriedValues, frontend: Frontend): Pending<Diagnosed<Tried>> {
  const { text, tries = DEFAULT_TRIES, threshold = DEFAULT_THRESHOLD, release } = values;
  if (text.trim() === '') refuse(aboutAudit.needs_text());
  const now = Date.now();
  // A caller's own log is all that the library reads for it.
  const repository = frontend.ownsProcess || !values.log ? findRepositoryHere() : undefined;
  const place = repository === undefined ? null : claimsPlace(repository);
  const claims = place ? unexpiredClaims(claimsAt(place), now) : [];
  const caller = values.agent ?? place?.worktree ?? '';
  const { works, landingsOf, diagnostics } = release
    ? { works: [], landingsOf: NO_LANDINGS, diagnostics: diagnosticsOfRun([]) }
    : worksFor(values, frontend, repository ?? { ok: true, value: null });
  const claimed = release ? [] : claims.map((claim) => experimentOfClaim(claim, caller));
  const others = claims
    .filter(({ owner }) => owner !== caller)
    .map((claim) => ({ ...claim, owner: ownerName(claim.owner) }));
  if (!values.log) frontend.showStatus(`Searching ${works.length} branches and commits`);
  const pending = checkIfTried({ text, works: [...works, ...claimed], tries, threshold, now, landingsOf });
  frontend.showStatus('');
  const ideaIndex = withIdeasFile(
    pending.ideaIndex,
    values.ideas ? undefined : campaignIdeasFor([values.log]),
  );
  return mapPending({ ...pending, ideaIndex }, (result) =>
    withDiagnostics({ ...result, claims: others }, [diagnostics]),
  );
}

function worksFor(
  values: TriedValues,
  frontend: Frontend,
  found: Attempt<Repository | null>,
): Pick<TriedRequest, 'works' | 'landingsOf'> & { diagnostics: Diagnostics } {
  const { log: given, branches, base, commits } = values;
  if (!given && commits === undefined) {
    const repository = repositoryOrRefuse(
      found,
      branches === undefined ? aboutAudit.needs_log() : aboutChanges.needs_repository(),
    );
    const recent = gitOrRefuse(() =>
      recentWorkIn(repository, isText(branches) ? withAgent(branches, '*') : undefined, base),
    );
    return { ...recent, diagnostics: diagnosticsUnder('', recent.diagnostics) };
  }
  const { log, diagnostics } = loadExperiments(values, frontend, null, () => found);
  // To answer "new" of a source that could not be read would be a guess.
  if (
    given &&
    log.experiments.length === 0 &&
    (log.lost.length > 0 || diagnostics.printed.some(({ severity }) => severity !== 'note'))
  )
    throw new InputError([
      ...diagnostics.printed,
      toDiagnostic(aboutHistory.empty_log(), nameOfInput(given)),
    ]);
  return { works: log.experiments, landingsOf: NO_LANDINGS, diagnostics };
}
