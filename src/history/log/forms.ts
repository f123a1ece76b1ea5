// Tells a log's form by its content, and reads it as rows.
import { decode } from '../../base/decode.js';
import { allowanceOf, LOG_LIMITS, MAX_LOG_ROWS } from '../../base/limits.js';
import { Field } from '../../parse/field.js';
import { aboutSyntax } from '../../parse/messages.js';
import { isMarkdown, type Source } from '../../parse/source.js';
import { failed, isPastLimit, placesIn, type Failure } from '../../parse/syntax/parsed.js';
import { aboutHistory } from '../messages.js';
import { knownNames, type Overrides } from './columns.js';
import { looksLikeMarkdown, markdownRows } from './markdown.js';
import { dataRows, rowsOf, type Rows } from './rows.js';
import { tableRows } from './table.js';

/** A form shows within so many characters. */
const START = 20_000;

export function rowsIn(source: Source, overrides: Overrides): Rows | Failure {
  if ('data' in source) return rowsOf([Field.of(source.data)]);
  if ('unread' in source) return failed(source.unread);
  const decoded = 'bytes' in source ? decode(source.bytes) : null;
  if (!decoded) return failed(aboutSyntax.binary_file());
  // As it is pasted from a chat. The first line stays, empty, so that places are right.
  const text = decoded.text.replace(/^```\w*(\n[^]*\n)```\s*$/, '$1');
  if (text.trim() === '') return failed(aboutHistory.empty_log());
  // Counting lines is quick, and parsing them is not. Only a list in JSON or YAML takes several for a row.
  const isList = /^\s*(\[|\{\s*\n|- |---)/.test(text);
  if (!isList && (text.match(/^[^\s,;]/gm)?.length ?? 0) > 2 * MAX_LOG_ROWS)
    return failed(aboutHistory.too_many_rows(MAX_LOG_ROWS));

  const isMarkdownLog =
    !/^\s*[[{]/.test(text) && (isMarkdown(source) || looksLikeMarkdown(text.slice(0, START)));
  const data =
    (isMarkdownLog && markdownRows(text, overrides)) ||
    dataRows({ text, placeAt: placesIn(text), limits: allowanceOf(LOG_LIMITS) });
  const isRead =
    data &&
    ('failure' in data
      ? isPastLimit(data)
      : data.rows.length > 1 || knownNames(data.columns, overrides) > 0 || isList || isMarkdownLog);
  // A title above a header may begin as data does.
  const table = isRead ? data : tableRows(text, overrides);
  const rows =
    data && !isRead && 'columns' in table && knownNames(table.columns, overrides) === 0 ? data : table;
  return decoded.finding && 'rows' in rows
    ? { ...rows, findings: [{ finding: decoded.finding, place: null }, ...rows.findings] }
    : rows;
}
