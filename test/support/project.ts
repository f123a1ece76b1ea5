// A small project with scripted agents. Its benchmark counts the lines of src/ that say "slow": 120 at the start.
// Its test fails on a line that says "broken". ada mends 30 lines, bo 20 and cy 10, each in another file.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { repository } from './repository.js';
import { runIn } from './run.js';
import { JUDGE } from './works.js';

export const METRIC = 'metric: { key: ms, better: lower }\n';
export const CHECKED = `${METRIC}commands: { test: sh test.sh, benchmark: sh bench.sh }\nprotect: [bench.sh, test.sh]\n`;
export const MEASURE =
  'measure rounds/1/allocation.json rounds/1/reports --changes rounds/1/patches/{agent}.patch --ideas ideas.yaml';

/** `mend WHO FILE LINES` edits a file, and `tell WHO MS [HELPED]` prints a report. */
const AGENTS = String.raw`
title() { case $1 in ada) echo 'Cache query results' ;; bo) echo 'Shard the index' ;; cy) echo 'Pool each socket' ;; esac; }
mend() { sed "$3s/slow/$1 $1$1 $1$1$1/" "src/$2.txt" >.edited && mv .edited "src/$2.txt"; }
tell() { printf '%s\n' 'status: completed' "title: $(title $1)" "summary: $(title $1)" "ms: $2" "helped: $(echo $3 true | cut -d' ' -f1)" "lesson: Mind the $1-side edge."; }
plan() { echo "[{\"id\": \"c1\", \"quality\": 9, \"title\": \"$(title $1)\"}]"; }
judge() { node "$repo/.git/judge.cjs"; }
build() { build_$1; }
build_ada() { mend ada a 1,30 && tell ada 90; }
build_bo() { mend bo b 1,20 && tell bo 100; }
build_cy() { mend cy c 1,10 && tell cy 110; }
build_combine() { echo 'Nothing more gains.'; }
`;

const slowLines = (name) => Array.from({ length: 40 }, (_, at) => `${name} slow ${at + 1}\n`).join('');

/** `agents` redefines some of the shell functions above. `before` runs before the first commit of the project. */
export function project(agenda, { agents = '', before = '', files = {} } = {}) {
  const space = repository(`${before}\ngit add -A; git commit -qm 'Add the project'`, {
    ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`src/${name}.txt`, slowLines(name)])),
    'bench.sh': 'echo "ms=$(cat src/* | grep -c slow)"\n',
    'test.sh': '! grep -rq broken src\n',
    'agenda.yaml': `task: Make it faster.\nagents: [ada, bo, cy]\naxes: { idea: { from: text, cap: 1 } }\nquality: { scale: [0, 10] }\n${agenda}`,
    ...files,
  });
  const script = join(space.root, '.git/agent.sh');
  space.write({ '.git/judge.cjs': JUDGE });
  writeFileSync(
    script,
    `repo=${space.root}\n${AGENTS}\n${agents}\n"$COHORT_ROLE" "\${COHORT_AGENT:-combine}"`,
  );

  const folders = {};
  let said = '';
  function next(...flags) {
    const result = space.run(['next', '--format', 'json', ...flags]);
    said += result.stderr;
    return result;
  }
  function answer({ role, agent, folder, prompt, answer: file }) {
    if (role !== 'judge') folders[agent ?? 'combine'] = folder;
    space.shell(`cd "${folder}" && bash "${script}" <"${prompt}" >"${file}"`, {
      COHORT_ROLE: role,
      COHORT_AGENT: agent ?? '',
    });
  }
  /** Answers every task, until the round is at that step. */
  function until(step, ...flags) {
    for (let calls = 0; calls < 12; calls++) {
      const result = next(...flags);
      expect(result.json, result.stderr).toBeDefined();
      if (result.json.step === step) return result;
      result.json.tasks.forEach(answer);
    }
    throw new Error(`The round never came to ${step}.`);
  }
  const output = (command) => space.shell(command).stdout.trim();
  const slow = () => Number(output('cat src/* | grep -c slow'));

  return {
    ...space,
    next,
    answer,
    until,
    output,
    slow,
    folders,
    agent: `bash ${script}`,
    said: () => said,
    json: (name) => JSON.parse(space.read(name)),
    /** Finishes the round, pastes its commands, and returns how many slow lines the checkout then has. */
    take(...flags) {
      space.shell(until('done', ...flags).json.commands.join('\n'));
      return slow();
    },
    /** Commits the round, and runs a command in a clone, as CI would. */
    inClone(args) {
      space.git('git add -A; git commit -qm Round --allow-empty; rm -rf .git/ci; git clone -q . .git/ci');
      return runIn(join(space.root, '.git/ci'), args);
    },
  };
}

export const fatesOf = ({ json }) =>
  Object.fromEntries(json.measurement.result.works.map(({ agent, fate }) => [agent, fate]));
