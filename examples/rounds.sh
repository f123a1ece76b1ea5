#!/usr/bin/env bash
# Runs two rounds on a copy of project/, with scripted agents. Name a new folder, and have cohort on the PATH.
set -eu
export EXAMPLES=$(cd "$(dirname "$0")" && pwd)
mkdir "${1:?Name a new folder for the project.}"
cd "$1"
cp -R "$EXAMPLES/project/." .
git init -q
git add -A
git -c user.name=example -c user.email=example@example.invalid commit -qm 'Add the search'

# With real agents, this would be: cohort run --with claude --rounds 2
cohort run --with 'node "$EXAMPLES/stand-in-agent.js"' --judge 'node "$EXAMPLES/stand-in-judge.js"' --rounds 2
