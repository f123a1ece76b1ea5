import type { Agenda } from '../model/agenda.js';
import type { LoadedLog } from '../model/experiment.js';
import { loadChanges } from './changes.js';
import type { ChangeFlags } from './places.js';

/** Branches are one round. The text of each is its own commits' messages, and its patch is evidence too. */
export function logOfBranches(flags: ChangeFlags, agenda: Agenda): LoadedLog {
  const { agents, byAgent, messages, diagnostics } = loadChanges(
    flags,
    agenda,
    { agents: [], intents: null },
    [],
  );
  const experiments = agents.map((agent) => ({
    id: agent,
    origin: { kind: 'branch', name: agent } as const,
    agent,
    round: '1',
    text: messages(agent).join('\n'),
    outcome: null,
    lesson: null,
    patch: byAgent.get(agent)?.patch,
  }));
  const columns = {
    text: null,
    title: null,
    agent: null,
    round: null,
    id: null,
    outcome: null,
    lesson: null,
  };
  return { log: { columns, agent_columns: [], rounds_from: 'branches', experiments, lost: [] }, diagnostics };
}
