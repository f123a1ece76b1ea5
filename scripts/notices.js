import { existsSync, readdirSync, readFileSync } from 'node:fs';

/** The licence of every package that has code in the bundles. The build fails on one that has none. */
export function notices(metafiles) {
  const inputs = metafiles.flatMap(({ outputs }) =>
    Object.values(outputs).flatMap((output) => Object.keys(output.inputs)),
  );
  const folders = new Set(
    inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  // Ajv wrote the validators that are bundled, and the word lists are stopword's.
  return [...folders.add('node_modules/ajv').add('node_modules/stopword')]
    .sort()
    .map((folder) => {
      const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
      const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
      if (!file) throw new Error(`${name} has no licence file`);
      const texts = [file, 'dist/3rd-party.txt'].map((one) => `${folder}/${one}`).filter(existsSync);
      return `${name} ${version}\n\n${texts.map((path) => readFileSync(path, 'utf8').trim()).join('\n\n')}\n`;
    })
    .join(`\n${'-'.repeat(80)}\n\n`);
}
