// Colours a line of MLIR.

const TOKEN = new RegExp(
  Object.entries({
    comment: /\/\/.*/,
    string: /"(?:[^"\\]|\\.)*"/,
    value: /%[\w$.#-]+/,
    symbol: /[@^][\w$.]*/,
    type: /[!#][\w.]+|\b(?:tensor|memref|vector)<[^<>]*>/,
    op: /\b[a-z_]\w*(?:\.\w+)+/,
  })
    .map(([name, pattern]) => `(?<${name}>${pattern.source})`)
    .join("|"),
  "g",
);

function highlight(text) {
  const parts = [];
  let end = 0;
  for (const { 0: token, index, groups } of text.matchAll(TOKEN)) {
    const kind = Object.keys(groups).find((name) => groups[name]);
    parts.push(text.slice(end, index), element(`span.token-${kind}`, {}, token));
    end = index + token.length;
  }
  return [...parts, text.slice(end)];
}

/** Also marks the words in which `text` differs from `twin`, if few do. */
function highlightDifference(text, twin) {
  const split = (line) => line.match(/"(?:[^"\\]|\\.)*"|[^\s,()[\]{}]+|./gs);
  const [words, others] = [split(text), split(twin)];
  const shorter = Math.min(words.length, others.length);
  let [head, tail] = [0, 0];
  while (head < shorter && words[head] === others[head]) ++head;
  while (head + tail < shorter && words.at(-tail - 1) === others.at(-tail - 1)) ++tail;
  if (head + tail < shorter / 3) return highlight(text);

  const part = (begin, end) => highlight(words.slice(begin, end).join(""));
  const end = words.length - tail;
  return [part(0, head), head < end && element("mark", {}, part(head, end)), part(end)];
}

/** The name of the op that begins on a line of the payload. */
function getOpName(text) {
  return text.match(/^(?:%[^=]*= )?"?([\w.$]*)/)[1];
}
