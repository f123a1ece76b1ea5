import { clip, figure, oneLine, UNKNOWN } from '../../base/words.js';
import type { Alternative, Assignment } from '../../formats.js';
import { html, type Markup } from '../../output/html/markup.js';
import { textOf } from '../../round/pool.js';
import { OUTCOME_TONES } from '../view.js';

/** In a larger cohort each card starts closed. */
const MAX_OPEN = 20;

/** Each agent's pool, with its own choice, its assignment and the reason. */
export function poolCards(assignments: readonly Assignment[]): Markup {
  return html`<h2>Pools</h2>
    <div class="cards">
      ${assignments.map((assignment) => card(assignment, assignments.length <= MAX_OPEN))}
    </div>`;
}

function card(
  { agent, outcome, candidate, title, original, quality, labels, reason, plan, alternatives }: Assignment,
  open: boolean,
): Markup {
  const item = (entry: Omit<Alternative, 'why_not'>, remark: string): Markup =>
    html`<li
      class="${entry.candidate === candidate ? 'assigned' : 'other'}"
      data-candidate="${entry.candidate}"
    >
      <b>${entry.candidate}</b> ${entry.title !== undefined && `${entry.title},`} quality
      ${figure(entry.quality)} ${entry.candidate === candidate && html`<span class="tag">assigned</span>`}
      ${entry.candidate === original && html`<span class="tag">own choice</span>`}
      <small
        >${Object.values(entry.labels)
          .map((label) => label ?? UNKNOWN)
          .join(' · ')}</small
      >
      ${remark}
    </li>`;
  return html`<details data-agent="${agent}" ${open && 'open'}>
    <summary><b>${agent}</b> <b class="${OUTCOME_TONES[outcome]}">${outcome}</b> ${candidate}</summary>
    <p>${reason.message}</p>
    <ul class="pool">
      ${
        candidate !== null &&
        item(
          { candidate, quality, labels, ...(textOf(plan ?? {}) === '' && title !== undefined && { title }) },
          clip(oneLine(textOf(plan ?? {})), 400),
        )
      }
      ${alternatives.map((other) => item(other, other.why_not.message))}
    </ul>
  </details>`;
}
