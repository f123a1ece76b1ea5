// Stands in for string-width inside cli-table3, which measures every line of every cell several times.
// The full count builds a large pattern on each call, and most text has no need of it.
const stringWidth = require('string-width');

module.exports = (text) => (/^[ -~─]*$/.test(text) ? text.length : stringWidth(text));
