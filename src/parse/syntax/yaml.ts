// YAML by the `yaml` package's parser. Its tree is turned into values here, because its own
// conversion loses spellings, and takes quadratic time over many keys or aliases.
import {
  Composer,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  Parser,
  type Alias,
  type CST,
  type Document,
  type ParsedNode,
  type Scalar,
  type YAMLMap,
} from 'yaml';
import { isRecord } from '../../base/collections.js';
import { DOCUMENT_COST, MAX_ALIAS_TEXT, MAX_ALIAS_VALUES } from '../../base/limits.js';
import { Field } from '../field.js';
import { aboutSyntax } from '../messages.js';
import {
  addEntry,
  failed,
  listNode,
  mapNode,
  matchAt,
  numberNode,
  reportAt,
  spend,
  Stop,
  unreadableNode,
  type Excerpt,
  type Node,
  type Parse,
  type Parsed,
} from './parsed.js';

/** Marks a list item that was taken out because it is broken. */
export const BROKEN_TAG = '!cohort/unreadable';

interface Conversion extends Parse {
  readonly anchors: Map<string, ParsedNode>;
  readonly targets: Map<Alias, ParsedNode>;
  /** What the aliases have repeated so far. */
  readonly repeated: { values: number; text: number };
  inAlias: boolean;
}

export function parseYaml(excerpt: Excerpt): Parsed {
  const repeated = { values: 0, text: 0 };
  const fields: Field[] = [];
  return attempt(excerpt, () => {
    for (const document of compose(excerpt)) {
      const parse: Conversion = {
        excerpt,
        findings: [],
        faulty: false,
        anchors: new Map(),
        targets: new Map(),
        repeated,
        inAlias: false,
      };
      const { value, position } = convert(parse, document.contents, 1, 0);
      const origin = {
        positions: () => position,
        placeAt: excerpt.placeAt,
        findings: parse.findings,
        faulty: parse.faulty,
        cut: false,
      };
      if (value !== null) fields.push(new Field(value, origin));
    }
    return fields;
  });
}

/** Checks the syntax alone, so an alias need not have its anchor. */
export function checkYaml(excerpt: Excerpt): Parsed {
  return attempt(excerpt, () => [...compose(excerpt)].flatMap(() => []));
}

function attempt(excerpt: Excerpt, read: () => Field[]): Parsed {
  try {
    return { fields: read() };
  } catch (stop) {
    if (stop instanceof Stop) return failed(stop.finding, excerpt.placeAt(stop.at));
    throw stop;
  }
}

function* compose(excerpt: Excerpt): Generator<Document.Parsed> {
  const composer = new Composer({
    schema: 'core',
    merge: false,
    uniqueKeys: false,
    resolveKnownTags: false,
    prettyErrors: false,
  });
  for (const document of composer.compose(tokens(excerpt))) {
    const [error] = document.errors;
    if (error) throw new Stop(aboutSyntax.yaml_syntax(error.message.slice(0, 200)), error.pos[0]);
    yield document;
  }
}

/** Feeds the parser by hand, to stop at too deep a nesting before it is built. */
function* tokens({ text, limits }: Excerpt): Generator<CST.Token> {
  const parser = new Parser();
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      if (token.type === 'error') throw new Stop(aboutSyntax.yaml_syntax(token.message), token.offset);
      yield token;
    }
    // Text in double quotes is built up a character at a time, and eight of those take a token's memory.
    const cost = lexeme.startsWith('"') ? Math.ceil(lexeme.length / 8) : 1;
    if ((count += cost) > limits.tokens || (limits.left.tokens -= cost) < 0)
      throw new Stop(aboutSyntax.too_many_tokens(limits.tokens), parser.offset);
    if (parser.stack.length > limits.depth + 2)
      throw new Stop(aboutSyntax.too_deep(limits.depth), parser.offset);
  }
  yield* parser.end();
}

