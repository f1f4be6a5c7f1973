// An SVG plot whose vertical axis is a time, on a logarithmic scale.

function shape(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  setChildren(node, ...children);
  return node;
}

class Chart {
  static #MARGIN = { left: 62, right: 14, top: 12, bottom: 26 };

  #box;
  #times;

  /** `times` is the range of the axis. Longer ones are drawn at the top. */
  constructor(label, width, height, times) {
    const { left, right, top, bottom } = Chart.#MARGIN;
    this.#box = { left, top, right: width - right, bottom: height - bottom };
    this.#times = times;
    this.node = shape("svg", {
      class: "chart",
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": label,
    });
    for (const share of [0, 1 / 3, 2 / 3, 1]) {
      const seconds = times.least * (times.most / times.least) ** share;
      this.addLevel(seconds, "grid");
      this.#addText(left - 6, this.#y(seconds) + 4, "end", formatSeconds(seconds));
    }
  }

  /** A `place` is a share of the width. */
  #x(place) {
    return this.#box.left + place * (this.#box.right - this.#box.left);
  }

  #y(seconds) {
    const { least, most } = this.#times;
    const share = Math.min(1, Math.log(seconds / least) / Math.log(most / least));
    return this.#box.bottom - share * (this.#box.bottom - this.#box.top);
  }

  #addText(x, y, anchor, text) {
    this.node.append(shape("text", { x, y, "text-anchor": anchor }, text));
  }

  addTick(place, text) {
    this.#addText(this.#x(place), this.#box.bottom + 17, "middle", text);
  }

  addLevel(seconds, kind) {
    const y = this.#y(seconds);
    this.node.append(shape("line", { class: kind, x1: this.#x(0), x2: this.#x(1), y1: y, y2: y }));
  }

  addDot(place, seconds, kind, title) {
    const isOff = seconds > this.#times.most;
    const attributes = {
      class: isOff ? `${kind} off` : kind,
      cx: this.#x(place),
      cy: this.#y(seconds),
      r: kind === "trial" ? 2.2 : 4,
    };
    this.node.append(shape("circle", attributes, shape("title", {}, title)));
  }

  /** `points` holds pairs of a place and a time. */
  addLine(points, kind) {
    const corners = points.map(([place, seconds]) => `${this.#x(place)},${this.#y(seconds)}`);
    this.node.append(shape("polyline", { class: kind, points: corners.join(" ") }));
  }
}
