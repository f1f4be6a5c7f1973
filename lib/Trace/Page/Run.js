// The steps of a run, read from the events that Journal.cpp wrote.

/** Ops that undo a block whose step is refused, and try the next. */
const UNDOING_OPS = new Set(["transform.alternatives", "transform.rota.dispatch"]);
/** Ops that try matchers on one payload op after another. */
const MATCHING_OPS = new Set(["transform.foreach_match", "transform.collect_matching"]);

class Step {
  children = [];
  messages = [];
  results = [];
  /** succeeded, refused, failed, stopped, or unfinished if the run died in it. */
  outcome = "unfinished";
  seconds = null;
  isUndone = false;

  constructor(number, place, parent, operands, version) {
    Object.assign(this, { number, place, parent, operands });
    this.before = this.after = version;
    this.depth = parent ? parent.depth + 1 : 0;
    this.position = parent ? parent.children.push(this) : 1;
  }

  get name() {
    return this.place.op.replace(/^transform\./, "");
  }

  get ancestors() {
    const ancestors = [];
    for (let step = this.parent; step; step = step.parent) ancestors.push(step);
    return ancestors;
  }

  /** Whether the step changed the payload by itself. */
  get isChange() {
    return this.before !== this.after && !this.children.length;
  }

  get isChoice() {
    return UNDOING_OPS.has(this.place.op) || MATCHING_OPS.has(this.place.op);
  }

  /** Whether the step failed by itself, and did not just pass a failure on. */
  get isFailure() {
    const hasFailed = this.outcome !== "succeeded" && this.outcome !== "stopped";
    return hasFailed && !this.cause;
  }

  /** The step inside this one whose failure this one passed on. */
  get cause() {
    const last = this.children.at(-1);
    if (!last || this.outcome === "succeeded") return null;
    if (this.outcome !== "refused")
      return last.outcome === "failed" || last.outcome === this.outcome ? last : null;
    return !this.isChoice && last.outcome === "refused" ? last : null;
  }

  get rootCause() {
    let step = this;
    while (step.cause) step = step.cause;
    return step;
  }

  /** The steps inside, grouped by each run of a block. */
  get attempts() {
    const attempts = [];
    for (const child of this.children) {
      if ("opens" in child.place || !attempts.length) attempts.push([]);
      attempts.at(-1).push(child);
    }
    return attempts;
  }
}

class Run {
  steps = [];
  versions = new Versions();
  /** The last step before the journal was full, or null. */
  lastBeforeGap = null;
  /** The step that made the run fail, or null. */
  culprit = null;

  constructor(data) {
    this.data = data;
    this.#readJournal();
    for (const step of this.steps) this.#markUndone(step);
    if (data.hasFailed && this.steps.length) this.#findCulprit();
  }

  #readJournal() {
    const constants = [];
    const lookUp = (numbers) => numbers.map((number) => constants[number]);
    let running = null;
    const readers = {
      constant: (value) => constants.push(value),
      edit: (removed, insertions) =>
        this.versions.addVersion(
          removed,
          insertions.map(([after, texts]) => [after, lookUp(texts)]),
        ),
      begin: (place, operands) => {
        const { steps, data, versions } = this;
        running = new Step(steps.length, data.places[place], running, lookUp(operands), versions.latest);
        steps.push(running);
      },
      end: (outcome, nanoseconds, results) => {
        const [seconds, after] = [nanoseconds / 1e9, this.versions.latest];
        Object.assign(running, { outcome, seconds, after, results: lookUp(results) });
        running = running.parent;
      },
      message: (step, message) => this.steps[step].messages.push(constants[message]),
      gap: () => (this.lastBeforeGap = this.steps.at(-1)),
    };
    for (const [kind, ...fields] of this.data.journal) readers[kind](...fields);
    for (; running; running = running.parent) running.after = this.versions.latest;
  }

  #markUndone(step) {
    step.isUndone ||= Boolean(step.parent?.isUndone);
    if (!UNDOING_OPS.has(step.place.op)) return;
    for (const attempt of step.attempts)
      if (attempt.at(-1).outcome === "refused")
        for (const child of attempt) child.isUndone = true;
  }

  #findCulprit() {
    // A step may be found guilty after it has ended, as if in success.
    const hasError = ({ messages }) => messages.some(({ kind }) => kind === "error");
    const [root] = this.steps;
    const step = (!this.data.obituary && this.steps.findLast(hasError)) || root.rootCause;
    for (const failed of [step, ...step.ancestors])
      if (failed.outcome !== "unfinished") failed.outcome = "failed";
    this.culprit = step;
  }

  /** The nearest step after `from`, or before it, that fits; the search wraps. */
  find(from, direction, fits) {
    const { length } = this.steps;
    for (let distance = 1; distance <= length; ++distance) {
      const step = this.steps[(from.number + direction * distance + length) % length];
      if (fits(step)) return step;
    }
    return null;
  }
}

/** The word and the tone for a step that did not simply succeed, or null. */
function describeOutcome(step) {
  switch (step.outcome) {
    case "refused":
      return { word: "refused", tone: "caution" };
    case "failed":
    case "unfinished":
      return { word: step.outcome, tone: "bad" };
    case "stopped":
      return { word: "stopped", tone: "neutral" };
  }
  const warns = step.messages.some(({ kind }) => kind === "warning");
  return warns ? { word: "warning", tone: "caution" } : null;
}

/** A library script goes by its name, as in `cpu/matmul.mlir`. */
function shortenPath(file) {
  return file.replace(/^.*\/transform-scripts\//, "");
}

function formatPlace({ file, line }) {
  return file === undefined ? "" : `${shortenPath(file)}:${line}`;
}
