import {
  Argument,
  Command as Program,
  CommanderError,
  InvalidArgumentError,
  Option as Flag,
} from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { own } from '../../base/collections.js';
import { InputError, Interrupted, toDiagnostic } from '../../base/diagnostics.js';
import { suggestion } from '../../base/spelling.js';
import { watchReads } from '../../base/system/files.js';
import { didYouMean } from '../../base/words.js';
import { EXIT } from '../../measure/gates.js';
import { logLines, logText } from '../../output/escape.js';
import { HEADINGS, refuseMismatches, type Command, type Option } from '../command.js';
import { aboutCommands } from '../messages.js';
import { checkOutput } from './outputs.js';
import { finish, guardStreams, printDiagnostics, printNotice, showProgress, showStatus } from './streams.js';

/** The help lists the commands in this order. Start-up is most of what a run costs, so only the named command is loaded. */
const COMMANDS: Readonly<Record<string, () => Promise<Command>>> = {
  init: async () => (await import('../init.js')).initCommand,
  run: async () => (await import('../run.js')).runRoundCommand,
  next: async () => (await import('../next.js')).nextCommand,
  allocate: async () => (await import('../allocate.js')).allocateCommand,
  measure: async () => (await import('../measure.js')).measureCommand,
  brief: async () => (await import('../brief.js')).briefCommand,
  check: async () => (await import('../check.js')).checkCommand,
  sweep: async () => (await import('../sweep.js')).sweepCommand,
  audit: async () => (await import('../audit.js')).auditCommand,
  tried: async () => (await import('../tried.js')).triedCommand,
  show: async () => (await import('../show.js')).showCommand,
  trend: async () => (await import('../trend.js')).trendCommand,
  schema: async () => (await import('../schema.js')).schemaCommand,
};

/** The help starts a group at each of these commands. */
const GROUPS: Readonly<Record<string, string>> = {
  init: 'Run whole rounds:',
  allocate: 'Use the steps in a script of your own:',
  audit: 'Find repeats:',
  show: 'Look back:',
  schema: 'Look up:',
};

const EPILOGUE = `
Exit codes:
  0  done: fallbacks, missed targets and an ungated collapse are results
  1  a gate failed: --strict, a collapse, too many missing reports, check, or tried
  2  could not run, and no file was changed
  3  a gate is on, and the verdict is inconclusive or only a guess

Example:
  cohort init
  cohort run --with claude`;

function fail(error: unknown): void {
  if (error instanceof Interrupted) process.kill(process.pid, error.signal);
  else if (error instanceof InputError) printDiagnostics(error.diagnostics);
  else if (!(error instanceof CommanderError)) {
    printDiagnostics([toDiagnostic(aboutCommands.internal(manifest.version, process.version))]);
    const stack = (error instanceof Error && error.stack) || String(error);
    process.stderr.write(logLines(`${stack.split('\n').map(logText).join('\n')}\n`));
  }
  // Commander and Node would both exit 1, which a CI job reads as a collapse.
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.done : EXIT.couldNotRun;
}

const program = new Program('cohort')
  .description('Keep parallel agents from all building the same thing.')
  .version(manifest.version)
  .configureHelp({ subcommandTerm: (named) => named.name() })
  .addHelpText('after', EPILOGUE)
  .showHelpAfterError('Add --help to see the usage.')
  .configureOutput({
    outputError: (message, write) =>
      write(logLines(`cohort: ${message.split('\n').map(logText).join('\n')}`)),
  })
  .exitOverride();

const flagOf = (key: string): string => `--${key.replace(/[A-Z]/g, '-$&').toLowerCase()}`;

function parserOf({ type }: Option): (text: string, earlier: unknown) => unknown {
  return (text, earlier) => {
    const value = type.parse(text, earlier);
    if (value !== undefined) return value;
    const meant = suggestion(text.split('=', 1).join(), type.choices ?? []);
    throw new InvalidArgumentError(`It must be ${type.written ?? type.expected}.${didYouMean(meant)}`);
  };
}

function flagsFor(key: string, one: Option): Flag[] {
  const negations = one.negation ? [new Flag(flagOf(`no-${key}`), one.negation)] : [];
  if (one.placeholder === null) return negations;
  const flag = new Flag(
    `${one.short ? `${one.short}, ` : ''}${flagOf(key)} ${one.placeholder}`.trim(),
    one.help,
  );
  if (one.placeholder) flag.argParser(parserOf(one)).makeOptionMandatory(one.isRequired === true);
  return [flag, ...negations];
}

/** `afterDashes` are the words that one of its options takes. */
function add(name: string, definition: Command, afterDashes: readonly string[] = []): void {
  const { summary, description, examples, arguments: positional } = definition;
  const flags = { ...definition.options, ...definition.flags };
  if (GROUPS[name]) program.commandsGroup(GROUPS[name]);
  const added = program.command(name).summary(summary).description(description);
  added.addHelpText('after', `\nExample:\n${examples.map((line) => `  ${line}`).join('\n')}`);
  for (const one of Object.values(positional))
    added.addArgument(new Argument(one.placeholder!, one.help).argParser(parserOf(one)));
  for (const heading of [undefined, ...HEADINGS])
    for (const [key, one] of Object.entries(flags).filter(([, flag]) => flag.heading === heading))
      for (const flag of flagsFor(key, one)) added.addOption(heading ? flag.helpGroup(`${heading}:`) : flag);
  added.action(async () => {
    const values: Record<string, unknown> = added.opts();
    for (const [at, key] of Object.keys(positional).entries()) values[key] = added.processedArgs[at];
    refuseMismatches(flags, values, (key) => positional[key]?.placeholder ?? flagOf(key));
    for (const [key, { env, followsDashes }] of Object.entries(flags)) {
      if (env) values[key] ??= process.env[env]?.trim() || undefined;
      if (followsDashes) values[key] = afterDashes;
    }
    if (flags.output && flags.format) checkOutput(values, flags.format.type.choices ?? []);
    const needsReaders = Object.entries(flags).some(
      ([key, { type }]) => type.needsReaders && values[key] !== undefined,
    );
    const readers = needsReaders ? (await import('../readers.js')).readers : undefined;
    const frontend = { ownsProcess: true, showStatus, showProgress, notify: printNotice, readers };
    finish(await definition.run(() => definition.start(values, frontend), values));
  });
}

async function run(): Promise<void> {
  const words = process.argv.slice(2);
  const [name = ''] = words;
  const named = await own(COMMANDS, name)?.();
  const dashes =
    named && Object.values(named.options).some(({ followsDashes }) => followsDashes)
      ? words.indexOf('--')
      : -1;
  const afterDashes = dashes < 0 ? [] : words.splice(dashes).slice(1);
  if (named) add(name, named, afterDashes);
  else if (name !== '--version') {
    for (const [other, load] of Object.entries(COMMANDS)) add(other, await load());
    program.helpCommand(true);
  }
  await program.parseAsync(words, { from: 'user' });
}

guardStreams();
// A write past `ulimit -f` is an error to report. With no other listener, signal-exit would end the run at it.
process.on('SIGXFSZ', () => {});
watchReads();
process.on('uncaughtException', (error) => {
  fail(error);
  process.exit();
});
run().catch(fail);
