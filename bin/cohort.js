#!/usr/bin/env node
const { isBuilt, start } = require('./load.js');

if (isBuilt()) start(process.argv.slice(2));
else {
  console.error(
    'cohort: error: This copy was never built. In a clone, run npm ci. Elsewhere, install the tarball that npm pack makes in a clone.',
  );
  process.exitCode = 2;
}
