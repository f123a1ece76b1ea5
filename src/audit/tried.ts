// Whether one idea was tried before.
import { located } from '../base/diagnostics.js';
import { clip } from '../base/words.js';
import type { Tried } from '../formats.js';
import { closing } from '../history/closing.js';
import { idOf, sourceOf, type Experiment } from '../history/experiment.js';
import { isEnough } from '../ideas/grounds.js';
import { matcher } from '../ideas/matches.js';
import type { Sameness } from '../ideas/sameness.js';
import { MAX_TEXTS, STORED_TEXT } from '../ideas/work.js';

/** An agent acts on the first few, and no more. */
const SHOWN = 5;

/** The texts that `triedIn` compares. */
export function searched(experiments: readonly Experiment[]): Experiment[] {
  return experiments.filter(({ text, isBaseline }) => text !== '' && !isBaseline).slice(-MAX_TEXTS);
}

export function triedIn(
  sameness: Sameness,
  text: string,
  history: readonly Experiment[],
  tries: number,
): Tried {
  const matches = matcher(sameness, history)({ text }, sameness.unsure.from).map(({ work, ground }) => ({
    experiment: work,
    sure: isEnough(ground, 'stop work'),
  }));
  const sure = matches.filter((match) => match.sure).map(({ experiment }) => experiment);
  const mayBeClosed = sure.some(({ outcome }) => outcome === 'not_helped');
  const closedBy = mayBeClosed
    ? closing(sameness, history, { avoid: [], reopen: [], tries }).precedentOf(text).repeats
    : undefined;
  const deciding = closedBy
    ? sure.find((one) => sourceOf(one) === closedBy.source)
    : sure.find(({ origin }) => origin.kind === 'branch');
  const first = (match: (typeof matches)[number]): number => Number(match.experiment === deciding);

  return {
    format: 'cohort/tried',
    version: 1,
    answer: closedBy
      ? 'closed'
      : deciding
        ? 'in_progress'
        : sure.length > 0
          ? 'open'
          : matches.length > 0
            ? 'maybe'
            : 'new',
    text,
    experiments: history.length,
    matches: matches
      .sort((a, b) => first(b) - first(a))
      .slice(0, SHOWN)
      .map(({ experiment, sure: isSure }) => ({
        id: idOf(experiment),
        source: sourceOf(experiment),
        text: clip(experiment.text, STORED_TEXT),
        outcome: experiment.origin.kind === 'branch' ? 'in_progress' : experiment.outcome,
        lesson: experiment.lesson && clip(experiment.lesson, STORED_TEXT),
        sure: isSure,
      })),
    diagnostics: sameness.findings.map((found) => located(found)),
  };
}

export const stopsWork = ({ answer }: Tried): boolean => answer === 'closed' || answer === 'in_progress';
