#!/usr/bin/env bash
# Builds cohort with the job's own Node, in a copy, since the action may lie in the job's working tree.
set -euo pipefail

if ! node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)'; then
  echo '::error::cohort needs Node 20 or later. Run actions/setup-node before this step.'
  exit 2
fi

copy=$(mktemp -d "$RUNNER_TEMP/cohort-build.XXXXXX")
cp -R "$GITHUB_ACTION_PATH"/{package.json,package-lock.json,bin,fixtures,schemas,scripts,src} "$copy"
cd "$copy"
npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel error
node scripts/generate.js
node scripts/bundle.js
echo "bin=$copy/bin/cohort.js" >>"$GITHUB_OUTPUT"
