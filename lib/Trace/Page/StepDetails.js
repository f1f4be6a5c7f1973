// What one step took, returned and said, and what it passed over.

const MESSAGE_TONES = { error: "bad", warning: "caution", reason: "caution", remark: "neutral" };
const SERIES_COUNT = 6;

/** A step's handles and params, each with a name and a colour. */
function listHandles({ place, operands, results }) {
  const describe = (names, role) => (contents, index) => ({
    ...contents,
    role,
    name: names[index] || `${role} ${index}`,
    lines: contents.ops ?? contents.values ?? [],
  });
  return [
    ...operands.map(describe(place.operands, "operand")),
    ...results.map(describe(place.results, "result")),
  ].map((handle, index) => ({ ...handle, style: `--series: var(--series-${index % SERIES_COUNT})` }));
}

/** A map from each key to the items that have it. */
function groupBy(items, getKey) {
  const groups = new Map();
  for (const item of items) {
    const key = getKey(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/** "2 × scf.for, linalg.matmul" */
function countNames(names) {
  const counted = [...groupBy(names, (name) => name)].map(([name, { length }]) =>
    length > 1 ? `${length} × ${name}` : name,
  );
  return counted.slice(0, 6).join(", ") + (counted.length > 6 ? ", …" : "");
}

class StepDetails {
  static #MAX_ENTRIES = 50;

  #run;
  #select;
  #showHandle;

  constructor(run, select, showHandle) {
    this.#run = run;
    this.#select = select;
    this.#showHandle = showHandle;
  }

  show(step, handles) {
    const outcome = describeOutcome(step);
    setChildren(
      document.getElementById("heading"),
      element("span.muted", {}, `Step ${step.number}`),
      element("span.clipped", {}, step.place.op),
      outcome && element("span.badge", { "data-tone": outcome.tone }, outcome.word),
      step.isUndone && element("span.badge", { "data-tone": "neutral" }, "rolled back"),
      element("span.muted.clipped.last", {}, formatPlace(step.place)),
      step.seconds !== null && element("span", { id: "time" }, formatSeconds(step.seconds)),
    );
    const details = document.getElementById("details");
    setChildren(
      details,
      this.#renderStatement(step),
      this.#renderMessages(step),
      handles.length > 0 && element("table", {}, handles.map((handle) => this.#renderHandle(handle))),
      step.isChoice ? this.#renderAttempts(step) : this.#renderBranch(step),
      this.#renderCallers(step),
    );
    details.scrollTop = 0;
  }

  #link(step, text) {
    return element("button.link", { onclick: () => this.#select(step) }, text);
  }

  #renderStatement({ place }) {
    const source = this.#run.data.sources.find(({ file }) => file === place.file);
    const text = source?.lines[place.line - source.firstLine] ?? `${place.op} ${place.subject}`;
    return element("p.code", {}, highlight(text.trim()));
  }

  #renderMessages(step) {
    const { culprit, lastBeforeGap, data } = this.#run;
    const box = (tone, ...content) => element("div.message", { "data-tone": tone }, content);
    const line = ({ kind, text, ...place }) =>
      element("p", {}, element("strong", {}, `${kind}: `), text, element("span.muted", {}, ` ${formatPlace(place)}`));
    // A refusal that ends the run comes again as an error.
    const distinct = [...groupBy(step.messages, ({ text, line }) => `${line} ${text}`).values()];
    const boxes = distinct.slice(0, StepDetails.#MAX_ENTRIES).map((equals) => {
      const message = equals.at(-1);
      const kind = step === culprit && message.kind === "reason" ? "error" : message.kind;
      return box(MESSAGE_TONES[kind], line({ ...message, kind }), message.notes.map(line));
    });

    const isExplained = step.messages.some(({ kind }) => kind === "error" || kind === "reason");
    const lastWords = step === culprit && (data.obituary || (!isExplained && data.log));
    const cause = step.rootCause;
    return [
      lastWords ? box("bad", element("pre", {}, lastWords.trim())) : null,
      boxes,
      cause !== step && step.outcome !== "stopped" &&
        element("p", {}, "This comes from ", this.#link(cause, `step ${cause.number}, ${cause.name}`), "."),
      lastBeforeGap && step.number > lastBeforeGap.number &&
        box("neutral", `The trace was full, so the payload is as step ${lastBeforeGap.number} saw it.`),
    ];
  }

  /** An op in the body of a named op shares that op's line, but not its name. */
  #listOpNames({ ops, values, hiddenNames }) {
    const lines = ops ?? values ?? [];
    return lines.map((line, index) => hiddenNames?.[index] ?? getOpName(this.#run.versions.getText(line)));
  }

  #renderContents(handle) {
    const { count, params, values, lines } = handle;
    if (count === 0) return element("span.muted", {}, "empty");
    if (params)
      return [
        element("code", {}, highlight(params.join(", "))),
        count > params.length && `, … (${formatCount(count, "value")})`,
      ];
    return [
      values ? `${formatCount(count, "value")} of ` : `${formatCount(count, "op")}: `,
      element("code", {}, countNames(this.#listOpNames(handle))),
      count > lines.length && element("span.muted", {}, ` (${lines.length} marked)`),
    ];
  }

  #renderHandle(handle) {
    const { role, name, style, lines } = handle;
    const chip = lines.length
      ? element(`button.chip.${role}`, { style, title: "Go to its next op", onclick: () => this.#showHandle(handle) }, name)
      : element("code", {}, name);
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, role === "operand" ? "takes" : "returns"),
      element("td", {}, chip),
      element("td", {}, this.#renderContents(handle)),
    );
  }

  /** Each rule, matcher or alternative once for each thing that happened to it. */
  #renderAttempts(step) {
    const verdicts = step.attempts.map((attempt) => {
      const [first, last] = [attempt[0], attempt.at(-1)];
      const { opens = 0 } = first.place;
      const isRefused = last.outcome === "refused";
      const reason = last.messages.find(({ kind }) => kind === "reason")?.text;
      return {
        step: isRefused ? last.rootCause : first,
        name: typeof opens === "string" ? opens : `alternative ${opens}`,
        word: isRefused ? "passed over" : last.outcome === "succeeded" ? "taken" : last.outcome,
        tone: isRefused ? "caution" : describeOutcome(last)?.tone ?? "good",
        reason: isRefused ? reason : "",
        candidate: attempt.find(({ operands }) => operands[0]?.ops?.length)?.operands[0],
      };
    });
    const groups = groupBy(verdicts, ({ name, word, reason }) => `${name} ${word} ${reason}`);
    const rows = [...groups.values()].slice(0, StepDetails.#MAX_ENTRIES).map((equals) => {
      const { step, name, word, tone, reason } = equals[0];
      const ops = countNames(equals.flatMap(({ candidate }) => (candidate ? this.#listOpNames(candidate)[0] : [])));
      return element(
        "tr",
        {},
        element("th", { scope: "row" }, element("span.badge", { "data-tone": tone }, word)),
        element("td", {}, this.#link(step, name)),
        element("td", {}, reason, reason ? " " : "", ops ? element("span.muted", {}, `on ${ops}`) : null),
      );
    });
    return rows.length > 0 && element("table", { id: "attempts", "aria-label": "What was tried" }, rows);
  }

  /** Why one region ran, and not the others. */
  #renderBranch({ place, children, outcome }) {
    const isIdle = outcome === "succeeded" && place.idleRegions.length === 1;
    const region = children[0]?.place.opens ?? (isIdle ? place.idleRegions[0] : undefined);
    const subject = element("code", {}, place.subject);
    if (region === undefined) return null;
    if (place.op === "transform.rota.if")
      return element("p", {}, subject, region === 0 ? " holds, so the first region ran." : " is 0, so the first region was passed over.");
    return (
      place.op === "transform.tune.alternatives" &&
      element("p", {}, "The knob ", subject, ` selects alternative ${region}, so the others were passed over.`)
    );
  }

  #renderCallers(step) {
    const callers = step.ancestors.slice(0, -1).slice(0, 8);
    const links = callers.map((caller) => [" ‹ ", this.#link(caller, `${caller.name} at ${formatPlace(caller.place)}`)]);
    return links.length > 0 && element("p.muted", {}, "Inside ", links.flat().slice(1));
  }
}
