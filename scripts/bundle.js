// Bundles the command, the solver's thread and the library. Start-up is most of what cohort costs,
// so the first two are CommonJS, which Node starts sooner, and the command's bytecode is saved.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { notices } from './notices.js';

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  outdir: 'dist',
  loader: { '.css': 'text' },
  external: ['highs'],
  logLevel: 'warning',
  metafile: true,
};

rmSync('dist', { recursive: true, force: true });
const library = await build({
  ...common,
  entryPoints: ['src/index.ts'],
  format: 'esm',
  // The dependencies require only Node's own modules. In an application's CommonJS bundle, there is no import.meta.
  banner: {
    js: "import { createRequire as bundledRequire } from 'node:module'; const require = bundledRequire(import.meta.url ?? process.execPath);",
  },
});
const script = {
  ...common,
  outExtension: { '.js': '.cjs' },
  format: 'cjs',
  minifyWhitespace: true,
  minifySyntax: true,
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': '__filename' },
};

const programs = await build({
  ...script,
  entryPoints: { cli: 'src/commands/frontends/cli.ts', worker: 'src/allocate/solver/worker.ts' },
});

// bin/load.js reads the command as one ASCII function, which needs no decoding.
const ascii = readFileSync('dist/cli.cjs', 'utf8').replace(
  /[\u0080-\uffff]/g,
  (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
);
writeFileSync('dist/cli.cjs', `(function (require, __filename) {${ascii}})`);

const scratch = mkdtempSync(join(tmpdir(), 'cohort-build-'));
execFileSync(process.execPath, ['scripts/bytecode.js', scratch], { stdio: 'pipe' });
rmSync(scratch, { recursive: true });

writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices([library.metafile, programs.metafile]));
