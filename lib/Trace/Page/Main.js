// Ties the panes to the selected step, the keyboard and the address.

const FILTERS = {
  all: () => true,
  changes: (step) => step.isChange,
  failures: (step) => step.isFailure,
};

class TracePage {
  #run = new Run(readPageData());
  #tree = new StepTree(this.#run, (step) => this.#select(step));
  #source = new SourceView(this.#run, (step) => this.#jumpTo(step));
  #diff = new DiffView(this.#run.versions);
  #details = new StepDetails(
    this.#run,
    (step) => this.#jumpTo(step),
    (handle) => this.#diff.goToHandle(handle),
  );
  #search = document.getElementById("search");
  #filter = document.getElementById("filter");
  #keys = document.getElementById("keys");
  #selected = null;
  #addressTimer = null;

  constructor() {
    const { steps, culprit, data } = this.#run;
    this.#showHeader();
    if (!steps.length) {
      setChildren(document.getElementById("details"), element("pre", {}, data.obituary, data.log));
      return;
    }
    this.#jumpTo(this.#findAddressedStep() ?? culprit ?? steps[0]);

    addEventListener("hashchange", () => this.#jumpTo(this.#findAddressedStep()));
    addEventListener("keydown", (event) => this.#onKey(event));
    this.#search.oninput = this.#filter.onchange = () => this.#applyFilter();
    document.getElementById("unfold").onclick = () => this.#diff.toggleFolding();
    document.getElementById("show-keys").onclick = () => this.#keys.showModal();
  }

  #showHeader() {
    const { steps, culprit, lastBeforeGap, data } = this.#run;
    const [root] = steps;
    const [tone, word] = data.hasFailed ? ["bad", "failed"] : describeEnding(root);
    setChildren(document.getElementById("subject"), data.payload, element("span.muted", {}, " for "), data.target);
    setChildren(
      document.getElementById("verdict"),
      element("span.badge", { "data-tone": tone }, word),
      culprit && [" at ", element("button.link", { onclick: () => this.#jumpTo(culprit) }, `step ${culprit.number}`)],
    );
    // Step 0 is the entry point.
    const count = formatCount(lastBeforeGap?.number ?? Math.max(0, steps.length - 1), "step");
    setChildren(
      document.getElementById("totals"),
      lastBeforeGap ? `only the first ${count} were recorded` : count,
      isPresent(root?.seconds) && ` · ${formatSeconds(root.seconds)}`,
    );
  }

  #select(step) {
    this.#selected = step;
    const handles = listHandles(step);
    this.#details.show(step, handles);
    this.#diff.show(step, handles);
    this.#tree.show(step);
    this.#source.show(step);
    // Browsers limit how often the address may change.
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => history.replaceState(null, "", `#step=${step.number}`), 200);
  }

  /** Goes to a step that the filter may hide, from a link that will vanish. */
  #jumpTo(step) {
    if (!step) return;
    this.#select(step);
    if (!this.#tree.isListed(step)) this.#clearFilter();
    this.#tree.focus();
  }

  #clearFilter() {
    this.#search.value = "";
    this.#filter.value = "all";
    this.#applyFilter();
  }

  #findAddressedStep() {
    return this.#run.steps[location.hash.match(/^#step=(\d+)$/)?.[1]];
  }

  #applyFilter() {
    const words = this.#search.value.toLowerCase().match(/\S+/g) ?? [];
    const isFound = (place) => {
      const text = `${place.op} ${place.subject} ${place.results} ${formatPlace(place)}`.toLowerCase();
      return words.every((word) => text.includes(word));
    };
    const places = new Set(this.#run.data.places.filter(isFound));
    const kind = this.#filter.value;
    const fits = (step) => places.has(step.place) && FILTERS[kind](step);
    this.#tree.setFilter(words.length || kind !== "all" ? fits : null);
  }

  #findAction({ key, target }) {
    const tree = this.#tree;
    const clearSearch = () => {
      this.#clearFilter();
      tree.focus();
    };
    const goToFirst = () => {
      tree.move(-Infinity);
      tree.focus();
    };
    if (target === this.#search) return { Enter: goToFirst, ArrowDown: goToFirst, Escape: clearSearch }[key];
    if (target.matches?.("select")) return null;

    const seek = (direction, fits) => () => this.#jumpTo(this.#run.find(this.#selected, direction, fits));
    const letters = {
      j: () => tree.move(1),
      k: () => tree.move(-1),
      l: () => tree.moveIn(),
      h: () => tree.moveOut(),
      n: seek(1, FILTERS.changes),
      p: seek(-1, FILTERS.changes),
      f: seek(1, FILTERS.failures),
      F: seek(-1, FILTERS.failures),
      "]": () => this.#diff.goToNext(1),
      "[": () => this.#diff.goToNext(-1),
      w: () => this.#diff.toggleFolding(),
      "/": () => this.#search.focus(),
      "?": () => this.#keys.showModal(),
      Escape: clearSearch,
    };
    const arrows = {
      ArrowDown: letters.j,
      ArrowUp: letters.k,
      ArrowRight: letters.l,
      ArrowLeft: letters.h,
      PageDown: () => tree.move(tree.rowsPerPage),
      PageUp: () => tree.move(-tree.rowsPerPage),
      Home: goToFirst,
      End: () => tree.move(Infinity),
    };
    const arrowsScroll = target.closest?.("#source, #details, #diff");
    return letters[key] ?? (arrowsScroll ? null : arrows[key]);
  }

  #onKey(event) {
    // Some keyboards type brackets with AltGr, which sets Ctrl and Alt.
    const isShortcut = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
    const action = !isShortcut && !this.#keys.open && this.#findAction(event);
    if (!action) return;
    event.preventDefault();
    action();
  }
}

function describeEnding(root) {
  return root?.outcome === "stopped" ? ["neutral", "stopped early"] : ["good", "succeeded"];
}

new TracePage();
