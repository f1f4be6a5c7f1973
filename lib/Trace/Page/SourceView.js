// The text of the schedule, one script at a time.

class SourceView {
  #run;
  #viewport = document.getElementById("source");
  #chooser = document.getElementById("files");
  #list = new VirtualList(this.#viewport, (index) => this.#renderRow(index));
  /** How many steps ran on each line, by file. */
  #runCounts = new Map();
  #source = null;
  #selected = null;

  constructor(run, select) {
    this.#run = run;
    const { sources } = run.data;
    for (const { file } of sources) this.#runCounts.set(file, []);
    for (const { place } of run.steps) {
      const counts = this.#runCounts.get(place.file) ?? [];
      counts[place.line] = (counts[place.line] ?? 0) + 1;
    }

    setChildren(this.#chooser, sources.map(({ file }) => element("option", {}, shortenPath(file))));
    this.#chooser.hidden = !sources.length;
    this.#chooser.addEventListener("change", () => {
      this.#open(sources[this.#chooser.selectedIndex]);
      this.#list.reveal(0);
    });
    this.#viewport.addEventListener("click", ({ target }) => {
      const line = Number(target.closest(".ran")?.dataset.line);
      const step = run.find(this.#selected, 1, (step) => this.#isOnLine(step, line));
      if (step && getSelection().isCollapsed) select(step);
    });
  }

  show(step) {
    this.#selected = step;
    this.#open(this.#run.data.sources.find(({ file }) => file === step.place.file));
    this.#list.reveal(this.#source?.lines.length ? step.place.line - this.#source.firstLine : 0);
  }

  #open(source) {
    this.#source = source;
    this.#chooser.selectedIndex = this.#run.data.sources.indexOf(source);
    this.#list.setCount(source?.lines.length || 1);
  }

  #isOnLine({ place }, line) {
    return place.line === line && place.file === this.#source.file;
  }

  #renderRow(index) {
    if (!this.#source?.lines.length)
      return element("div.muted", {}, "  This script was not read from text.");
    const line = this.#source.firstLine + index;
    const runCount = this.#runCounts.get(this.#source.file)[line];
    const isOnLine = (step) => this.#isOnLine(step, line);
    const row = element(
      "div.source-line",
      {
        "data-line": line,
        "aria-current": isOnLine(this.#selected) && "step",
        title: runCount && `Ran ${formatCount(runCount, "time")}. Click for the next run.`,
      },
      element("span.gutter", {}, line),
      element("span", {}, highlight(this.#source.lines[index])),
    );
    row.classList.toggle("ran", runCount > 0);
    row.classList.toggle("enclosing", this.#selected.ancestors.some(isOnLine));
    row.classList.toggle("culprit", this.#selected === this.#run.culprit);
    return row;
  }
}
