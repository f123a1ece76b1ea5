// Loads the bundled command with the bytecode that the build saved, which spares a short run most of its compiling.
// V8 refuses bytecode from another version of Node, and then compiles the source as usual.
const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const BUNDLE = join(__dirname, '..', 'dist', 'cli.cjs');

/** Loading bytecode takes time too, so the two commands that scripts wait for have only their own. */
const bytecodeFor = (command) =>
  join(__dirname, '..', 'dist', `${['allocate', 'measure'].includes(command) ? command : 'cli'}.bytecode`);

function load(command) {
  const bytecode = bytecodeFor(command);
  const script = new Script(readFileSync(BUNDLE, 'latin1'), {
    filename: BUNDLE,
    cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
  });
  return { script, run: () => script.runInThisContext()(require, BUNDLE) };
}

module.exports = { load, bytecodeFor, isBuilt: () => existsSync(BUNDLE) };
