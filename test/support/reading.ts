import { AGENT_LIMITS, allowanceOf } from '../../src/base/limits.js';
import { placesIn } from '../../src/parse/syntax/parsed.js';
import { readPools } from '../../src/round/read/pools.js';
import { readReports } from '../../src/round/read/reports.js';
import { readStored } from '../../src/round/read/stored.js';

const AGENDA = { axes: { family: { cap: 1 } } };

export const agendaFrom = (data) => readStored({ name: 'agenda', data }, ['agenda']).stored.agenda;
const source = (content, name) => ({ name, agent: 'ada', pathDecides: false, bytes: Buffer.from(content) });
const withCodes = (result) => ({
  ...result,
  codes: result.diagnostics.map(({ code }) => code),
  warnings: result.diagnostics.filter(({ severity }) => severity !== 'note'),
});

/** One file read as ada's pool. `pool` is undefined where the file is passed over. */
export function poolIn(content, name = 'ada.json', agenda = AGENDA) {
  const { pools, diagnostics } = readPools([source(content, name)], agendaFrom(agenda), []);
  return withCodes({ pool: pools[0], candidates: pools[0]?.candidates ?? [], diagnostics });
}

export function reportsIn(content, name = 'ada.json', agenda = AGENDA) {
  const { reports, diagnostics } = readReports([source(content, name)], agendaFrom(agenda), null);
  return withCodes({
    reports,
    labels: reports.flatMap((report) => report.labels ?? []).filter((label) => label !== null),
    diagnostics,
  });
}

export function agendaIn(content) {
  const { stored, diagnostics } = readStored({ name: 'agenda.yaml', bytes: Buffer.from(content) }, [
    'agenda',
  ]);
  return withCodes({ agenda: stored?.agenda, diagnostics });
}

export const excerpt = (text) => ({ text, placeAt: placesIn(text), limits: allowanceOf(AGENT_LIMITS) });
