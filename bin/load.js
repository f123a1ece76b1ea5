// Loads the bundled command with the bytecode that the build saved, which spares a short run most of its compiling.
const { createHash } = require('node:crypto');
const { existsSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const BUNDLE = join(__dirname, '..', 'dist', 'cli.cjs');
const BYTECODE = join(__dirname, '..', 'dist', 'cli.bytecode');

/**
 * The saved bytecode begins with this digest of the Node and the bundle that made it. V8 checks only its own version
 * and the source's length, and crashes on bytecode from another patch of Node (nodejs/node#62781).
 */
function stampOf(source) {
  const node = JSON.stringify([process.versions, process.platform, process.arch, process.config]);
  return createHash('sha256').update(node).update(source).digest();
}

function savedBytecode(stamp) {
  const saved = existsSync(BYTECODE) ? readFileSync(BYTECODE) : Buffer.of();
  return saved.subarray(0, stamp.length).equals(stamp) ? saved.subarray(stamp.length) : undefined;
}

function load() {
  const source = readFileSync(BUNDLE);
  const stamp = stampOf(source);
  const script = new Script(source.toString('latin1'), {
    filename: BUNDLE,
    cachedData: savedBytecode(stamp),
  });
  return {
    usesBytecode: script.cachedDataRejected === false,
    run: () => script.runInThisContext()(require, BUNDLE),
    saveBytecode: () => writeFileSync(BYTECODE, Buffer.concat([stamp, script.createCachedData()])),
  };
}

module.exports = { load, isBuilt: () => existsSync(BUNDLE) };
