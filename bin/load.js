// Loads the bundled command with the bytecode that the build saved, which spares a short run most of its compiling.
// V8 refuses bytecode from another version of Node, and then compiles the source as usual.
const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const BUNDLE = join(__dirname, '..', 'dist', 'cli.cjs');
const BYTECODE = join(__dirname, '..', 'dist', 'cli.bytecode');

function load() {
  const script = new Script(readFileSync(BUNDLE, 'latin1'), {
    filename: BUNDLE,
    cachedData: existsSync(BYTECODE) ? readFileSync(BYTECODE) : undefined,
  });
  return { script, run: () => script.runInThisContext()(require, BUNDLE) };
}

module.exports = { load, BYTECODE, isBuilt: () => existsSync(BUNDLE) };
