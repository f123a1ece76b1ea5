import { stringify } from 'yaml';

const json = (document) => JSON.stringify(document, null, 2);
const line = (document) => JSON.stringify(document);
const yaml = (document) => stringify(document);
const indented = (text) => text.replace(/^(?=.)/gm, '  ');
const DRAFT =
  '{"candidates": [{"id": "draft", "quality": 9}], "labels": {"family": "draft"}, "axes": {"draft": {}}}';

/** Each way in which a document arrives, as a function from the document to a file's content. */
export const WRAPPINGS = {
  json,
  yaml,
  'flow YAML': (document) => stringify(document, { collectionStyle: 'flow' }),
  'a fence': (document) => `\`\`\`json\n${json(document)}\n\`\`\`\n`,
  'a fence with no language': (document) => `\`\`\`\n${yaml(document)}\`\`\``,
  'a tilde fence': (document) => `~~~~ YAML title="x"\n${yaml(document)}~~~~\n`,
  'an open fence': (document) => `\`\`\`json\n${json(document)}\n`,
  'an indented block': (document) => `Here it is:\n\n${indented(indented(yaml(document)))}\nBye.`,
  "Gemini's envelope": (document) =>
    json({ candidates: [{ content: { role: 'model', parts: [{ text: json(document) }] } }] }),
  'a fence on one line': (document) => `\`\`\`json ${line(document)}\`\`\``,
  'a fence in a list': (document) =>
    `1. Done:\n\n  \`\`\`yml\n${indented(yaml(document))}  \`\`\`\n2. Next\n`,
  'a fence beside code': (document) =>
    `Run:\n\`\`\`sh\nmake {a,b}\n\`\`\`\nAnswer:\n\`\`\`json\n${json(document)}\n\`\`\`\nOK [1].`,
  'prose around JSON': (document) => `Sure [briefly], it's {this}:\n${json(document)}\nThat's all: bye.`,
  'prose on the same line': (document) => `Here is my answer: ${line(document)}`,
  'prose around YAML': (document) =>
    `Here it is.\n\n${yaml(document)}\nTell me if you want more.\n- or less\n`,
  'the same answer twice': (document) => `${json(document)}\nAgain:\n${line(document)}`,
  'front matter': (document) => `---\n${yaml(document)}---\n\n# Notes\n\nNote: some prose: here.\n`,
  reasoning: (document) => `<thinking>\nMaybe ${DRAFT}\n</thinking>\n${yaml(document)}`,
  'reasoning with no opening tag': (document) => `Maybe ${DRAFT}\n</think>\n\n${json(document)}`,
  'a result as text': (document) =>
    line({ type: 'result', is_error: false, result: `Done.\n\`\`\`yaml\n${yaml(document)}\`\`\`` }),
  'a result as data': (document) => line({ type: 'result', result: 'Done.', structured_output: document }),
  'a response': (document) => json({ response: json(document), stats: {} }),
  'a chat completion': (document) =>
    json({
      id: 'x',
      object: 'chat.completion',
      choices: [{ message: { role: 'assistant', content: line(document) } }],
    }),
  'content blocks': (document) =>
    json({
      type: 'message',
      content: [
        { type: 'thinking', thinking: DRAFT },
        { type: 'text', text: yaml(document) },
      ],
    }),
  'a stream of events': (document) =>
    [
      { type: 'thread.started' },
      { type: 'item.completed', item: { type: 'reasoning', text: DRAFT } },
      { type: 'item.completed', item: { type: 'agent_message', text: json(document) } },
      { type: 'turn.completed', usage: {} },
    ]
      .map(line)
      .join('\n'),
  'JSON encoded twice': (document) => line(line(document)),
  comments: (document) => `// mine\n${json(document).replace('{', '{ /* all */')}\n// end`,
  'trailing commas': (document) => json(document).replace(/([^[{])(\n *[\]}])/g, '$1,$2'),
  'colour codes': (document) => `\u001b[32mDone\u001b[0m\n${json(document)}`,
  CRLF: (document) => yaml(document).replaceAll('\n', '\r\n'),
  'a BOM': (document) => `\ufeff${json(document)}`,
  'UTF-16LE': (document) => Buffer.from(`\ufeff${yaml(document)}`, 'utf16le'),
  'UTF-16BE': (document) => Buffer.from(`\ufeff${json(document)}`, 'utf16le').swap16(),
};
