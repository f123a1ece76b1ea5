// Where works add up and there is no benchmark, the result holds every work that nothing rules out.
import type { Fate } from '../../formats.js';
import {
  checkTogether,
  checkWork,
  hasChecks,
  isUnchecked,
  togetherOf,
  workOfAgent,
} from '../checks/checks.js';
import { isInGit, type GitRound, type RoundContext } from '../context.js';
import { storeWork } from '../state/works.js';
import { mergeOnto, storeResult, type Layer } from './branch.js';
import { whyCheckFailed, type Contender } from './contenders.js';

interface Stack {
  readonly layers: readonly Layer[];
  /** Why each of the other works is not among the layers. */
  readonly setAside: ReadonlyMap<string, Fate>;
}

export async function keepAllSound(round: RoundContext, contenders: readonly Contender[]): Promise<void> {
  const sound = contenders
    .filter(({ fate }) => fate === null)
    .sort((a, b) => (b.saved?.lines ?? 0) - (a.saved?.lines ?? 0));
  const { layers, setAside } = isInGit(round)
    ? await stackThatPasses(round, sound)
    : { layers: sound.map((one) => ({ ...one, tree: null })), setAside: null };
  const fates = contenders.map(({ agent, fate }) => ({
    agent,
    fate: fate ?? setAside?.get(agent) ?? 'kept',
  }));
  await storeResult(round, layers, { by: 'add_up', runs: [], fates });
}

/** A test may take longer than any builder, so all that git merges is tested at once, and one by one only if that fails. */
async function stackThatPasses(round: GitRound, sound: readonly Contender[]): Promise<Stack> {
  const passes = async (layers: readonly Layer[]): Promise<boolean> => !(await whyLayersFail(round, layers));
  const all = await stackOf(round, sound, () => true);
  const { layers, setAside } = (await passes(all.layers)) ? all : await stackOf(round, sound, passes);

  // A work that fails by itself is no case for the combine step.
  const fates = new Map(setAside);
  for (const [agent, fate] of setAside)
    if (fate !== 'adds_nothing') fates.set(agent, (await whyWorkFails(round, agent)) ?? fate);
  return { layers, setAside: fates };
}

async function stackOf(
  { git }: GitRound,
  sound: readonly Contender[],
  accepts: (layers: readonly Layer[]) => boolean | Promise<boolean>,
): Promise<Stack> {
  const layers: Layer[] = [];
  const setAside = new Map<string, Fate>();
  for (const { agent, text, saved } of sound) {
    const { tree, conflicts } = mergeOnto(git, layers, saved!);
    const layer = { agent, text, tree };
    if (conflicts.length > 0) setAside.set(agent, 'conflicts');
    else if (tree === layers.at(-1)?.tree) setAside.set(agent, 'adds_nothing');
    else if (await accepts([...layers, layer])) layers.push(layer);
    else setAside.set(agent, 'breaks_test');
  }
  return { layers, setAside };
}

async function whyLayersFail(round: GitRound, layers: readonly Layer[]): Promise<Fate | null> {
  const top = layers.at(-1);
  if (!top || !hasChecks(round)) return null;
  if (layers.length === 1) return whyWorkFails(round, top.agent);
  return whyCheckFailed(await checkTogether(round, top.tree!, togetherOf(layers.map(({ agent }) => agent))));
}

async function whyWorkFails(round: GitRound, agent: string): Promise<Fate | null> {
  const saved = round.works.works.find((work) => work.agent === agent)!;
  const work = isUnchecked(round, saved) ? await checkWork(round, saved, workOfAgent(agent)) : saved;
  await storeWork(round, agent, work);
  return whyCheckFailed(work.check);
}
