// What a step did to the payload, with the ops of its handles marked.

const SIGNS = { kept: "", added: "+", removed: "−" };

class DiffView {
  static #CONTEXT_LINES = 3;
  /** A payload of up to this many lines is never folded. */
  static #SHORT_PAYLOAD = 40;
  /** Lines wrap, so they are built in chunks, as those come near the view. */
  static #CHUNK_SIZE = 50;

  #versions;
  #viewport = document.getElementById("diff");
  #observer = new IntersectionObserver(
    (entries) => entries.forEach(({ isIntersecting, target }) => isIntersecting && this.#fill(target)),
    { root: this.#viewport, rootMargin: "400px" },
  );
  #showsAll = false;
  #rows = [];
  /** The rows that are shown, and a `{folded: rows}` for each run of the others. */
  #items = [];
  #target = null;

  constructor(versions) {
    this.#versions = versions;
  }

  show({ before, after, outcome }, handles) {
    const rows = (this.#rows = this.#versions.compare(before, after));
    this.#mark(handles);
    this.#chooseRows();
    this.#target = null;
    this.#viewport.style.setProperty("--digits", String(rows.length).length);
    this.#render(rows.find(isChanged) ?? rows.find((row) => row.handles));

    const count = (kind) => rows.reduce((sum, row) => sum + (row.kind === kind), 0);
    const unchanged = outcome === "failed" || outcome === "unfinished" ? "as the step found it" : "unchanged";
    setChildren(
      document.getElementById("diff-summary"),
      rows.some(isChanged)
        ? renderEditCounts({ added: count("added"), removed: count("removed") })
        : element("span.muted", {}, unchanged),
    );
  }

  toggleFolding() {
    this.#showsAll = !this.#showsAll;
    document.getElementById("unfold").setAttribute("aria-pressed", this.#showsAll);
    this.#render(this.#target ?? this.#rows.find(isChanged) ?? this.#rows.find((row) => row.handles));
  }

  goToHandle(handle) {
    this.#goTo(1, (row) => row.handles?.includes(handle));
  }

  /** Goes to the next marked line, or the start of the next change. */
  goToNext(direction) {
    const rows = this.#rows;
    this.#goTo(direction, (row, index) => row.handles || (isChanged(row) && !isChanged(rows[index - 1])));
  }

  #goTo(direction, fits) {
    const stops = this.#rows.filter((row, index) => fits(row, index) || row === this.#target);
    const index = stops.indexOf(this.#target);
    this.#target = index < 0 ? stops.at(direction > 0 ? 0 : -1) : stops.at((index + direction) % stops.length);
    this.#render(this.#target);
  }

  #mark(handles) {
    for (const handle of handles.filter(({ lines }) => lines.length)) {
      const lines = new Set(handle.lines);
      const side = handle.role === "operand" ? "oldLine" : "newLine";
      for (const row of this.#rows) if (lines.has(row[side])) (row.handles ??= []).push(handle);
    }
  }

  /** Shows changes and marks, the lines near them, and the ops that hold them. */
  #chooseRows() {
    const rows = this.#rows;
    const margin = DiffView.#CONTEXT_LINES;
    const isShort = rows.length <= DiffView.#SHORT_PAYLOAD;
    // Only the module, which tells nothing, is at depth 0.
    const matters = (row) => isChanged(row) || (row.handles && row.depth > 0);
    const isFolding = !isShort && rows.some(matters);
    const openers = [];
    rows.forEach((row, index) => {
      row.isShown ||= !isFolding;
      if (matters(row)) {
        for (const near of rows.slice(Math.max(0, index - margin), index + margin + 1)) near.isShown = true;
        for (const opener of openers.slice(0, row.depth)) if (opener) opener.isShown = true;
      }
      if (row.text.endsWith("{")) openers[row.depth] = row;
    });
  }

  #listItems() {
    const items = [];
    for (const row of this.#rows) {
      if (row.isShown || this.#showsAll) items.push(row);
      else if (items.at(-1)?.folded) items.at(-1).folded.push(row);
      else items.push({ folded: [row] });
    }
    this.#items = items.map((item) => (item.folded?.length === 1 ? item.folded[0] : item));
  }

  /** Builds the view anew, around `anchor` if there is one. */
  #render(anchor) {
    const size = DiffView.#CHUNK_SIZE;
    this.#listItems();
    this.#observer.disconnect();
    const chunks = [];
    for (let first = 0; first < this.#items.length; first += size) {
      const lines = Math.min(size, this.#items.length - first);
      chunks.push(element("div", { "data-first": first, style: `height: ${lines * 1.25}rem` }));
      this.#observer.observe(chunks.at(-1));
    }
    setChildren(this.#viewport, chunks);

    const index = Math.max(0, this.#items.indexOf(anchor));
    const chunk = Math.floor(index / size);
    for (const near of chunks.slice(Math.max(0, chunk - 1), chunk + 2)) this.#fill(near);
    this.#viewport.scrollTop = 0;
    const view = this.#viewport.getBoundingClientRect();
    const line = chunks[chunk]?.children[index % size].getBoundingClientRect();
    if (line && line.top > view.top + view.height * 0.6)
      this.#viewport.scrollTop = line.top - view.top - view.height / 4;
  }

  #fill(chunk) {
    if (chunk.hasChildNodes()) return;
    const first = Number(chunk.dataset.first);
    const items = this.#items.slice(first, first + DiffView.#CHUNK_SIZE);
    setChildren(chunk, items.map((item) => (item.folded ? this.#renderFold(item.folded) : this.#renderRow(item))));
    chunk.removeAttribute("style");
  }

  #renderFold(rows) {
    const onclick = () => {
      for (const row of rows) row.isShown = true;
      this.#render(rows[0]);
      this.#viewport.focus();
    };
    return element("button.fold", { onclick }, `Show ${formatCount(rows.length, "more line")}`);
  }

  #renderRow(row) {
    const { kind, text, twin, handles = [] } = row;
    const chips = handles.map(({ role, name, style }) => element(`span.chip.${role}`, { style }, name));
    const line = element(
      `div.line.${kind}`,
      { style: `--depth: ${Math.max(0, row.depth)}; ${handles.at(-1)?.style ?? ""}` },
      [row.before, row.after].map((position) => element("span.gutter", { "aria-hidden": "true" }, position || "")),
      element("span.sign", {}, SIGNS[kind]),
      element("span.text", {}, chips.reverse(), element("code", {}, twin ? highlightDifference(text, twin) : highlight(text))),
    );
    line.classList.toggle("marked", handles.length > 0);
    line.classList.toggle("target", row === this.#target);
    return line;
  }
}

function isChanged(row) {
  return row !== undefined && row.kind !== "kept";
}
