#!/usr/bin/env bash
# Two whole rounds. Run it in a git repository, with cohort on the PATH.
set -u
here=$(cd "$(dirname "$0")" && pwd)
[ -e agenda.yaml ] || cp "$here/agenda.yaml" .

# Each takes a prompt on standard input, and answers on standard output. Put your own agents here.
plan() { node "$here/stand-in-agent.js"; }
build() { node "$here/stand-in-agent.js"; }
judge() { node "$here/stand-in-judge.js"; }
benchmark() { echo 400; } # prints the agenda's metric for the code as it stands

for round in 1 2; do
  cohort next --new --baseline "$(benchmark)" >/dev/null || exit
  while tasks=$(cohort next --format tsv) && [ -n "$tasks" ]; do
    while IFS=$'\t' read -r role folder prompt answer; do
      (cd "$folder" && "$role" <"$prompt" >"$answer.part"; mv "$answer.part" "$answer") &
    done <<<"$tasks"
    wait
  done
  cohort next # the verdict, what to merge, and the gate's exit code
done
