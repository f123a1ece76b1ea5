/** Two wordings of each idea. No two ideas have much in common. */
export const IDEAS = {
  cache: ['Cache the parsed queries in memory', 'Caching each parsed query, in memory'],
  shard: ['Shard the index by tenant', 'Give each tenant its own index shard'],
  stop: ['Drop stop words before the ranking', 'Stop words are dropped ahead of ranking'],
  batch: ['Batch the document fetches', 'Fetch documents in a batch of 64'],
  bloom: ['Put a Bloom filter before each segment', 'A Bloom filter guards every segment'],
  pool: ['Pool the database connections', 'Database connections come from a pool'],
};

/** A judge that joins the texts which match one pattern, and keeps the prompts that it was given. */
export function judgeBy(...patterns) {
  const judge = (prompt) => {
    judge.prompts.push(prompt);
    const lines = prompt.match(/^\{.*/gm).map((line) => JSON.parse(line));
    const plansOf = (pattern) => lines.filter(({ text }) => pattern.test(text)).map(({ n }) => n);
    const question = /"question": "(\w+)"/.exec(prompt)?.[1];
    return JSON.stringify({ question, ideas: patterns.map((pattern) => ({ plans: plansOf(pattern) })) });
  };
  return Object.assign(judge, { prompts: [] });
}

export const IDEA_AGENDA = { axes: { idea: { from: 'text', cap: 1 } }, quality: { scale: [0, 10] } };

/** A pool of ideas by name, rated 9, 8, 7 and so on. */
export const ideaPool = (...names) => ({
  candidates: names.map((id, index) => ({ id, title: IDEAS[id][0], quality: 9 - index })),
});

/** A judge that knows each of IDEAS in any wording. */
export const rightJudge = () => judgeBy(/cach/i, /shard/i, /stop word/i, /batch/i, /bloom/i, /pool/i);
