import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { EXIT } from '../app/exit-codes.js';
import { finding, located } from '../messages/diagnostics.js';
import { logLines, logText } from '../render/escape.js';
import { InputError } from '../uses/input-error.js';
import { addAllocate, addSweep } from './allocate.js';
import { addAudit } from './audit.js';
import { addBrief } from './brief.js';
import { addCheck } from './check.js';
import { addInit } from './init.js';
import { addMeasure } from './measure.js';
import { addSchema } from './schema.js';
import { addShow } from './show.js';
import { guardStreams, printDiagnostics } from './streams.js';
import { addTrend } from './trend.js';

const EPILOGUE = `
Exit codes:
  0  done: fallbacks, missed targets and an ungated collapse are results
  1  a gate failed: --strict, a collapse, too many missing reports, or check
  2  could not run, and no file was changed
  3  the collapse gate is on, and the verdict is inconclusive

Example:
  cohort init demo && cd demo && cohort allocate agenda.yaml candidates`;

function fail(error: unknown): void {
  if (error instanceof InputError) printDiagnostics(error.diagnostics);
  else if (!(error instanceof CommanderError)) {
    printDiagnostics([located(finding('internal', manifest.version, process.version))]);
    const stack = (error instanceof Error && error.stack) || String(error);
    process.stderr.write(logLines(`${stack.split('\n').map(logText).join('\n')}\n`));
  }
  // Commander and Node would both exit 1, which a CI job reads as a collapse.
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.done : EXIT.couldNotRun;
}

const program = new Command('cohort')
  .description('Keep parallel agents from all building the same thing.')
  .version(manifest.version)
  .configureHelp({ subcommandTerm: (command) => command.name() })
  .addHelpText('after', EPILOGUE)
  .showHelpAfterError('Add --help to see the usage.')
  .configureOutput({
    outputError: (message, write) =>
      write(logLines(`cohort: ${message.split('\n').map(logText).join('\n')}`)),
  })
  .exitOverride();

for (const add of [
  addAudit,
  addInit,
  addBrief,
  addCheck,
  addAllocate,
  addSweep,
  addMeasure,
  addShow,
  addTrend,
  addSchema,
])
  add(program);

guardStreams();
process.on('uncaughtException', (error) => {
  fail(error);
  process.exit();
});
program.parseAsync().catch(fail);
