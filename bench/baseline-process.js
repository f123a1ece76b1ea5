// node baseline-process.js parse|ownChoices|greedy, in a cohort's folder.
// Reads the same files as cohort does, and writes them, or its picks, out as one.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

const read = (path) => JSON.parse(readFileSync(path, 'utf8'));
const pools = readdirSync('candidates').map((name) => read(`candidates/${name}`));
const mode = process.argv[2];
const result = mode === 'parse' ? pools : (await import('./baselines.js'))[mode](read('agenda.json'), pools);
writeFileSync('baseline.json', JSON.stringify(result));
