import { isText } from '../base/collections.js';
import { refuse } from '../base/diagnostics.js';
import { statOf } from '../base/system/files.js';
import { count, series } from '../base/words.js';
import { checkFiles, type ToCheck } from '../briefs/check.js';
import type { AgendaFile, Allocation, Check, PoolFile, ReportFile } from '../formats.js';
import { nameOfInput, type Input } from '../inputs/input.js';
import { answerAt, filesIn, filesOfAgents, loadDocument, readSettledIdeas } from '../inputs/load.js';
import { EXIT } from '../measure/gates.js';
import { json } from '../output/data.js';
import { discoverOrFile, isPattern, listingOrRefuse } from '../round/discover.js';
import { planFrom } from '../round/read/plan.js';
import { defineCommand, option, requiredOption, type Option, type OptionType } from './command.js';
import { aboutCommands } from './messages.js';
import { documentsByAgent, inputOf } from './option-types.js';
import { agentsOption, formatOption, ideasOption, roundOption } from './shared-options.js';

/** Makes an option that takes one document in code, and is a repeatable flag on the command line. */
function documentOption<Document>(what: string): Option<Document | string, Input[] | undefined> {
  const type: OptionType<Document | string, Input[]> = {
    expected: 'a document or its text',
    accept: (data, name) => (isText(data) || typeof data === 'object' ? [{ name, data }] : undefined),
    parse: (path, earlier = []) => [...earlier, { path }],
  };
  return option(
    '<path>',
    type,
    `a ${what}, a folder of them, a pattern, or - for standard input; may be repeated`,
  );
}

export const checkCommand = defineCommand({
  summary: 'validate an agenda, pools and reports',
  description:
    'Validate files without allocating, in messages that an agent can act on. Exits 1 on any warning.',
  examples: ['cohort check agenda.yaml --pool pools/ada.yaml'],
  arguments: {
    plan: requiredOption(
      '<agenda>',
      inputOf<AgendaFile | Allocation>('an object'),
      'the agenda, or an allocation to check reports against',
    ),
  },
  options: {
    pool: documentOption<PoolFile>('pool'),
    report: documentOption<ReportFile>('report'),
    pools: option(null, documentsByAgent<PoolFile>(), 'the pools of several agents'),
    reports: option(null, documentsByAgent<ReportFile>(), 'the reports of several agents'),
    agents: agentsOption,
    round: roundOption,
    ideas: ideasOption,
  },
  flags: { format: formatOption(['table', 'json']) },

  start({ pool = [], report = [], pools, reports, ...values }): Check {
    const plan = planFrom(loadDocument(values.plan, ['agenda', 'allocation']), values);
    if ([...pool, ...report].filter((given) => nameOfInput(given) === '-').length > 1)
      refuse(aboutCommands.one_stdin());
    const toCheck = (named: readonly Input[], many: Input | undefined): ToCheck[] => [
      ...named.map((given) => filesAt(given, plan.intents && [...plan.intents.keys()])),
      ...(many ? [{ ...filesOfAgents(many), areAll: false }] : []),
    ];
    return checkFiles({
      plan,
      ideas: readSettledIdeas(values.ideas),
      pools: toCheck(pool, pools),
      reports: toCheck(report, reports),
    });
  },

  run(start, { format }) {
    const check = start();
    const stdout = format === 'json' ? json(check) : `${checkVerdict(check)}\n`;
    return { stdout, diagnostics: check.diagnostics, exitCode: check.ok ? EXIT.done : EXIT.gateFailed };
  },
});

function filesAt(given: Input, roster: readonly string[] | null): ToCheck {
  if ('path' in given && given.path !== '-') {
    const { path } = given;
    return {
      ...filesIn(path, listingOrRefuse(discoverOrFile(path, roster))),
      areAll: isPattern(path) || statOf(path)?.isDirectory() === true,
    };
  }
  const source = answerAt(given);
  const sources = [{ ...source, agent: source.name, pathDecides: false }];
  return { name: source.name, root: '', sources, folders: [], areAll: false, isUnnamed: true };
}

function checkVerdict({ ok, pools, reports, diagnostics }: Check): string {
  const checked = series([
    'the agenda',
    ...(pools > 0 ? [count(pools, 'pool')] : []),
    ...(reports > 0 ? [count(reports, 'report')] : []),
  ]);
  const warnings = diagnostics.filter(({ severity }) => severity !== 'note').length;
  return `Checked ${checked}: ${ok ? 'nothing to mend' : `${count(warnings, 'warning')} to mend`}.`;
}
