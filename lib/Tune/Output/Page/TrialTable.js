// A kernel's trials, sorted by any column.

const STATUS_TONES = {
  measured: "good",
  verified: "good",
  slow: "neutral",
  excluded: "neutral",
  refused: "caution",
  pruned: "caution",
};

function showStatus(status) {
  return element("span.badge", { "data-tone": STATUS_TONES[status] ?? "bad" }, status);
}

/** Numbers by their value, and missing entries last in either direction. */
function compareCells(left, right, direction) {
  if (!isPresent(left) || !isPresent(right)) return isPresent(right) - isPresent(left);
  const difference = left - right;
  return direction * (Number.isNaN(difference) ? left.localeCompare(right) : difference);
}

class TrialTable {
  static #PAGE = 100;

  node = element("div.trials");
  #trials;
  #columns;
  #sorted;
  #direction = 1;
  #shown = TrialTable.#PAGE;

  constructor(knobs, trials) {
    this.#trials = trials;
    const numbers = new Map(trials.map((trial) => [trial.id, trial.number]));
    const getNote = (trial) =>
      [
        trial.winner && "winner",
        trial.default && "default",
        numbers.has(trial.same_as) && `same code as trial ${numbers.get(trial.same_as)}`,
        trial.reason,
      ]
        .filter(Boolean)
        .join("; ") || null;
    this.#columns = [
      { title: "Trial", get: (trial) => trial.number },
      { title: "Time", get: (trial) => trial.seconds, show: formatSeconds },
      { title: "Spread", get: (trial) => trial.spread, show: (share) => `${(100 * share).toFixed(1)}%` },
      ...knobs.map(({ name }) => ({ title: getShortName(name), get: (trial) => trial.knobs[name] })),
      { title: "Status", get: (trial) => trial.status, show: showStatus },
      { title: "Note", get: getNote },
    ];
    this.#sorted = this.#columns[1];
    this.#render();
  }

  #sortBy(column) {
    this.#direction = column === this.#sorted ? -this.#direction : 1;
    this.#sorted = column;
    this.#render();
    this.node.querySelector("[aria-sort] button").focus();
  }

  #showMore() {
    this.#shown *= 4;
    this.#render();
  }

  #renderHeading(column) {
    const order = this.#direction > 0 ? "ascending" : "descending";
    const button = element("button", { onclick: () => this.#sortBy(column) }, column.title);
    return element("th", { scope: "col", "aria-sort": column === this.#sorted && order }, button);
  }

  #renderRow(trial) {
    const cells = this.#columns.map(({ get, show = String }) =>
      element("td", {}, isPresent(get(trial)) && show(get(trial))),
    );
    return element(trial.winner ? "tr.winner" : "tr", {}, cells);
  }

  #render() {
    const { get } = this.#sorted;
    const rows = [...this.#trials]
      .sort((left, right) => compareCells(get(left), get(right), this.#direction))
      .slice(0, this.#shown);
    const hidden = this.#trials.length - rows.length;
    setChildren(
      this.node,
      element(
        "table",
        {},
        element("thead", {}, element("tr", {}, this.#columns.map((column) => this.#renderHeading(column)))),
        element("tbody", {}, rows.map((trial) => this.#renderRow(trial))),
      ),
      hidden > 0 &&
        element("button.more", { onclick: () => this.#showMore() }, `Show more of the other ${formatCount(hidden, "trial")}`),
    );
  }
}
