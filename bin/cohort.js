#!/usr/bin/env node
const { isBuilt, load } = require('./load.js');

if (isBuilt()) load().run();
else {
  console.error(
    'cohort: error: This copy was never built. In a clone, run npm ci. Elsewhere, install the tarball that npm pack makes in a clone.',
  );
  process.exitCode = 2;
}
