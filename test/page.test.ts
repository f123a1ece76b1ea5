// The pages, in real Chromium.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { cohortOf, writeCohort } from '../bench/cohorts.js';
import { browserPath, launch } from './support/browser.js';
import { HOSTILE, hostileRound } from './support/hostile.js';
import { exampleRound, workspace } from './support/run.js';

const skipped = !browserPath && !process.env.REQUIRE_BROWSER;
if (skipped)
  process.stderr.write('Skipped the browser tests: no Chromium on the PATH, and CHROMIUM is not set.\n');

describe.skipIf(skipped)('in Chromium', () => {
  let browser;
  beforeAll(async () => (browser = await launch()));
  afterAll(() => browser?.close());

  /** Opens a command's page at a phone's width. It may log nothing, fetch nothing, and not scroll sideways. */
  async function open({ root, run, write }, command) {
    write({ 'page.html': run(`${command} --format html`).stdout });
    const url = pathToFileURL(join(root, 'page.html')).href;
    const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
    onTestFinished(() => page.close());
    const events = [];
    for (const event of ['console', 'pageerror', 'dialog'])
      page.on(event, (detail) => events.push(`${event}: ${detail.text?.() ?? detail}`));
    page.on('request', (request) => events.push(request.url()));
    await page.goto(url);
    expect(events).toEqual([url]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
    return page;
  }

  test("a measurement's bars, caps and flows are its figures", async () => {
    const round = exampleRound();
    const page = await open(round, 'show measurement.json');
    expect(await page.textContent('h1')).toMatch(/^Collapsed on mechanism/);
    for (const { axis, planned, actual, caps, labels } of JSON.parse(round.read('measurement.json')).axes) {
      const bars = await page.$$eval(`[data-axis="${axis}"] [data-category]`, (rows) =>
        rows.map((row) => ({
          name: row.dataset.category,
          widths: [...row.querySelectorAll('rect')].map((bar) => bar.width.baseVal.value),
          cap: row.querySelector('.cap').x1.baseVal.value,
          counts: [...row.querySelectorAll('.count')].map((text) => Number(text.textContent)),
        })),
      );
      expect(bars.map(({ name }) => name).sort()).toEqual(
        Object.keys({ ...planned.counts, ...actual.counts }).sort(),
      );
      for (const { name, widths, cap, counts } of bars) {
        expect(counts).toEqual([planned.counts[name] ?? 0, actual.counts[name] ?? 0]);
        expect(widths.map((width) => Math.round((width / cap) * caps[name]))).toEqual(counts);
      }
      const flows = await page.$$eval(`[data-axis="${axis}"] .flow`, (paths) =>
        paths.flatMap(({ dataset }) => Array(Number(dataset.agents)).fill(`${dataset.from} ${dataset.to}`)),
      );
      expect(flows.sort()).toEqual(
        labels.map((entry) => `${entry.planned} ${entry.actual ?? 'missing report'}`).sort(),
      );
      const cells = await page.locator(`tr:has-text("${axis}")`).first().locator('td').allInnerTexts();
      expect(cells.slice(2, 4)).toEqual([planned.hhi.toFixed(2), actual.hhi.toFixed(2)]);
    }
  });

  test('a long name stands whole in both charts', async () => {
    const name = 'remember the words of every document';
    const round = workspace({
      'agenda.yaml': 'axes: { family: { cap: 1 } }',
      'pools/ada.yaml': `candidates: [{ id: a, quality: 1, labels: { family: ${name} } }]`,
      'reports/ada.yaml': `labels: { family: ${name} }`,
    });
    round.run('allocate agenda.yaml pools');
    const page = await open(round, 'measure allocation.json reports');
    const labels = await page.$$eval('[data-axis] text:has(tspan)', (texts) =>
      texts.map((text) => [...text.children].map((line) => line.textContent).join(' ')),
    );
    expect(labels.sort()).toEqual([name, `${name} (1)`, `${name} (1)`]);
  });

  test("an allocation shows each agent's pool, own choice, assignment and reason", async () => {
    const round = exampleRound();
    const page = await open(round, 'show allocation.json');
    for (const { agent, candidate, original, reason, alternatives } of JSON.parse(
      round.read('allocation.json'),
    ).assignments) {
      const card = page.locator(`[data-agent="${agent}"]`);
      const tagged = (tag) => card.locator(`li:has(.tag:text-is("${tag}"))`).getAttribute('data-candidate');
      expect([
        await tagged('assigned'),
        await tagged('own choice'),
        await card.locator('li').count(),
      ]).toEqual([candidate, original, alternatives.length + 1]);
      expect(await card.locator('p').textContent()).toBe(reason.message);
    }
  });

  test('a trend plots each known HHI, and draws no line through an unknown one', async () => {
    const round = exampleRound();
    round.shell(`mkdir m none; sed -i.bak /^round/d reports/*; for n in 1 2 4 5; do cohort measure allocation.json reports --round $n -o m/$n.json; done
      cohort measure allocation.json none --round 3 -o m/3.json`);
    const page = await open(round, 'trend m');
    const { series } = round.run('trend m --format json').json.axes[0];
    const chart = page.locator('figure.trend').first();
    const [zero, one] = await chart
      .locator('.grid')
      .evaluateAll((lines) => [lines[0], lines.at(-1)].map((line) => line.y1.baseVal.value));
    const dots = await chart
      .locator('circle.actual')
      .evaluateAll((circles) => circles.map((dot) => [dot.dataset.round, dot.cy.baseVal.value]));
    expect(dots.map(([name, y]) => [name, (zero - y) / (zero - one)])).toEqual(
      series
        .filter((point) => point.round !== '3')
        .map((point) => [point.round, expect.closeTo(point.actual_hhi, 3)]),
    );
    expect((await chart.locator('path.actual').getAttribute('d')).match(/M/g)).toHaveLength(2);
    expect([await chart.locator('.band').count(), await chart.locator('.limit').count()]).toEqual([5, 5]);
  });

  test("an audit draws each repeated idea's experiments by round, and shades a collapse", async () => {
    const page = await open(workspace({}, 'log'), 'audit results.tsv');
    const rows = await page.$$eval('svg [data-idea]', (all) =>
      all.map((row) =>
        [...row.querySelectorAll('circle')].map(({ dataset }) => `${dataset.round}:${dataset.count}`).join(),
      ),
    );
    expect([rows, await page.locator('.collapse').getAttribute('data-round')]).toEqual([
      ['1:3', '1:1,2:1', '2:1,3:1'],
      '1',
    ]);
  });

  test('a sweep draws a point for every cap', async () => {
    const round = exampleRound();
    const command = 'sweep agenda.yaml pools --axis mechanism';
    const caps = await (
      await open(round, command)
    ).$$eval('[data-caps]', (dots) => dots.flatMap(({ dataset }) => dataset.caps.split(' ').map(Number)));
    expect(caps.sort()).toEqual(round.run(`${command} --format json`).json.steps.map(({ cap }) => cap));
  });

  test.each([3, 300])('the pages of %i agents fit a phone', async (size) => {
    const space = workspace();
    writeCohort(space.root, cohortOf('caps', size));
    expect(await (await open(space, 'allocate agenda.json pools')).locator('[data-agent]').count()).toBe(
      size,
    );
    expect(await (await open(space, 'measure allocation.json reports')).locator('svg').count()).toBe(6);
  });

  test("users' text stays text in every page, and in JUnit", async () => {
    const round = hostileRound();
    let page;
    for (const command of round.commands) {
      page = await open(round, command);
      expect(await page.locator('script, a').count()).toBe(0);
      expect(await page.textContent('main')).toContain(HOSTILE.slice(0, 6).join(' '));
    }
    const parsed = await page.evaluate((xml) => {
      const tree = new DOMParser().parseFromString(xml, 'application/xml');
      return [
        tree.querySelector('parsererror'),
        tree.querySelector('testcase').getAttribute('name'),
        tree.querySelector('failure').getAttribute('message'),
      ];
    }, round.run('show m.json --format junit').stdout);
    expect(parsed).toEqual([
      null,
      expect.stringContaining(HOSTILE.slice(0, 6).join(' ')),
      expect.stringContaining('Cause: drift toward <script>'),
    ]);
  });
});
