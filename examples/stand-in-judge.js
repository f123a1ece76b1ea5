// A scripted stand-in for a judge. It calls no model: the stand-in agents use one title for each idea.
import { readFileSync } from 'node:fs';

const prompt = readFileSync(0, 'utf8');
const titleOf = (text) => text.split('\n')[0];
const plans = new Map();
for (const { n, text } of prompt.match(/^\{.*/gm).map((line) => JSON.parse(line)))
  plans.set(titleOf(text), [...(plans.get(titleOf(text)) ?? []), n]);
const [, question] = /"question": "(\w+)"/.exec(prompt);
console.log(
  JSON.stringify({ question, ideas: [...plans].map(([name, numbers]) => ({ name, plans: numbers })) }),
);
