// Claims are kept in git's common directory, where every worktree sees them and none is changed by them.
import { join, resolve } from 'node:path';
import { isRecord } from '../../base/collections.js';
import { InputError, refuse, type Notify } from '../../base/diagnostics.js';
import { isPresent, readOwnJson } from '../../base/system/files.js';
import { withLock } from '../../base/system/lock.js';
import { makeFolderOf, refuseIfUnwritten, replaceFile, whyUnwritable } from '../../base/system/write.js';
import { commonDirOf, type Attempt, type Repository } from '../../changes/git/git.js';
import { json } from '../../output/data.js';
import { aboutAudit } from '../messages.js';
import type { Claim } from '../tried/claims.js';

export interface ClaimsPlace {
  readonly file: string;
  /** The worktree's path owns a claim where no agent is named. */
  readonly worktree: string;
}

/** Returns null outside a repository, unless COHORT_CLAIMS names a folder. */
export function claimsPlace(found: Attempt<Repository | null>): ClaimsPlace | null {
  const repository = found.ok ? found.value : null;
  const common = repository && commonDirOf(repository);
  const folder = process.env.COHORT_CLAIMS || (common && join(common, 'cohort'));
  return folder ? { file: join(folder, 'claims.json'), worktree: resolve(repository?.top ?? '.') } : null;
}

export function claimsAt({ file }: ClaimsPlace): Claim[] {
  if (!isPresent(file)) return [];
  const data = readOwnJson(file);
  const claims = isRecord(data) && data.claims;
  const isClaim = (one: unknown): boolean =>
    isRecord(one) && ['owner', 'text', 'since', 'expires'].every((key) => typeof one[key] === 'string');

  return Array.isArray(claims) && claims.every(isClaim)
    ? (claims as Claim[])
    : refuse(aboutAudit.damaged_claims(), file);
}

/** Nobody else claims or releases between this work's reading the claims and its writing them. */
export function withClaimsLock<Done>(
  { file }: ClaimsPlace,
  work: () => Promise<Done>,
  onWait: Notify,
): Promise<Done> {
  const failure = makeFolderOf(file) ?? whyUnwritable(file);
  if (failure) refuse(aboutAudit.cannot_claim(failure), file);
  return withLock(file, work, onWait).catch((error: unknown) => {
    // A sandbox may deny a write that the folder's permissions allow.
    const isDenied =
      error instanceof InputError && error.diagnostics.some(({ code }) => code === 'cannot_write');
    if (isDenied) refuse(aboutAudit.cannot_claim('EACCES'), file);
    throw error;
  });
}

export async function saveClaims({ file }: ClaimsPlace, claims: readonly Claim[]): Promise<void> {
  refuseIfUnwritten(await replaceFile(file, [json({ claims })]), file);
}
