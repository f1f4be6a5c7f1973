// Lists a sweep's kernels, and shows the chosen one.

function showSection(id, title, note, ...contents) {
  return element("section", { id }, element("h2", {}, title), note && element("p.muted", {}, note), contents);
}

function showFacts(facts) {
  const known = Object.entries(facts).filter(([, value]) => isPresent(value) && value !== "");
  return element("dl", {}, known.map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, String(value)))));
}

function showFinal(final, trials) {
  const rows = final.entrants.map(({ trial: id, seconds }) => {
    const trial = trials.find((other) => other.id === id);
    const name = trial?.default ? "the default" : `trial ${trial?.number ?? "of another sweep"}`;
    return element(trial?.winner ? "li.winner" : "li", {}, `${formatSeconds(seconds)}: ${name}`);
  });
  const duel = final.rounds > 0 && ` The best challenger beat the default in ${final.wins} of ${final.rounds} rounds.`;
  return showSection("final", "The final", `The finalists were timed again, in turns.${duel || ""}`, element("ul", {}, rows));
}

function showKernel(kernel) {
  let number = 0;
  const trials = kernel.trials.map((trial) => ({
    ...trial,
    number: trial.default ? 0 : ++number,
    winner: trial.id === kernel.final?.winner,
  }));
  trials.sort((left, right) => left.number - right.number);
  const timed = trials.filter((trial) => trial.seconds !== null);
  const knobs = drawKnobs(kernel.knobs, timed);
  const failures = showFailures(trials);
  return [
    showFacts({
      Target: kernel.target,
      Machine: kernel.machine,
      Threads: kernel.threads,
      Shapes: kernel.shapes.join("; "),
      Trials: number.toLocaleString("en"),
      "Points, at most": kernel.max_points.toLocaleString("en", { notation: kernel.max_points < 1e9 ? "standard" : "scientific" }),
      Rota: kernel.rota,
    }),
    timed.length > 0 &&
      showSection(
        "progress",
        "The best time against trials",
        "The solid line is the best so far, the dashed one the default, and the large dot the winner. Hollow dots lie above the chart.",
        drawProgress(trials, timed),
      ),
    kernel.final && showFinal(kernel.final, trials),
    knobs.length > 0 &&
      showSection("knobs", "Each knob's effect", "The solid line is the best time at each value, and the dashed one the median.", element("div", {}, knobs)),
    showSection("failures", "Failures by reason", failures.length === 0 && "No trial failed.", failures),
    showSection("trials", "Trials", null, new TrialTable(kernel.knobs, trials).node),
  ];
}

function showSweep(sweep) {
  const chosen = element("article");
  const choose = (index) => {
    buttons.forEach((button, other) => button.setAttribute("aria-pressed", other === index));
    setChildren(chosen, showKernel(sweep.kernels[index]));
  };
  const buttons = sweep.kernels.map((kernel, index) =>
    element(
      "button",
      { onclick: () => choose(index) },
      element("b", {}, kernel.name),
      element("span.muted", {}, ` at ${kernel.places.join(", ")}`),
      element("div", {}, kernel.summary),
    ),
  );
  setChildren(
    document.querySelector("main"),
    element("h1", {}, sweep.sweep),
    showFacts({
      Schedule: sweep.schedule,
      Strategy: sweep.strategy,
      Seed: sweep.seed,
      Constraints: sweep.constraints.join("; "),
    }),
    element("nav", { "aria-label": "Kernels" }, buttons),
    chosen,
  );
  choose(0);
}

showSweep(readPageData());
