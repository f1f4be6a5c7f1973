// Builds a report's elements. Strings become text nodes, and never markup.

function readPageData() {
  return JSON.parse(document.getElementById("page-data").textContent);
}

/**
 * element("button.quiet", {onclick}, "text", child, [more])
 *
 * Attributes and children that are false, null or undefined are left out.
 */
function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else if (isPresent(value)) node.setAttribute(name, value);
  }
  setChildren(node, ...children);
  return node;
}

function setChildren(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(isPresent));
}

function isPresent(value) {
  return value !== false && value !== null && value !== undefined;
}

/** "1 op", "2,000 ops". */
function formatCount(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Three digits and a unit: "12.4 ms". */
function formatSeconds(seconds) {
  const [factor, unit] =
    seconds >= 1 ? [1, "s"] : seconds >= 1e-3 ? [1e3, "ms"] : [1e6, "µs"];
  return `${Number((seconds * factor).toPrecision(3))} ${unit}`;
}
