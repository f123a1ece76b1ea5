// An answer is committed with its round, so it must hold no stream of events: that has the output of every command.
import { basename, dirname } from 'node:path';
import { asUtf8 } from '../../base/decode.js';
import { plainAnswerIn } from '../../parse/plain-answer.js';
import { warn, type RoundContext } from '../context.js';
import { aboutRounds } from '../messages.js';
import { recordTask, timesAsked, type TaskId } from '../state/costs.js';
import { bytesAt, isOpen, writeIfChanged, writeMasked } from '../state/files.js';

const NO_ANSWER = "The agent's run did not end in an answer.\n";

/** Replaces a stream by the answer in it, moves the stream to the logs, masks the user's keys, and records what the task cost. */
export async function takeAnswer(round: RoundContext, task: TaskId): Promise<void> {
  const path = round.folder.answer(task.step, task.name);
  const bytes = bytesAt(path);
  const plain = bytes && plainAnswerIn(bytes);
  if (plain) {
    const log = round.folder.log(`${basename(dirname(path))}-${task.name}.events.log`);
    await writeIfChanged(log, bytes);
    await writeMasked(round, path, 'answer' in plain ? plain.answer : NO_ANSWER);
    if ('failure' in plain) warn(round, aboutRounds.run_failed(plain.failure), log);
  } else if (bytes && round.keys.areIn(asUtf8(bytes))) await writeMasked(round, path, asUtf8(bytes));
  // A finished round may be of a release that recorded no tasks, and a part of its cost would mislead.
  const isRecorded = isOpen(round.folder) || round.works.tasks !== undefined;
  if (isRecorded && (plain || timesAsked(round, task) === 0)) await recordTask(round, task, plain?.cost);
}
