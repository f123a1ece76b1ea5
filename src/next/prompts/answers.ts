// An answer is committed with its round, so it must hold no stream of events: that has the output of every command.
import { basename, dirname } from 'node:path';
import { plainAnswerIn } from '../../parse/plain-answer.js';
import { warn, type RoundContext } from '../context.js';
import { aboutRounds } from '../messages.js';
import { bytesAt, writeIfChanged } from '../state/files.js';

const NO_ANSWER = "The agent's run did not end in an answer.\n";

/** Replaces a stream by the answer in it, and moves the stream to the logs. */
export async function takeAnswer(round: RoundContext, path: string): Promise<void> {
  const bytes = bytesAt(path);
  const plain = bytes && plainAnswerIn(bytes);
  if (!plain) return;
  const log = round.folder.log(`${basename(dirname(path))}-${basename(path, '.md')}.events.log`);
  await writeIfChanged(log, bytes);
  await writeIfChanged(path, 'answer' in plain ? plain.answer : NO_ANSWER);
  if ('failure' in plain) warn(round, aboutRounds.run_failed(plain.failure), log);
}
