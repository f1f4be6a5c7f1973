// The list of steps: a tree, or the steps that fit a filter.

class StepTree {
  #run;
  #select;
  #viewport = document.getElementById("steps");
  #list = new VirtualList(this.#viewport, (index) => this.#renderRow(this.#rows[index]));
  /** A matcher runs on every op of the payload, which would bury the rest. */
  #collapsed;
  #filter = null;
  #rows = [];
  #selected = null;

  constructor(run, select) {
    this.#run = run;
    this.#select = select;
    this.#collapsed = new Set(run.steps.filter((step) => MATCHING_OPS.has(step.place.op)));
    this.#viewport.addEventListener("click", (event) => this.#onClick(event));
    this.#listRows();
  }

  get rowsPerPage() {
    return this.#list.rowsPerPage;
  }

  isListed(step) {
    return this.#rows.includes(step);
  }

  focus() {
    this.#viewport.focus({ preventScroll: true });
  }

  show(step) {
    this.#selected = step;
    if (step.ancestors.filter((outer) => this.#collapsed.delete(outer)).length) this.#listRows();
    const index = this.#rows.indexOf(step);
    if (index < 0) {
      this.#viewport.removeAttribute("aria-activedescendant");
      this.#list.render();
      return;
    }
    this.#list.reveal(index);
    this.#viewport.setAttribute("aria-activedescendant", `row-${step.number}`);
  }

  /** `filter` tests a step; null lists them all. */
  setFilter(filter) {
    this.#filter = filter;
    this.#listRows();
    this.#viewport.scrollTop = 0;
    this.show(this.#selected);
  }

  /** Selects the row that is `distance` below the selected step, or the nearest. */
  move(distance) {
    const rows = this.#rows;
    let index = rows.findLastIndex((step) => step.number <= this.#selected.number);
    if (distance < 0 && rows[index] !== this.#selected) ++index;
    if (rows.length) this.#select(rows[Math.max(0, Math.min(index + distance, rows.length - 1))]);
  }

  moveIn() {
    const step = this.#selected;
    if (this.#collapsed.has(step)) this.#toggle(step);
    else if (step.children.length) this.#select(step.children[0]);
  }

  moveOut() {
    const step = this.#selected;
    if (this.#canFold(step) && !this.#collapsed.has(step)) this.#toggle(step);
    else if (step.parent) this.#select(step.parent);
  }

  #canFold(step) {
    return step.children.length > 0 && !this.#filter;
  }

  #toggle(step) {
    if (!this.#collapsed.delete(step)) this.#collapsed.add(step);
    this.#listRows();
    this.#select(step);
  }

  #listRows() {
    let hidingBelow = Infinity;
    const isUnfolded = (step) => {
      if (step.depth > hidingBelow) return false;
      hidingBelow = this.#collapsed.has(step) ? step.depth : Infinity;
      return true;
    };
    this.#rows = this.#run.steps.filter(this.#filter ?? isUnfolded);
    this.#list.setCount(this.#rows.length);
    document.getElementById("no-steps").hidden = this.#rows.length > 0;
  }

  #onClick({ target }) {
    const step = this.#run.steps[target.closest(".step")?.dataset.number];
    if (!step) return;
    if (target.matches(".twisty") && this.#canFold(step)) this.#toggle(step);
    else this.#select(step);
  }

  #renderNote(step) {
    const outcome = describeOutcome(step);
    if (outcome) return element("span.toned", { "data-tone": outcome.tone }, outcome.word);
    if (step.isChange) return renderEditCounts(this.#run.versions.countEdits(step.before, step.after));
    const params = step.results.length === 1 && step.results[0].params;
    return params?.length === 1 && params[0].length <= 12 && `= ${params[0]}`;
  }

  #renderRow(step) {
    const isOpen = !this.#collapsed.has(step);
    const isTree = !this.#filter;
    return element(
      step.isUndone ? "div.step.undone" : "div.step",
      {
        id: `row-${step.number}`,
        role: "treeitem",
        style: `--depth: ${isTree ? Math.min(step.depth, 12) : 0}`,
        "data-number": step.number,
        "aria-level": isTree ? step.depth + 1 : 1,
        "aria-posinset": isTree && step.position,
        "aria-setsize": isTree && (step.parent?.children.length ?? 1),
        "aria-expanded": this.#canFold(step) && String(isOpen),
        "aria-selected": String(step === this.#selected),
      },
      element("span.number", {}, step.number),
      element("span.twisty", { "aria-hidden": "true" }, this.#canFold(step) && (isOpen ? "▾" : "▸")),
      element("span.op.clipped", {}, step.name),
      element("span.subject.muted.clipped", {}, step.place.subject.replace(/\s+/g, " ")),
      element("span.note", {}, this.#renderNote(step)),
      element("span.time", {}, step.seconds !== null && formatSeconds(step.seconds)),
    );
  }
}

function renderEditCounts({ added, removed }) {
  return [
    added > 0 && element("span.toned", { "data-tone": "good" }, `+${added}`),
    added > 0 && removed > 0 && " ",
    removed > 0 && element("span.toned", { "data-tone": "bad" }, `−${removed}`),
  ];
}
