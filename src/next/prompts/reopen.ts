// Any command can fail in ways that we do not know. Where all agents of a run have given nothing, the cause is likely
// one and the same, so their tasks stay open, and the round is not used up.
import { rmSync } from 'node:fs';
import { InputError, toDiagnostic, type Finding } from '../../base/diagnostics.js';
import type { Allocation, Diagnostic } from '../../formats.js';
import { readReports } from '../../round/read/reports.js';
import { endOfOutput } from '../checks/commands.js';
import type { RoundContext } from '../context.js';
import { aboutRounds } from '../messages.js';
import { allocationOf, buildersOf } from '../state/allocation.js';
import { bytesAt, writeIfChanged } from '../state/files.js';
import type { AgentStep } from '../state/folder.js';
import { answerOf, rosterOf } from '../state/pools.js';

export async function reopenIfNobodyPlanned(round: RoundContext, { assignments }: Allocation): Promise<void> {
  if (!round.options.asksAgain || assignments.some(({ candidate }) => candidate !== null)) return;
  const { folder } = round;
  for (const path of [folder.firstAllocation, folder.pools]) rmSync(path, { recursive: true, force: true });
  await reopen(round, ['replan', 'mend', 'plan'], rosterOf(round), aboutRounds.nobody_planned());
}

export async function reopenIfNothingWasBuilt(round: RoundContext): Promise<void> {
  if (!round.options.asksAgain || round.works.result) return;
  const builders = buildersOf(round);
  const reports = builders.flatMap(
    (agent) =>
      readReports([answerOf(agent, round.folder.answer('build', agent))], allocationOf(round).agenda, null)
        .reports,
  );
  const hasChange = round.works.works.some(({ state }) => state !== 'unchanged' && state !== 'not_found');
  if (
    builders.length > 0 &&
    !hasChange &&
    !reports.some(({ state }) => state === 'built' || state === 'not_built')
  )
    await reopen(round, ['build'], builders, aboutRounds.nobody_built());
}

/** Moves the answers to the logs, and stops the run with the last words of the first one. */
async function reopen(
  round: RoundContext,
  steps: readonly AgentStep[],
  agents: readonly string[],
  why: Finding,
): Promise<never> {
  const { folder } = round;
  let said: Diagnostic[] = [];
  let firstLog: string | null = null;
  for (const step of steps)
    for (const agent of agents) {
      const answer = String(bytesAt(folder.answer(step, agent)) ?? '');
      const log = folder.log(`${step}-${agent}.answer.log`);
      if (answer.trim() !== '') await writeIfChanged(log, answer);
      if (answer.trim() !== '' && firstLog === null) {
        firstLog = log;
        said = endOfOutput(answer).map((line) => toDiagnostic(aboutRounds.output_line(agent, line)));
      }
      rmSync(folder.answer(step, agent), { force: true });
    }
  throw new InputError([...said, toDiagnostic(why, firstLog)]);
}
