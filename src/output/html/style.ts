import { html } from './markup.js';

// Blue and orange stay apart without red and green, and no meaning rests on colour alone:
// each tone has a word, and each series has a shape.
export const STYLE = html`<style>
  :root {
    color-scheme: light dark;
    --page: #fff;
    --card: #f6f7f9;
    --ink: #1b1f27;
    --faint: #5b6472;
    --rule: #d5dae1;
    --good: #0b62b8;
    --bad: #b84300;
    --warn: #7d6200;
    --plain: #5b6472;
  }
  @media (prefers-color-scheme: dark) {
    :root {
      --page: #14171c;
      --card: #1d2128;
      --ink: #e8ebf0;
      --faint: #a0a9b6;
      --rule: #39414d;
      --good: #6cb4ff;
      --bad: #ff9a5c;
      --warn: #e3c65a;
      --plain: #a0a9b6;
    }
  }
  * {
    box-sizing: border-box;
  }
  body {
    max-width: 60rem;
    margin: 0 auto;
    padding: 1.5rem 1rem 3rem;
    background: var(--page);
    color: var(--ink);
    font:
      15px/1.5 system-ui,
      sans-serif;
    overflow-wrap: anywhere;
  }
  .good {
    --tone: var(--good);
  }
  .bad {
    --tone: var(--bad);
  }
  .warn {
    --tone: var(--warn);
  }
  .plain {
    --tone: var(--plain);
  }
  header {
    padding: 0.25rem 0 0.25rem 1rem;
    margin-bottom: 1.5rem;
    border-left: 5px solid var(--tone);
  }
  h1 {
    margin: 0;
    font-size: clamp(1.15rem, 3.5vw, 1.45rem);
    line-height: 1.3;
  }
  h2 {
    margin: 1.75rem 0 0.4rem;
    font-size: 1.1rem;
  }
  h3,
  p {
    margin: 0.4rem 0;
  }
  h3 {
    font-size: 1rem;
  }
  ul {
    margin: 0;
    padding-left: 1.2rem;
  }
  small,
  figcaption,
  .faint {
    color: var(--faint);
    font-size: 0.85rem;
  }
  b.good,
  b.bad,
  b.warn {
    color: var(--tone);
  }
  .scroll {
    overflow-x: auto;
    margin: 1rem 0;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    overflow-wrap: break-word;
  }
  th,
  td {
    padding: 0.35rem 0.6rem;
    border-bottom: 1px solid var(--rule);
    text-align: left;
    vertical-align: top;
  }
  th {
    color: var(--faint);
    font-size: 0.85rem;
    font-weight: 600;
  }
  .figure {
    text-align: right;
    font-variant-numeric: tabular-nums;
  }
  td.figure {
    white-space: nowrap;
  }
  .cards {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 22rem), 1fr));
    gap: 0.75rem;
    align-items: start;
  }
  [data-idea] ul {
    max-height: 20rem;
    overflow-y: auto;
  }
  figure,
  details {
    margin: 0;
    padding: 0.75rem;
    border-radius: 8px;
    background: var(--card);
  }
  figure.trend {
    max-width: 34rem;
  }
  summary {
    cursor: pointer;
  }
  .pool {
    padding: 0;
    list-style: none;
  }
  .pool li {
    margin-top: 0.4rem;
    padding-left: 0.6rem;
    border-left: 3px solid var(--rule);
  }
  .pool li.assigned {
    border-color: var(--good);
  }
  .code {
    padding: 0.75rem;
    border-radius: 8px;
    background: var(--card);
  }
  .code code {
    display: block;
    white-space: pre-wrap;
  }
  figure.ideas {
    overflow-x: auto;
  }
  figure.ideas svg {
    min-width: 42rem;
  }
  .collapse {
    fill: var(--bad);
    opacity: 0.16;
  }
  text.inside {
    fill: var(--page);
    font-size: 10px;
    font-weight: 600;
  }
  .members {
    margin-top: 0.4rem;
    font-size: 0.85rem;
  }
  summary small,
  .pool small {
    display: block;
  }
  .tag {
    padding: 0 0.4rem;
    border: 1px solid var(--faint);
    border-radius: 1rem;
    font-size: 0.75rem;
    white-space: nowrap;
  }
  svg {
    display: block;
    width: 100%;
    margin-top: 0.4rem;
    font-size: 11px;
  }
  text {
    fill: var(--ink);
  }
  text.faint {
    fill: var(--faint);
    font-size: 10px;
  }
  .planned {
    fill: none;
    stroke: var(--faint);
  }
  rect.actual,
  circle.actual {
    fill: var(--good);
  }
  rect.actual.over,
  circle.actual.over {
    fill: var(--bad);
  }
  .node {
    fill: var(--faint);
  }
  .cap {
    stroke: var(--ink);
    stroke-width: 2;
  }
  .flow {
    fill: none;
    stroke: var(--good);
    opacity: 0.3;
  }
  .flow.drift {
    stroke: var(--bad);
    opacity: 0.7;
  }
  .flow.unknown {
    stroke: var(--faint);
    stroke-dasharray: 3 3;
    opacity: 0.7;
  }
  .grid {
    stroke: var(--rule);
  }
  path.planned {
    stroke-width: 1.5;
    stroke-dasharray: 5 3;
  }
  path.actual {
    fill: none;
    stroke: var(--good);
    stroke-width: 2;
  }
  .limit {
    fill: none;
    stroke: var(--bad);
    stroke-width: 1.5;
    stroke-dasharray: 2 2;
  }
  .band {
    fill: var(--good);
    opacity: 0.2;
  }
  @media (max-width: 30rem) {
    .wide thead {
      display: none;
    }
    .wide tr {
      display: flex;
      flex-wrap: wrap;
      justify-content: space-between;
      padding: 0.3rem 0;
      border-bottom: 1px solid var(--rule);
    }
    .wide td {
      border: 0;
    }
    .wide td.name {
      order: -1;
      width: 60%;
      font-weight: 600;
    }
    .wide td.name:last-child {
      width: 40%;
      text-align: right;
    }
    .wide td.figure::before {
      content: attr(data-title);
      display: block;
      color: var(--faint);
      font-size: 0.72rem;
    }

    table {
      font-size: 0.8rem;
    }
    th,
    td {
      padding: 0.3rem 0.25rem;
    }
    th {
      font-size: 0.72rem;
    }
  }
</style>`;
