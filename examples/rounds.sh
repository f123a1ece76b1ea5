#!/usr/bin/env bash
# Two whole rounds. Run it at the top of a git repository, with cohort on the PATH.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd) agents=(ada bo cy dee)
agent() { node "$here/stand-in-agent.js"; } # takes a prompt on stdin, and answers on stdout
ask() { (cd "wt/$1" && agent >answer.tmp && mv answer.tmp "$2") || echo "$1 gave no $2" >&2; }
allocate() { cohort allocate "$here/agenda.yaml" 'wt/{agent}/pool.yaml' --round "$round" "$@"; }

mkdir -p measurements
for name in "${agents[@]}"; do git worktree add --quiet --detach "wt/$name"; done
for round in 1 2; do
  for name in "${agents[@]}"; do
    brief=$(cohort brief "$here/agenda.yaml" --agent "$name" --round "$round")
    ask "$name" pool.yaml <<<"$brief"
    faults=$(cohort check "$here/agenda.yaml" --pool "wt/$name/pool.yaml" --round "$round" 2>&1) ||
      ask "$name" pool.yaml <<<"$brief"$'\n\nMend your pool.yaml:\n'"$faults"
  done
  allocate --format tsv | while read -r name outcome _; do
    case $outcome in fallback | unassigned) cohort brief allocation.json --agent "$name" --replan | ask "$name" pool.yaml ;; esac
  done
  allocate
  for name in "${agents[@]}"; do cohort brief allocation.json --agent "$name" | ask "$name" report.yaml & done
  wait
  cohort measure allocation.json 'wt/{agent}/report.yaml' -o "measurements/$round.json"
done
cohort trend measurements
