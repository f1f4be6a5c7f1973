// The two views of a kernel's times: in the order of the search, and by knob.

const MAX_DOTS = 1500;

function getShortName(knob) {
  return knob.slice(knob.lastIndexOf(".") + 1);
}

function describeTrial(trial) {
  const knobs = Object.entries(trial.knobs).map(([name, value]) => `${getShortName(name)}=${value}`);
  return `${formatSeconds(trial.seconds)}: ${knobs.join(" ")}`;
}

function getSortedTimes(trials) {
  return trials.map((trial) => trial.seconds).sort((left, right) => left - right);
}

/** Leaves out what is far too slow, which would squeeze the rest into a line. */
function getTimeRange(timed) {
  const times = getSortedTimes(timed);
  const standard = timed.find((trial) => trial.default)?.seconds ?? 0;
  const most = Math.max(Math.min(times.at(-1), 4 * times[0]), standard);
  return { least: times[0] / 1.03, most: most * 1.03 };
}

function addTrialDots(chart, timed, getPlace) {
  const stride = Math.ceil(timed.length / MAX_DOTS);
  for (const trial of timed.filter((_, index) => index % stride === 0))
    chart.addDot(getPlace(trial), trial.seconds, "trial", describeTrial(trial));
}

function drawProgress(trials, timed) {
  const chart = new Chart("The best time against trials", 1000, 280, getTimeRange(timed));
  const last = Math.max(1, trials.at(-1).number);
  const getPlace = (trial) => trial.number / last;
  for (const number of new Set([0, 1, 2, 3, 4].map((part) => Math.round((part * last) / 4))))
    chart.addTick(number / last, String(number));

  const standard = timed.find((trial) => trial.default);
  if (standard) chart.addLevel(standard.seconds, "default");
  addTrialDots(chart, timed, getPlace);

  const steps = [];
  let best = timed[0].seconds;
  for (const trial of timed.filter((trial) => trial.seconds <= timed[0].seconds)) {
    if (trial.seconds > best) continue;
    steps.push([getPlace(trial), best], [getPlace(trial), trial.seconds]);
    best = trial.seconds;
  }
  chart.addLine([...steps, [1, best]], "best");

  const winner = timed.find((trial) => trial.winner);
  if (winner) chart.addDot(getPlace(winner), winner.seconds, "winner", describeTrial(winner));
  return chart.node;
}

/** The trials by a knob's value. Many numbers are gathered into ranges. */
function groupByValue(knob, timed) {
  const maxGroups = 8;
  const reached = timed.filter((trial) => knob in trial.knobs);
  const values = [...new Set(reached.map((trial) => trial.knobs[knob]))];
  const isNumeric = values.every((value) => Number.isFinite(Number(value)));
  if (isNumeric) values.sort((left, right) => left - right);

  const size = isNumeric ? Math.ceil(values.length / maxGroups) : 1;
  const groups = [];
  for (let first = 0; first < values.length; first += size) {
    const members = new Set(values.slice(first, first + size));
    const trials = reached.filter((trial) => members.has(trial.knobs[knob]));
    const times = getSortedTimes(trials);
    const label = members.size > 1 ? `${values[first]}+` : values[first];
    groups.push({ label, trials, best: times[0], median: times[times.length >> 1] });
  }
  return groups;
}

function drawKnob({ name, options, groups, effect }, timed) {
  const chart = new Chart(`The times by ${name}`, 400, 190, getTimeRange(timed));
  const getPlace = (index) => (index + 0.5) / groups.length;
  groups.forEach((group, index) => {
    const scatter = (trial) => (((trial.number * 0.618) % 1) - 0.5) / (2 * groups.length);
    addTrialDots(chart, group.trials.slice(0, MAX_DOTS / groups.length), (trial) => getPlace(index) + scatter(trial));
    chart.addTick(getPlace(index), group.label.slice(0, Math.max(3, 48 / groups.length)));
  });
  for (const kind of ["median", "best"])
    chart.addLine(groups.map((group, index) => [getPlace(index), group[kind]]), kind);

  const caption = element(
    "figcaption",
    { title: `${name}: ${options}` },
    element("b", {}, getShortName(name)),
    element("span.muted", {}, ` medians differ by up to ${effect.toFixed(2)}×`),
  );
  return element("figure", {}, caption, chart.node);
}

/** The knobs that took several values, the weightiest first. */
function drawKnobs(knobs, timed) {
  return knobs
    .map((knob) => {
      const groups = groupByValue(knob.name, timed);
      const medians = groups.map((group) => group.median);
      return { ...knob, groups, effect: Math.max(...medians) / Math.min(...medians) };
    })
    .filter((knob) => knob.groups.length > 1)
    .sort((left, right) => right.effect - left.effect)
    .map((knob) => drawKnob(knob, timed));
}
