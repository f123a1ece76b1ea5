// Adds a judge's answer to what is settled. Nothing that is listed ever moves.
import { groupBy, unique } from '../../base/collections.js';
import { keyOf } from '../../base/spelling.js';
import { clip, titleOf } from '../../base/words.js';
import { entryOf, isVague, withEntries, type IdeaIndex } from '../idea-index.js';
import { aboutIdeas } from '../messages.js';
import { wholeNameFrom } from '../names.js';
import { UNNAMED } from '../wording.js';
import { sameTextKey, STORED_TEXT, type SettledIdea } from '../work.js';
import { entryFor, TEXT_BESIDE_PATCH, type JudgedIdea, type Judgement, type ShownWork } from './question.js';

/**
 * A work that the judge left out is an idea of its own. With `onlyKnown`, no new idea is filed, and the works of
 * such an idea stay open.
 */
export function withJudgement(
  ideaIndex: IdeaIndex,
  works: readonly ShownWork[],
  judgement: Judgement,
  onlyKnown = false,
): IdeaIndex {
  const findings = [...ideaIndex.findings];
  if ('failure' in judgement)
    return {
      ...ideaIndex,
      judge: 'failed',
      findings: [...findings, aboutIdeas.judge_failed(judgement.failure)],
    };

  const placed = new Set(judgement.flatMap(({ members }) => members));
  const alone = [...works.keys()]
    .filter((at) => !placed.has(at))
    .map((at) => ({ name: null, members: [at], also: [] }));
  const isNew = (work: ShownWork): boolean => !entryFor(ideaIndex, work);
  const entries = new Map(ideaIndex.entries.map((entry) => [entry, entry]));
  for (const judged of withReportsAtTheirPlans(ideaIndex, works, [...judgement, ...alone])) {
    const name = wholeNameFrom(judged.name ?? '') || null;
    const group = judged.members.map((at) => works[at]!);
    const extras = unique(judged.also.filter((at) => !judged.members.includes(at)))
      .map((at) => works[at]!)
      .filter((work) => work.isReport && isNew(work));
    const spanned = new Set(
      group.map(
        (work) => entryFor(ideaIndex, work) ?? (group.length === 1 ? filedPlanOf(ideaIndex, work) : null),
      ),
    );
    const [known, ...others] = ideaIndex.entries.filter((entry) =>
      group.length > 0 ? spanned.has(entry) : keyOf(entry.name ?? '') === keyOf(name ?? UNNAMED),
    );
    // An extra is kept even so, since its work may be filed now, and would then never be asked about again.
    const added = known || !onlyKnown ? group.filter(isNew) : [];
    if (!known && added.length + extras.length === 0) continue;

    const entry = known ? entries.get(known)! : { name, texts: [], patches: [], questions: [], also: [] };
    entries.set(known ?? entry, withWorks(entry, added, extras));
    if (known && others.length > 0)
      findings.push(aboutIdeas.judge_spans_entries([known, ...others].map((one) => one.name ?? UNNAMED)));
  }
  return withEntries({ ...ideaIndex, judge: 'answered', findings }, [...entries.values()]);
}

/** A report may give its title again as its summary. */
const isSameText = (a: string, b: string): boolean =>
  sameTextKey(unique(a.split('\n')).join('\n')) === sameTextKey(unique(b.split('\n')).join('\n'));

function filedPlanOf(ideaIndex: IdeaIndex, { text, isReport }: ShownWork): SettledIdea | null {
  const entry = isReport && !isVague(ideaIndex, text) ? entryOf(ideaIndex, text) : null;
  return entry?.texts.some((filed) => isSameText(filed, text)) ? entry : null;
}

/**
 * The same text is one idea, so a report that the judge kept alone joins the plan that has its text. One that the
 * judge put with other works stays there, since its patch may be other work than it tells of.
 */
function withReportsAtTheirPlans(
  ideaIndex: IdeaIndex,
  works: readonly ShownWork[],
  ideas: readonly JudgedIdea[],
): JudgedIdea[] {
  function homeOf(idea: JudgedIdea): JudgedIdea {
    const report = idea.members.length === 1 ? works[idea.members[0]!]! : null;
    if (!report?.isReport || isVague(ideaIndex, report.text)) return idea;
    const isItsPlan = (at: number): boolean =>
      !works[at]!.isReport && !works[at]!.patch && isSameText(works[at]!.text, report.text);
    return ideas.find(({ members }) => members.some(isItsPlan)) ?? idea;
  }
  return [...groupBy(ideas, homeOf)].map(([{ name }, joined]) => ({
    name,
    members: joined.flatMap(({ members }) => members),
    also: joined.flatMap(({ also }) => also),
  }));
}

/** A work with a patch is filed by that alone, since its text may tell of something else. */
function withWorks(
  entry: SettledIdea,
  works: readonly ShownWork[],
  extras: readonly ShownWork[],
): SettledIdea {
  const textsOf = (areQuestions: boolean): string[] =>
    works.flatMap(({ text, patch, isQuestion = false }) =>
      patch || isQuestion !== areQuestions ? [] : clip(text, STORED_TEXT),
    );
  const patches = works.flatMap(({ text, patch }) =>
    patch ? { digest: patch.digest, text: clip(text, TEXT_BESIDE_PATCH), changes: patch.changes } : [],
  );
  const also = extras.map(({ text, patch }) =>
    patch ? { digest: patch.digest, text: titleOf(text) } : { text: clip(text, STORED_TEXT) },
  );
  return {
    name: entry.name,
    texts: [...entry.texts, ...textsOf(false)],
    questions: [...entry.questions, ...textsOf(true)],
    patches: [...entry.patches, ...patches],
    also: [...entry.also, ...also],
  };
}
