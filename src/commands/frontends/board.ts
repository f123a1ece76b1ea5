// Shows the agents of one step: on a terminal as one live line each, and elsewhere as one line for each event.
import { createLogUpdate } from 'log-update';
import { largest } from '../../base/collections.js';
import type { Task } from '../../next/context.js';
import type { Board } from '../../next/run/agents.js';
import { whoHas } from '../../next/view.js';
import type { View } from '../../output/blocks.js';
import { logLines, logText } from '../../output/escape.js';
import { terminal } from '../../output/terminal.js';
import { display, isLiveTerminal } from './streams.js';

const REDRAW_MS = 1000;

interface Progress {
  readonly startedAt: number;
  readonly endedAt?: number;
  readonly failure?: string | null;
}

function clockOf({ startedAt, endedAt = Date.now() }: Progress): string {
  const seconds = Math.round((endedAt - startedAt) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

function stateOf(progress: Progress | undefined): string {
  if (!progress) return 'waiting';
  return progress.endedAt === undefined ? 'working' : progress.failure === null ? 'done' : 'failed';
}

const printLine = (line: string): void => void process.stderr.write(logLines(`${logText(line)}\n`));

export function openBoard(title: string, tasks: readonly Task[]): Board {
  const progress = new Map<Task, Progress>();
  const display = isLiveTerminal() ? liveDisplay(title, tasks, progress) : eventDisplay(title, progress);
  return {
    start(task) {
      progress.set(task, { startedAt: Date.now() });
      display.update(task);
    },
    end(task, failure) {
      progress.set(task, { ...progress.get(task)!, endedAt: Date.now(), failure });
      display.update(task);
    },
    close: display.close,
  };
}

interface BoardDisplay {
  readonly update: (task: Task) => void;
  readonly close: () => void;
}

function eventDisplay(title: string, progress: ReadonlyMap<Task, Progress>): BoardDisplay {
  return {
    update(task) {
      const own = progress.get(task)!;
      const event =
        own.endedAt === undefined
          ? 'started'
          : `${stateOf(own)} after ${clockOf(own)}${own.failure ? `: it ${own.failure}` : '.'}`;
      printLine(`${title}: ${whoHas(task)} ${event}`);
    },
    close() {},
  };
}

function liveDisplay(
  title: string,
  tasks: readonly Task[],
  progress: ReadonlyMap<Task, Progress>,
): BoardDisplay {
  const screen = createLogUpdate(process.stderr, { showCursor: true });
  const width = largest(tasks.map((task) => whoHas(task).length));
  function lineOf(task: Task): string {
    const own = progress.get(task);
    const facts = [
      whoHas(task).padEnd(width),
      stateOf(own).padEnd('working'.length),
      own && clockOf(own),
      own?.failure && `It ${own.failure}`,
    ];
    return logText(`  ${facts.filter(Boolean).join('  ')}`);
  }
  const update = (): void => screen([title, ...tasks.map(lineOf)].join('\n'));
  const timer = setInterval(update, REDRAW_MS);
  return {
    update,
    close() {
      clearInterval(timer);
      // A screen shows only as many live lines as it has rows, and these last ones must all be kept.
      screen.clear();
      for (const line of [title, ...tasks.map(lineOf)]) printLine(line);
    },
  };
}

export function showView(view: View): void {
  process.stderr.write(
    `${terminal({ ...view, isSaidOnce: true }, { ...display(), colour: isLiveTerminal() && !process.env.NO_COLOR })}\n`,
  );
}
