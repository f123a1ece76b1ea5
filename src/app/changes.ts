import { join } from 'node:path';
import { isPattern, matchPattern, type Entry } from '../io/discover.js';
import { readFound, statOf } from '../io/files.js';
import { realPaths, worktreeChanges } from '../io/git.js';
import type { Plan } from '../measure/plan.js';
import { finding, located, type Finding } from '../messages/diagnostics.js';
import { unique } from '../model/collections.js';
import type { Diagnostic } from '../model/formats.js';
import type { ChangedFile, OwnChanges } from '../model/report.js';
import { readDiff } from '../read/diff.js';
import { MAX_RESULT_BYTES } from '../read/limits.js';
import { refuse } from '../uses/input-error.js';
import type { Changes } from '../uses/measure.js';
import { listed } from './inputs.js';

/** A folder is a worktree, and a file is a diff. The agents' own reports are not part of their work. */
export function loadChanges(
  pattern: string,
  base: string | undefined,
  plan: Plan,
  named: readonly string[],
  reportFiles: readonly string[],
): Changes {
  if (!isPattern(pattern)) refuse(finding('needs_pattern'));
  if (plan.agenda.axes.every((axis) => axis.paths.size === 0 && axis.from === 'labels'))
    refuse(finding('needs_paths'));
  const { root, entries } = listed(pattern, matchPattern);
  const agents = plan.intents ? named : unique([...named, ...entries.map(({ agent }) => agent)]);
  const reports = realPaths(reportFiles);

  const read = ({ agent, name }: Entry): ChangedFile[] | Finding => {
    const path = join(root, name);
    if (statOf(path)?.isDirectory())
      return worktreeChanges(
        agent,
        path,
        join(root, name.split('/')[0]!),
        base ?? refuse(finding('needs_base')),
        reports,
      );
    const content = readFound(path, MAX_RESULT_BYTES);
    return 'bytes' in content ? readDiff(content.bytes) : 'unread' in content ? content.unread : [];
  };

  const byAgent = new Map(entries.map((entry) => [entry.agent, entry]));
  const changes = new Map<string, OwnChanges>();
  const diagnostics: Diagnostic[] = [];
  for (const agent of agents) {
    const entry = byAgent.get(agent);
    if (!entry && plan.intents?.get(agent)?.unassigned) continue;
    const found = entry ? read(entry) : finding('no_changes', agent, 'absent');
    if (Array.isArray(found)) changes.set(agent, { counted: found, code: null });
    else if (found.severity === 'error') refuse(found, entry && join(root, entry.name));
    else diagnostics.push(located(found, entry?.name));
  }
  return {
    root,
    agents,
    byAgent: changes,
    files: entries.map(({ name }) => join(root, name)),
    diagnostics,
  };
}
