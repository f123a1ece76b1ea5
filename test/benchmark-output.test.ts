// The number that a benchmark prints is read with its unit, from the line that the round's start had it in.
import { expect, test } from 'vitest';
import { valueText } from '../src/round/metric.js';
import { metricPrinted } from '../src/round/read/benchmark.js';

const GO = (time) =>
  `goos: linux\nBenchmarkFind-8   \t  500000\t      ${time}\t     64 B/op\nPASS\nok  \tfind\t1.2s`;

test.each([
  ['ms', 'ms=12.5', 12.5],
  ['ms', 'warm-up ms: 99\n\u001b[32mms: 1,234\u001b[0m (5 runs)\nitems=7', 1234],
  ['ms', 'ms=3 ms=4 setup_ms=9', 4],
  ['ms', 'start\n{"other": {"ms": 2}, "ms": 1e3}\n', 1000],
  ['ms', '{\n  "ms": 7,\n  "slowest": { "ms": 9 }\n}', 7],
  ['ms', '  -0.5\r\n', -0.5],
  ['ms', 'MS = 12ms', 12],
  ['ms', 'ms=1 280', 1280],
  ['ms', 'ms=1\u202f280\u00a0000,5', 1280000.5],
  ['ms', 'ms=1 28', 1],
  ['ms', 'ms=1 2800', 1],
  ['ms', 'took 5 ms\nms=7\ntook 9 ms', 7],
  ['p95', 'run2 p95=7', 7],
  ['p95', 'p95:12', 12],
  ['real', 'real: 1m12.5s', 72.5],
  ['elapsed', 'Elapsed: 1:02.50', 62.5],
  ['0.size', '[\n  {\n    "name": "a",\n    "size": 812\n  }\n]', 812],
  [
    'results.0.median',
    'Benchmark 1: x\n  Time: 3 ms\n \n{\n  "results": [\n    { "median": 0.25 }\n  ]\n}\nDone',
    0.25,
  ],
  ['ns/op', GO('2381 ns/op'), 2381],
  ['B/op', GO('2381 ns/op'), 64],
  ['passed', '1 failed, 52 passed in 3s', 52],
  ['ms', 'took 12 seconds', undefined],
  ['ms', 'ms=4\nms=NaN', undefined],
  ['ms', '', undefined],
])('on the start, %s in %j is %s', (key, output, value) =>
  expect(metricPrinted([output], key).value).toBe(value),
);

const asWork = (key, start, ...outputs) => metricPrinted(outputs, key, metricPrinted([start], key).printed);

test.each([
  ['best of 5', '1000 loops, best of 5: 376 usec per loop', '1 loop, best of 5: 20.1 msec per loop', 20100],
  ['time', 'time: 960ms', 'time: 1.28s', 1280],
  ['time', 'time: 960ms', 'time: 1m12s', 72000],
  ['time', 'time: 2 seconds', 'time: 1 min', 60],
  ['Size', 'Size: 1.2 kB with all', 'Size: 900 B with all', 0.9],
  ['size', 'size=1 MiB', 'size=512 KiB', 0.5],
  ['rate', 'rate: 900 MB/s', 'rate: 1.1 GB/s', 1100],
  ['rate', 'rate: 900 ops/sec', 'rate: 1.2k ops/s', 1200],
  ['rate', 'rate: 900 Kops/s', 'rate: 1.2 Mops/s', 1200],
  ['rate', 'rate: 2 queries per second', 'rate: 1 query per minute', 0.0166666666667],
  ['count', 'count=980', 'count=1.2M', 1200000],
  ['load', 'load: 2 boxes', 'load: 1 box', 1],
  ['ms', 'ms=9 rss=100', 'ms=8 heap=7', 8],
  ['ms', 'total ms=120', 'total ms=90\ndebug: closed, ms=3', 90],
  ['ms', 'total ms=120', 'sum ms=90\nall ms=80', 80],
  ['ms', '{"ms": 120}', '{"ms": 90}\n{"event": "closed", "ms": 3}', 90],
  ['loss', 'step 1 val loss=3', 'step 10 val loss=2\nstep 10 debug loss=0', 2],
  ['ms', 'took 960 ms', 'took 1.2 s', 1200],
  ['ns/op', GO('2381 ns/op'), GO('99.5 ns/op'), 99.5],
])('%s of %j is, in %j, %s', (key, start, work, value) =>
  expect(asWork(key, start, work).value).toBeCloseTo(value, 9),
);

test("the start's line counts on either stream", () =>
  expect(asWork('ms', 'total ms=120', 'closed, ms=3', 'total ms=90').value).toBe(90));

test.each([
  ['load', 'load: 120 boxes', 'load: 2 crates', /"crates".*"boxes"/],
  ['time', 'time: 120', 'time: 2 s', /"s".*no unit/],
  ['rate', 'rate: 2 it/s', 'rate: 2 s/it', /s\/it.*it\/s/],
  ['loss', 'final loss=3', 'step 2 loss=1\nfinal loss=nan', /no number/],
  ['loss', 'final loss=3', 'step 2 loss=1\nfinal loss=-inf', /no number/],
  ['ms', '{"ms": 3}', '{"ms": 1}\n{"ms": null}', /no number/],
  ['ms', 'ms=120', 'took 3 ms', /"ms=412"/],
])('%s of %j has no result in %j', (key, start, work, fault) =>
  expect(asWork(key, start, work).fault).toMatch(fault),
);

test.each([
  [97.38291723, { spread: 2 }, '97.4'],
  [0.99785, {}, '0.99785'],
  [0.1 + 0.2, { unit: 's' }, '0.3 s'],
  [12345678, { unit: 'B', spread: 500000 }, '12345678 B'],
  [81.5, { unit: '%' }, '81.5%'],
])('%d with %j is printed as %s', (value, metric, text) => expect(valueText(value, metric)).toBe(text));
