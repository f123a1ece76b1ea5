// Cuts the files that the agenda shares out into the round's parts.
import { refuse } from '../../base/diagnostics.js';
import { filteredAmong, generatedIn } from '../../changes/git/attributes.js';
import type { Repository } from '../../changes/git/git.js';
import { globMatcher } from '../../changes/globs.js';
import { pathRule } from '../../changes/own-work.js';
import type { Part } from '../../formats.js';
import type { Agenda } from '../../round/agenda.js';
import { cutIntoParts, type SizedFile } from '../../round/cutting.js';
import { aboutRounds } from '../messages.js';
import type { CampaignFolder } from '../state/folder.js';
import { agendaFolderOf, campaignPathsIn } from './checkout.js';
import { createPathTest } from './trees.js';
import { pathsOf } from './withheld.js';

export function partsAt(
  repository: Repository,
  folder: CampaignFolder,
  base: string,
  agenda: Agenda,
): Part[] {
  const agents = [...agenda.roster!.keys()];
  const campaignPaths = campaignPathsIn(repository, folder);
  const isOurs = createPathTest(campaignPaths);
  const isSplit = globMatcher(agenda.split);
  const whyNoWork = pathRule(agenda);
  const matching = textFilesOf(repository, base).filter(
    ({ path }) => isSplit(path) && !isOurs(path) && !whyNoWork(path),
  );

  const paths = pathsOf(matching);
  const [generated] = generatedIn(repository, [{ head: base, paths }]);
  // Git holds only a pointer to such a file, as with Git LFS.
  const filtered = filteredAmong(repository, paths);
  const files = matching.filter(({ path }) => !generated!.has(path) && !filtered.has(path));
  if (files.length < agents.length)
    refuse(
      aboutRounds.too_few_files(files.length, agents.length, agendaFolderOf(campaignPaths)),
      folder.agenda,
    );
  return cutIntoParts(files, agents);
}

/** Git counts the lines, and passes over binary files, empty ones and links. */
function textFilesOf(repository: Repository, commit: string): SizedFile[] {
  const counts = repository
    .with({ mayExitOne: true })
    .bytes('grep', '-I', '-z', '--count', '--no-color', '--no-recurse-submodules', '-e', '', commit, '--');
  return [...counts.toString().matchAll(/\w+:([^\0]+)\0(\d+)\n/g)].map(([, path = '', lines]) => ({
    path,
    lines: Number(lines),
  }));
}