function convert(parse: Conversion, node: ParsedNode | null, depth: number, near: number): Node {
  if (!node) return { value: null, position: { at: near } };
  const [at, end] = node.range;
  spend(parse.excerpt, depth === 1 ? DOCUMENT_COST : 1, at);
  if (isAlias(node)) return expand(parse, node, depth, at);
  if (node.anchor && !parse.inAlias) parse.anchors.set(node.anchor, node);
  if (parse.inAlias) charge(parse, isScalar(node) || node.tag ? end - at : 0, at);

  if (node.tag === BROKEN_TAG) return unreadableNode(parse, at);
  if (node.tag && !/^(!|tag:yaml\.org,2002:(str|int|float|bool|null|map|seq))$/.test(node.tag)) {
    const tag = node.tag.replace('tag:yaml.org,2002:', '!!');
    reportAt(parse, aboutSyntax.unknown_tag(tag), at);
    return { value: `${tag} ${parse.excerpt.text.slice(at, end).trim()}`, position: { at } };
  }
  if (isScalar(node)) {
    const { value, source } = node;
    return typeof value === 'number'
      ? numberNode(value, source, at)
      : { value, position: { at, spelling: source } };
  }
  if (depth > parse.excerpt.limits.depth)
    throw new Stop(aboutSyntax.too_deep(parse.excerpt.limits.depth), at);
  if (isSeq(node))
    return listNode(
      at,
      node.items.map((item) => convert(parse, item, depth + 1, at)),
    );
  return convertMap(parse, node, depth);
}

function convertMap(parse: Conversion, node: YAMLMap.Parsed, depth: number): Node {
  const { text } = parse.excerpt;
  const map = mapNode(node.range[0]);
  const merges: Node[] = [];
  for (let index = 0; index < node.items.length; index++) {
    const pair = node.items[index]!;
    const [keyAt, keyEnd] = (pair.key as ParsedNode | null)?.range ?? node.range;
    const { value: keyValue, position: keyPosition } = convert(parse, pair.key, depth + 1, keyAt);
    const key = typeof keyValue === 'string' ? keyValue : (keyPosition.spelling ?? text.slice(keyAt, keyEnd));
    let entry = convert(parse, pair.value, depth + 1, keyAt);

    // In {quality: 8,5} YAML sees the quality 8, and then a key 5.
    const split =
      node.flow &&
      typeof entry.value === 'number' &&
      !isAlias(pair.value) &&
      matchAt(/-?\d+,\d+(?=\s*[,}])/y, text, entry.position.at);
    if (split) {
      entry = { value: split[0], position: { at: entry.position.at } };
      index++;
    }
    // An ideas file lists prose under "texts".
    const values = isSeq(pair.value) && /^texts$/i.test(key) ? pair.value.items : [pair.value];
    for (const value of values) if (isScalar(value) && !parse.inAlias) warnOfHash(parse, key, value);
    if (key === '<<' && isScalar(pair.key) && pair.key.type === 'PLAIN') merges.push(entry);
    else addEntry(parse, map, key, keyAt, entry);
  }

  for (const { value, position } of merges) {
    const sources: Node[] = Array.isArray(value)
      ? value.map((item: unknown, index) => ({ value: item, position: position.children!.get(index)! }))
      : [{ value, position }];
    for (const source of sources) {
      if (!isRecord(source.value))
        throw new Stop(aboutSyntax.yaml_syntax('<< can merge only maps'), position.at);
      for (const [key, merged] of Object.entries(source.value)) {
        const from = source.position.children!.get(key)!;
        if (!map.position.children.has(key))
          addEntry(parse, map, key, from.keyAt ?? from.at, { value: merged, position: from });
      }
    }
  }
  return map;
}

function expand(parse: Conversion, alias: Alias, depth: number, at: number): Node {
  const target = parse.targets.get(alias) ?? parse.anchors.get(alias.source);
  if (!target || !(isScalar(target) || isMap(target) || isSeq(target)))
    throw new Stop(aboutSyntax.yaml_syntax('this alias has no anchor before it'), at);
  parse.targets.set(alias, target);
  const outer = parse.inAlias;
  parse.inAlias = true;
  const node = convert(parse, target, depth, at);
  parse.inAlias = outer;
  return node;
}

function charge({ repeated }: Conversion, characters: number, at: number): void {
  repeated.values++;
  repeated.text += characters;
  if (repeated.values > MAX_ALIAS_VALUES || repeated.text > MAX_ALIAS_TEXT)
    throw new Stop(aboutSyntax.too_many_aliases(MAX_ALIAS_VALUES), at);
}

/** In "idea #2" and "C #", the hash was hardly meant to open a comment. In "8  # good", it was. */
function warnOfHash(parse: Conversion, key: string, node: Scalar.Parsed): void {
  if (node.type !== 'PLAIN' || (typeof node.value !== 'string' && node.source !== '')) return;
  const prose = /^(title|summary|notes)$/i.test(key) && node.source !== '';
  const lost = matchAt(
    prose ? / (#[^\n]{0,80})/y : / ?(#[^\s#][^\n]{0,80})/y,
    parse.excerpt.text,
    node.range[1],
  );
  if (lost) reportAt(parse, aboutSyntax.text_cut_at_hash(key, lost[1]!), node.range[1]);
}
