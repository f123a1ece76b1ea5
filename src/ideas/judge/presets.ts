// The agent CLIs as judges. A prompt holds strangers' text, so each runs with no tools, and with settings that are our own.
// The flags are from each CLI's help and source. docs/judge.md says which versions were tried.
import { own } from '../../base/collections.js';
import type { Preset } from '../../base/system/launch.js';

const words = (line: string): string[] => line.split(' ');

/** Codex has no one switch for its tools. As settings, the names that a version lacks are passed over. */
const CODEX_FEATURES = words(
  'shell_tool unified_exec apps plugins hooks multi_agent image_generation view_image browser_use computer_use goals memories sleep_tool code_mode_host',
);

const PRESETS: Readonly<Record<string, Preset['launch']>> = {
  claude: () => ({
    argv: [
      'claude',
      '-p',
      '--tools',
      '',
      ...words('--strict-mcp-config --safe-mode --setting-sources user --no-session-persistence'),
    ],
  }),
  codex: () => ({
    argv: [
      ...words(
        'codex exec --skip-git-repo-check --ephemeral --sandbox read-only --ignore-user-config -c web_search=disabled',
      ),
      ...CODEX_FEATURES.flatMap((feature) => ['-c', `features.${feature}=false`]),
      ...words('-c agents.enabled=false -c tools.experimental_request_user_input.enabled=false --json -'),
    ],
    env: { CODEX_EXEC_SERVER_URL: 'none' },
  }),
  gemini: ({ save }) => ({
    argv: [
      ...words('gemini --skip-trust -e none --output-format json --policy'),
      save('policy.toml', '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n'),
      '-p',
      'Do as asked above.',
    ],
  }),
  // Each major version ignores the other's setting, and would then run with all of its tools.
  opencode: ({ versionOf }) =>
    /^\D*[01]\./.test(versionOf('opencode'))
      ? {
          argv: words('opencode run --pure --format json'),
          env: {
            OPENCODE_DISABLE_PROJECT_CONFIG: '1',
            OPENCODE_CONFIG_CONTENT: '{"permission":{"*":"deny"}}',
          },
        }
      : {
          argv: words('opencode run --standalone --format json'),
          env: {
            OPENCODE_CONFIG_CONTENT: '{"permissions":[{"action":"*","resource":"*","effect":"deny"}]}',
          },
        },
};

export const PRESET_NAMES = [...Object.keys(PRESETS), 'ollama:MODEL'];

/** Any value but a preset's name is a shell command. */
export function judgeCommandOf(value: string): string | Preset {
  const [, model] = /^ollama:([^\s-]\S*)$/.exec(value.trim()) ?? [];
  const launch = model
    ? () => ({ argv: ['ollama', 'run', '--nowordwrap', model] })
    : own(PRESETS, value.trim());
  return launch ? { launch } : value;
}
