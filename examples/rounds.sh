#!/usr/bin/env bash
# Two whole rounds. Run it at the top of a git repository, with cohort on the PATH.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd) agents=(ada bo cy dee)
agenda=$here/agenda.yaml

agent() { node "$here/stand-in-agent.js"; } # takes a prompt on stdin, and answers on stdout
benchmark() { echo 400; }                   # prints the agenda's metric for the code as it stands
ask() { (cd "wt/$1" && agent) >"$2/.$1" && mv "$2/.$1" "$2/$1.md" || echo "$1 gave no answer" >&2; }
allocate() { cohort allocate "$agenda" pools --round "$round" --history measurements "$@"; }

mkdir -p pools reports measurements
for round in 1 2; do
  # A worktree that is used again holds the last round's work, so each round gets new ones.
  base=$(git rev-parse HEAD)
  for name in "${agents[@]}"; do
    git worktree add --quiet --detach "wt/$name" "$base"
    brief=$(cohort brief "$agenda" --agent "$name" --round "$round" --history measurements)
    ask "$name" pools <<<"$brief"
    faults=$(cohort check "$agenda" --pool "pools/$name.md" --round "$round" 2>&1) ||
      ask "$name" pools <<<"$brief"$'\n\nMend your pool:\n'"$faults"
  done

  allocate --format tsv | while read -r name outcome _; do
    case $outcome in fallback | unassigned) cohort brief allocation.json --agent "$name" --replan | ask "$name" pools ;; esac
  done
  allocate
  for name in "${agents[@]}"; do cohort brief allocation.json --agent "$name" | ask "$name" reports & done
  wait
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
