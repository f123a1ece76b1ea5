// The branches that are no work, by the names that projects give them.

const RELEASE =
  /^(v\d+|v?\d+([.-](\d+|x))+([.-].*)?|(releases?|stable|support|maint(enance)?|lts|version)(\/.+|[-_]v?\d.*)?)$/i;
const INTEGRATION = /^(main|master|trunk|dev|develop|development|next)$/i;
const DEPLOYMENT = /^(staging|stage|prod|production|live|beta|canary|nightly|gh-pages|(deploy|env)\/.+)$/i;
const BACKPORT = /^(backports?[/-]|mergify\/bp\/)/i;

export function roleOf(name: string): 'release' | 'integration' | 'other' | null {
  if (RELEASE.test(name) && !/^\d{4}-\d\d-\d\d|^\d+-\d+-(?!stable)/.test(name)) return 'release';
  if (INTEGRATION.test(name)) return 'integration';
  return DEPLOYMENT.test(name) || BACKPORT.test(name) ? 'other' : null;
}
