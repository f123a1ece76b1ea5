// Whether one idea was tried before. The caller can compare two ideas better than their words can,
// so it is shown the right few works, and stopped only on what is certain.
import { unique } from '../../base/collections.js';
import { toDiagnostic } from '../../base/diagnostics.js';
import { clip } from '../../base/words.js';
import type { Tried } from '../../formats.js';
import { closeIdeas } from '../../history/closing.js';
import { idOf, isBaselineRun, isFromGit, sourceOf, type Experiment } from '../../history/experiment.js';
import {
  createIdeaIndex,
  createMatcher,
  isEnough,
  isVague,
  MAX_TEXTS,
  STORED_TEXT,
  type IdeaIndex,
  type Pending,
  type Work,
} from '../../ideas/index.js';
import type { ExperimentOutcome } from '../../round/read/outcome.js';
import type { Landing } from '../git/landing.js';
import { searchWorks } from './search.js';

/** An agent acts on the first few, and no more. */
const SHOWN = 5;

/** A few more are looked into, since some may turn out to be empty, or to be shown twice. */
const CONSIDERED = 10;

const SHOWN_FILES = 3;
const DAY_MS = 86_400_000;

export interface TriedRequest {
  readonly text: string;
  /** The works are oldest first, and include the claims. */
  readonly works: readonly Experiment[];
  readonly tries: number;
  readonly threshold: number;
  readonly now: number;
  /** Returns what became of some branches. That is slow, so it is asked only about those that may be shown. */
  readonly landingsOf: (branches: readonly Experiment[]) => ReadonlyMap<Experiment, Landing>;
}

export function checkIfTried(asking: TriedRequest): Pending<Omit<Tried, 'claims'>> {
  const works = asking.works.filter((work) => work.text !== '' && !isBaselineRun(work)).slice(1 - MAX_TEXTS);
  const question: Work = { text: asking.text, isQuestion: true };
  const nearest = searchWorks(asking.text, works);
  const built = createIdeaIndex(asking.threshold, works, [question]);
  // No patch is read here, so nothing could tell a judge what a text such as "wip" stands for.
  const telling = (work: Work): boolean => work.isQuestion ?? !isVague(built, work.text);
  const claims = works.filter(({ source }) => source === 'claim');
  return {
    ideaIndex: {
      ...built,
      isOneQuestion: true,
      works: unique([question, ...claims, ...nearest, ...works.toReversed()]).filter(telling),
    },
    finish: (ideaIndex) => answerTo(ideaIndex, question, { ...asking, works }, nearest),
  };
}

function answerTo(
  ideaIndex: IdeaIndex,
  question: Work,
  { works, tries, now, landingsOf }: TriedRequest,
  nearest: readonly Experiment[],
): Omit<Tried, 'claims'> {
  const alike = createMatcher(ideaIndex, works)(question, ideaIndex.unsure.from);
  const sure = new Set(alike.filter(({ ground }) => isEnough(ground, 'stop work')).map(({ work }) => work));
  const considered = unique([
    ...sure,
    ...nearest.slice(0, CONSIDERED),
    ...alike.slice(0, 1).map(({ work }) => work),
  ]);
  const landings = landingsOf(considered.filter(({ source }) => source === 'branch'));
  const outcomeOf = (work: Experiment): ExperimentOutcome =>
    landings.get(work)?.state === 'landed' ? 'landed' : work.outcome;
  const landedAs = [...landings.values()].flatMap((landing) =>
    landing.state === 'landed' ? landing.of : [],
  );
  const shown = considered.filter(
    (work) =>
      landings.get(work)?.state !== 'empty' &&
      (sure.has(work) || work.source !== 'commit' || !landedAs.some((id) => id.startsWith(work.id))),
  );

  const same = shown.filter((work) => sure.has(work));
  const stands = same.some((work) => outcomeOf(work) === 'landed');
  const failure = same.find(({ outcome }) => outcome === 'not_helped');
  const isClosed =
    failure &&
    !stands &&
    closeIdeas(ideaIndex, works, { avoid: [], reopen: [], tries }).precedentOf(question).repeats;
  const rival = same.find((work) => outcomeOf(work) === 'in_progress' && !isOwn(work));
  const others = shown.filter((work) => !(isOwn(work) && work.source === 'claim'));
  const resembles = alike.some(({ work }) => others.includes(work));
  return {
    format: 'cohort/tried',
    version: 1,
    answer: isClosed
      ? 'closed'
      : rival
        ? 'in_progress'
        : others.some((work) => sure.has(work))
          ? 'open'
          : resembles
            ? 'maybe'
            : 'new',
    text: question.text,
    experiments: works.length,
    matches: unique([...[isClosed ? failure : rival].flatMap((deciding) => deciding ?? []), ...others])
      .slice(0, SHOWN)
      .map((work) => ({
        id: idOf(work),
        source: sourceOf(work),
        text: clip(work.text, STORED_TEXT),
        outcome: outcomeOf(work),
        lesson: work.lesson && clip(work.lesson, STORED_TEXT),
        sure: sure.has(work),
        ...('date' in work &&
          work.date && { days_ago: Math.max(0, Math.floor((now - Date.parse(work.date)) / DAY_MS)) }),
        ...(isFromGit(work) && { files: work.paths.slice(0, SHOWN_FILES) }),
        ...(isOwn(work) && { own: true }),
      })),
    diagnostics: ideaIndex.findings.map((found) => toDiagnostic(found)),
  };
}

const isOwn = (work: Experiment): boolean => 'isOwn' in work && work.isOwn;

export const stopsWork = ({ answer }: Pick<Tried, 'answer'>): boolean =>
  answer === 'closed' || answer === 'in_progress';
