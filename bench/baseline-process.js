// node baseline-process.js ownChoices|greedy, in a cohort's folder.
// Reads the same files as cohort does, and writes its picks.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

const read = (path) => JSON.parse(readFileSync(path, 'utf8'));
const pools = readdirSync('pools').map((name) => read(`pools/${name}`));
const mode = process.argv[2];
const result = (await import('./baselines.js'))[mode](read('agenda.json'), pools);
writeFileSync('baseline.json', JSON.stringify(result));
