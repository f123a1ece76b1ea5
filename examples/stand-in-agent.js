// A scripted stand-in for a coding agent. It calls no model: it knows a few edits to project/, and as real agents do,
// all three want the same one first.
import { readFileSync, writeFileSync } from 'node:fs';

const EDITS = {
  cache: {
    title: 'Cache the results of each query',
    file: 'src/search.mjs',
    from: '  return (query) => rank(documents, split(query));',
    to: '  const known = new Map();\n  return (query) => known.get(query) ?? known.set(query, rank(documents, split(query))).get(query);',
  },
  hoist: {
    title: 'Split a document once, and not for every wanted word',
    file: 'src/score.mjs',
    from: '  return wanted.filter((word) => wordsOf(document).includes(word)).length;',
    to: '  const words = wordsOf(document);\n  return wanted.filter((word) => words.includes(word)).length;',
  },
  guard: {
    title: 'Pass over empty documents',
    file: 'src/rank.mjs',
    from: '=> score(document) > 0',
    to: "=> document.text !== '' && score(document) > 0",
  },
  remember: {
    title: 'Remember the words of every document',
    file: 'src/words.mjs',
    from: '(document) => split(document.text)',
    to: '(document) => (document.words ??= split(document.text))',
  },
  skip: {
    title: 'Drop duplicate terms before scoring',
    file: 'src/score.mjs',
    from: 'wanted.filter(',
    to: '[...new Set(wanted)].filter(',
  },
  early: {
    title: 'Sort only the first three matches',
    file: 'src/rank.mjs',
    from: 'found.sort(',
    to: 'found.slice(0, 3).sort(',
  },
};

/** An agent offers the first two of its edits that the code still lacks. */
const RATINGS = {
  ada: { cache: 9, remember: 6, skip: 5 },
  bo: { cache: 9, hoist: 8, remember: 8, skip: 6 },
  cy: { cache: 9, guard: 8, early: 7 },
};

const { COHORT_ROLE: role, COHORT_AGENT: agent } = process.env;
const codeOf = ({ file }) => readFileSync(file, 'utf8');

function plan() {
  const open = Object.entries(RATINGS[agent]).filter(([id]) => codeOf(EDITS[id]).includes(EDITS[id].from));
  return { candidates: open.slice(0, 2).map(([id, quality]) => ({ id, title: EDITS[id].title, quality })) };
}

function build() {
  const [, candidate] = /^candidate: (\w+)/m.exec(readFileSync(0, 'utf8'));
  const edit = EDITS[candidate];
  writeFileSync(edit.file, codeOf(edit).replace(edit.from, edit.to));
  return { status: 'completed', candidate, summary: edit.title };
}

console.log(JSON.stringify(role === 'plan' ? plan() : build()));
