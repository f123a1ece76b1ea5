// Bundles the command, the solver's thread and the library. Start-up is most of what cohort costs,
// so the first two are CommonJS, which Node starts sooner, and the command's bytecode is saved.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import loader from '../bin/load.js';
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

/** Leaves out the commands that this bundle is never loaded for. */
const onlyCommand = (name) => ({
  name: 'only-command',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\.\/\w+\.js$/ }, ({ path, kind, importer }) => {
      const isCommand = kind === 'dynamic-import' && importer.endsWith('cli.ts') && path !== '../readers.js';
      return isCommand && path !== `../${name}.js` ? { path, external: true } : undefined;
    }),
});

const builds = [
  library,
  await build({ ...script, entryPoints: { worker: 'src/allocate/solver/worker.ts' } }),
];
const scratch = mkdtempSync(join(tmpdir(), 'cohort-build-'));
for (const name of [...loader.OWN_BUNDLES, 'cli']) {
  const plugins = name === 'cli' ? [] : [onlyCommand(name)];
  builds.push(await build({ ...script, plugins, entryPoints: { [name]: 'src/commands/frontends/cli.ts' } }));
  // bin/load.js reads the command as one ASCII function, which needs no decoding.
  const ascii = readFileSync(`dist/${name}.cjs`, 'utf8').replace(
    /[\u0080-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  writeFileSync(`dist/${name}.cjs`, `(function (require, __filename) {${ascii}})`);
  execFileSync(process.execPath, ['scripts/bytecode.js', name, scratch], { stdio: 'pipe' });
}
rmSync(scratch, { recursive: true });

writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices(builds.map(({ metafile }) => metafile)));
