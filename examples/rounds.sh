#!/usr/bin/env bash
# Two whole rounds. Run it at the top of a git repository, with cohort on the PATH.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd) agents=(ada bo cy dee)
agenda=$here/agenda.yaml

agent() { node "$here/stand-in-agent.js"; } # takes a prompt on stdin, and answers on stdout
benchmark() { echo 400; }                   # prints the agenda's metric for the code as it stands
ask() { (cd "wt/$1" && agent) >"$2/.$1" && mv "$2/.$1" "$2/$1.md" || echo "$1 gave no answer" >&2; }
allocate() { cohort allocate "$agenda" pools --round "$round" --history measurements; }

# Writes the briefs, and gives each to its agent. The answers go to the folder $1.
brief() {
  local files file
  files=$(cohort brief "${@:2}" -o 'briefs/{agent}.md')
  for file in $files; do ask "$(basename "$file" .md)" "$1" <"$file" & done
  wait
}

mkdir -p pools reports measurements
for round in 1 2; do
  # A worktree that is used again holds the last round's work, so each round gets new ones.
  base=$(git rev-parse HEAD)
  for name in "${agents[@]}"; do git worktree add --quiet --detach "wt/$name" "$base"; done
  brief pools "$agenda" --round "$round" --history measurements

  faults=$(cohort check "$agenda" --pool pools --round "$round" 2>&1) || true
  for name in "${agents[@]}"; do
    own=$(grep "^pools/$name\.md.*warning" <<<"$faults") || continue
    ask "$name" pools <<<"$(<"briefs/$name.md")"$'\n\nMend your pool:\n'"$own"
  done

  allocate >/dev/null
  brief pools allocation.json --replan
  allocate
  brief reports allocation.json
  cohort measure allocation.json reports --changes 'wt/{agent}' --base "$base" --baseline "$(benchmark)" \
    -o "measurements/$round.json"

  # Each agent's work is kept on a branch. Merge the measurement's "best" here, and the next round starts from it.
  for name in "${agents[@]}"; do
    git -C "wt/$name" add -A
    git -C "wt/$name" -c user.name="$name" -c user.email= commit --quiet --allow-empty -m "Round $round"
    git -C "wt/$name" branch "round-$round/$name"
    git worktree remove "wt/$name"
  done
done
cohort trend measurements

echo "To merge, best first:"
node -e 'for (const { agent, value, idea } of JSON.parse(fs.readFileSync(0)).best)
  console.log(`  round-${process.argv[1]}/${agent} (${value}): ${idea}`)' "$round" <"measurements/$round.json"
