// Loads the bundled command with the bytecode that the build saved, which spares a short run most of its compiling.
// V8 refuses bytecode from another version of Node, and then compiles the source as usual.
const { existsSync, readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

/** Loading code takes time too, so each command that scripts wait for has a bundle with no other command in it. */
const OWN_BUNDLES = ['allocate', 'measure'];

const fileOf = (command, extension) =>
  join(__dirname, '..', 'dist', `${OWN_BUNDLES.includes(command) ? command : 'cli'}.${extension}`);

/** Node takes long to load these, and most runs never use them. So each is loaded when it is first read from. */
const SLOW_MODULES = ['node:child_process', 'node:crypto'];
const requireLazily = (name) =>
  SLOW_MODULES.includes(name) ? new Proxy({}, { get: (_, key) => require(name)[key] }) : require(name);

function load(command) {
  const bundle = fileOf(command, 'cjs');
  const bytecode = fileOf(command, 'bytecode');
  const script = new Script(readFileSync(bundle, 'latin1'), {
    filename: bundle,
    cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
  });
  return { script, run: () => script.runInThisContext()(requireLazily, bundle) };
}

/**
 * Node 20 starts to optimise so early that a usual allocation ends before it gains, and the compiling costs a fifth of
 * the run. Once a flag is set, V8 refuses all saved bytecode, so the modules that the run needs are loaded first.
 */
function optimiseLater() {
  if (!process.versions.v8.startsWith('11.')) return;
  for (const name of ['tty', 'os', 'crypto', 'perf_hooks', 'worker_threads']) require(`node:${name}`);
  require('node:v8').setFlagsFromString('--interrupt-budget=1000000');
}

/** A run on this many pools is long enough to gain from early optimising. */
const MANY_POOLS = 200;

function holdsManyPools(argument) {
  try {
    return readdirSync(argument).length >= MANY_POOLS;
  } catch {
    return false;
  }
}

function start([command, ...args]) {
  const { run } = load(command);
  if (command === 'allocate' && !args.some(holdsManyPools)) optimiseLater();
  run();
}

module.exports = { OWN_BUNDLES, start, load, fileOf, isBuilt: () => existsSync(fileOf('cli', 'cjs')) };
