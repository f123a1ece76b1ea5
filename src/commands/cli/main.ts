import { Command, CommanderError } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { own } from '../../base/collections.js';
import { InputError, located } from '../../base/diagnostics.js';
import { EXIT } from '../../measure/gates.js';
import { logLines, logText } from '../../output/escape.js';
import { aboutCommands } from '../messages.js';
import { guardStreams, printDiagnostics } from './streams.js';

/** In the order of the help. Start-up is most of what a run costs, so only the command that is named is loaded. */
const COMMANDS: Readonly<Record<string, () => Promise<{ add: (program: Command) => void }>>> = {
  audit: () => import('./audit.js'),
  tried: () => import('./tried.js'),
  init: () => import('./init.js'),
  brief: () => import('./brief.js'),
  check: () => import('./check.js'),
  allocate: () => import('./allocate.js'),
  sweep: () => import('./sweep.js'),
  measure: () => import('./measure.js'),
  show: () => import('./show.js'),
  trend: () => import('./trend.js'),
  schema: () => import('./schema.js'),
};

const EPILOGUE = `
Exit codes:
  0  done: fallbacks, missed targets and an ungated collapse are results
  1  a gate failed: --strict, a collapse, too many missing reports, check, or tried
  2  could not run, and no file was changed
  3  a gate is on, and the verdict is inconclusive or only a guess

Example:
  cohort init demo && cd demo && cohort allocate agenda.yaml candidates`;

function fail(error: unknown): void {
  if (error instanceof InputError) printDiagnostics(error.diagnostics);
  else if (!(error instanceof CommanderError)) {
    printDiagnostics([located(aboutCommands.internal(manifest.version, process.version))]);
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

async function run(): Promise<void> {
  const named = own(COMMANDS, process.argv[2] ?? '');
  for (const load of named ? [named] : Object.values(COMMANDS)) (await load()).add(program);
  await program.parseAsync();
}

guardStreams();
process.on('uncaughtException', (error) => {
  fail(error);
  process.exit();
});
run().catch(fail);
