// The branches that are no work, by the names that projects give them.

const RELEASE =
  /^(v\d+|v?\d+([.-](\d+|x))+([.-].*)?|(releases?|stable|support|maint(enance)?|lts|version)(\/.+|[-_]v?\d.*)?)$/i;
const INTEGRATION = /^(main|master|trunk|dev|develop|development|next)$/i;
const MAINTAINED = /^(v?\d[\w.]*[-_.](stable|lts|maint(enance)?|release))$/i;
const DEPLOYMENT =
  /^((staging|stage|stg|qa|uat|sit|sandbox|demo|test(ing)?|integration|acceptance|preview|(pre-?)?prod(uction)?)([-_]?\d+)?|live|alpha|beta|canary|edge|nightly|gh-pages|(deploy|env)\/.+)$/i;
const BACKPORT = /^(backports?[/-]|mergify\/bp\/)/i;
/** Tools for stacks and merge queues keep these, and break without them. */
const OF_A_TOOL =
  /^(graphite-base|gh-readonly-queue|mergify\/merge-queue|trunk-merge|gitbutler)\/|^gh\/.+\/\d+\/base$/i;

export function roleOf(name: string): 'release' | 'integration' | 'other' | null {
  if (MAINTAINED.test(name)) return 'release';
  if (RELEASE.test(name) && !/^\d{4}-\d\d-\d\d|^\d+-\d+-(?!stable)/.test(name)) return 'release';
  if (INTEGRATION.test(name)) return 'integration';
  return [DEPLOYMENT, BACKPORT, OF_A_TOOL].some((names) => names.test(name)) ? 'other' : null;
}
