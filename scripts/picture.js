// Draws the README's picture from the bundled example: node scripts/picture.js
import { execFileSync } from 'node:child_process';
import { launch } from '../test/support/browser.js';

const cohort = (args, input) =>
  execFileSync(process.execPath, ['../../bin/cohort.js', ...args.split(' ')], {
    cwd: 'fixtures/example',
    input,
    encoding: 'utf8',
  });
const html = cohort('measure /dev/stdin reports --format html', cohort('allocate agenda.yaml pools -o -'));

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 960, height: 1200 }, deviceScaleFactor: 1.5 });
await page.setContent(html);
const { y, height } = await page.locator('section').first().boundingBox();
await page.screenshot({
  path: 'docs/measurement.png',
  clip: { x: 0, y: 0, width: 960, height: y + height + 16 },
});
await browser.close();
