import { allocateRound, type AllocateRequest } from '../uses/allocate.js';
import { EXIT, isFlawless } from './exit-codes.js';
import type { Format } from './formats.js';
import { filesOfAgents, load } from './inputs.js';
import { judgeOf, type JudgeFlags } from './judge.js';
import { formatFor, protectInputs, save, type Outcome } from './outputs.js';
import { loadHistory, type HistoryFlags } from './pasts.js';
import { present, type Display } from './present.js';

export interface AllocateFlags extends JudgeFlags, HistoryFlags {
  readonly output: string;
  readonly format?: Format;
  readonly agents?: readonly string[];
  readonly round?: string;
  readonly disable?: boolean;
  readonly timeLimit: number;
  readonly strict?: boolean;
}

export async function runAllocate(
  agendaPath: string,
  candidates: string,
  flags: AllocateFlags,
  search: Pick<AllocateRequest, 'solver' | 'secondsLeft'>,
  display: Display,
): Promise<Outcome> {
  const format = formatFor(flags.output, flags.format);
  const agenda = load(agendaPath, ['agenda']);
  const history = loadHistory(flags);
  const { result, diagnostics, inputs } = await allocateRound({
    ...flags,
    ...search,
    history,
    judge: judgeOf(flags),
    agenda,
    pools: filesOfAgents(candidates, flags.agents ?? agenda.agenda.roster?.keys()),
  });
  protectInputs(flags.output, [agendaPath, ...inputs, ...(history ?? []).map(({ name }) => name)]);
  const printout = await present(result, format, display, diagnostics);
  save(flags.output, result);
  return {
    ...printout,
    diagnostics,
    exitCode: flags.strict && !isFlawless(result) ? EXIT.gateFailed : EXIT.done,
  };
}
