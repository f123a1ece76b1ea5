// How each agent CLI is started in each role. A planner can only read, and a builder works in its folder. A judge reads
// strangers' text, so it has no tools. docs/agents.md says which versions these flags were tried with.
import { own } from '../base/collections.js';
import type { Environment, Preset } from '../base/system/launch.js';

export type AgentRole = 'plan' | 'build' | 'judge';

type Means = Parameters<Preset['launch']>[0];

/** `extra` are the user's own arguments, such as a model. */
type Recipe = (extra: readonly string[], means: Means) => ReturnType<Preset['launch']>;

const words = (line: string): string[] => line.split(' ');

const claude =
  (...flags: string[]): Recipe =>
  (extra) => ({ argv: ['claude', '-p', ...flags, ...extra] });

/** Codex refuses a second choice of sandbox. This parts the user's from their other arguments. */
function sandboxIn(extra: readonly string[]): { chosen: string[]; others: string[] } {
  const isChoice = (at: number): boolean =>
    /^(-s|--sandbox(=|$)|--(dangerously-bypass-approvals-and-sandbox|yolo|full-auto)$)/.test(extra[at]!) ||
    /^(-s|--sandbox)$/.test(extra[at - 1] ?? '');
  return { chosen: extra.filter((_, at) => isChoice(at)), others: extra.filter((_, at) => !isChoice(at)) };
}

const codex = (flags: readonly string[], env?: Environment): ReturnType<Recipe> => ({
  argv: [...words('codex exec --skip-git-repo-check --json'), ...flags, '-'],
  env,
});

/** The user's own choice of sandbox replaces ours. */
const inSandbox = (sandbox: string, extra: readonly string[]): string[] => [
  ...(sandboxIn(extra).chosen.length > 0 ? [] : ['--sandbox', sandbox]),
  ...extra,
];

/** The home folder is read-only in Codex's sandbox. These variables move the package managers' caches out of it. */
const CACHE_VARIABLES = words(
  'npm_config_cache PNPM_HOME YARN_CACHE_FOLDER YARN_GLOBAL_FOLDER BUN_INSTALL_CACHE_DIR PIP_CACHE_DIR UV_CACHE_DIR POETRY_CACHE_DIR GOCACHE GOMODCACHE COMPOSER_CACHE_DIR',
);

const cachesIn = (folder: string): Environment =>
  Object.fromEntries(CACHE_VARIABLES.map((name) => [name, `${folder}/${name.toLowerCase()}`]));

/** Codex has no one switch for its tools. As settings, the names that a version lacks are passed over. */
const CODEX_WITHOUT_TOOLS = words(
  'shell_tool unified_exec apps plugins hooks multi_agent image_generation view_image browser_use computer_use goals memories sleep_tool code_mode_host',
)
  .map((feature) => `-c features.${feature}=false`)
  .concat(
    '-c web_search=disabled -c agents.enabled=false -c tools.experimental_request_user_input.enabled=false',
  )
  .join(' ');

/** Gemini CLI's own plan mode is not read-only when it runs headless, so a policy denies the tools. */
const gemini =
  (flags: string, deniedTools?: string | readonly string[]): Recipe =>
  (extra, { save }) => {
    const policy = `[[rule]]\ntoolName = ${JSON.stringify(deniedTools)}\ndecision = "deny"\npriority = 999\n`;
    const denial = deniedTools === undefined ? [] : ['--policy', save('policy.toml', policy)];
    return {
      argv: [...words(`gemini --skip-trust ${flags}`), ...denial, ...extra, '-p', 'Do as asked above.'],
    };
  };

/** Each major version of opencode ignores the other's setting for all tools. Version 2 heeds none without --standalone. */
const opencode =
  (denied: readonly string[]): Recipe =>
  (extra, { versionOf }) => {
    const isFirstVersion = /^\D*[01]\./.test(versionOf('opencode'));
    const deniesAll = denied.includes('*');
    const config =
      deniesAll && !isFirstVersion
        ? { permissions: [{ action: '*', resource: '*', effect: 'deny' }] }
        : { permission: Object.fromEntries(denied.map((tool) => [tool, 'deny'])) };
    const flags = !isFirstVersion ? ['--standalone'] : deniesAll ? ['--pure'] : [];
    return {
      argv: ['opencode', 'run', ...flags, '--format', 'json', ...extra],
      env: {
        OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
        ...(deniesAll && isFirstVersion && { OPENCODE_DISABLE_PROJECT_CONFIG: '1' }),
      },
    };
  };

interface Recipes extends Readonly<Record<AgentRole, Recipe>> {
  /** Its agents are started this many seconds apart. */
  readonly startGap?: number;
}

const PRESETS: Readonly<Record<string, Recipes>> = {
  claude: {
    plan: claude(...words('--tools Read,Grep,Glob --strict-mcp-config --output-format json')),
    build: claude(...words('--permission-mode acceptEdits --allowedTools Bash --output-format json')),
    judge: claude(
      '--tools',
      '',
      ...words(
        '--strict-mcp-config --safe-mode --setting-sources user --no-session-persistence --output-format json',
      ),
    ),
  },
  codex: {
    plan: (extra) => codex(inSandbox('read-only', extra)),
    // Without the network, its sandbox has no sockets at all, and a test that starts a server fails.
    build: (extra, { temporary, newCargoHome }) =>
      codex(
        [...words('-c sandbox_workspace_write.network_access=true'), ...inSandbox('workspace-write', extra)],
        { ...cachesIn(temporary), CARGO_HOME: newCargoHome() },
      ),
    // Codex cannot turn all of its tools off, so a judge stays in our sandbox, whatever the user chose.
    judge: (extra) =>
      codex(
        [
          ...words(`--ephemeral --sandbox read-only --ignore-user-config ${CODEX_WITHOUT_TOOLS}`),
          ...sandboxIn(extra).others,
        ],
        { CODEX_EXEC_SERVER_URL: 'none' },
      ),
  },
  gemini: {
    plan: gemini('--output-format json', ['write_file', 'replace', 'run_shell_command', 'enter_plan_mode']),
    build: gemini('--output-format json --approval-mode yolo'),
    judge: gemini('-e none --output-format json', '*'),
  },
  opencode: {
    plan: opencode(['edit', 'bash', 'external_directory']),
    // Unless it is denied, a path outside its folder ends the run of version 1 with no report.
    build: opencode(['external_directory']),
    judge: opencode(['*']),
    // Two that start at once can fail with "database is locked".
    startGap: 3,
  },
};

export const AGENT_PRESETS = Object.keys(PRESETS);
export const JUDGE_PRESETS = [...AGENT_PRESETS, 'ollama:MODEL'];

/** Any value but a preset's name is a shell command. */
export function agentCommandOf(
  value: string,
  role: AgentRole,
  extra: readonly string[] = [],
): string | Preset {
  const recipe = own(PRESETS, value.trim())?.[role];
  return recipe ? { launch: (means) => recipe(extra, means) } : value;
}

export const startGapOf = (value: string): number => own(PRESETS, value.trim())?.startGap ?? 0;

export function judgeCommandOf(value: string): string | Preset {
  const [, model] = /^ollama:([^\s-]\S*)$/.exec(value.trim()) ?? [];
  return model
    ? { launch: () => ({ argv: ['ollama', 'run', '--nowordwrap', model] }) }
    : agentCommandOf(value, 'judge');
}
