// A kernel's failures, by their reason.

/** Reasons that differ only in their numbers are one reason, if at one place. */
function getReasonKey({ status, reason }) {
  const [, place = "", message] = /^(\S+:\d+:\d+: )?(.*)$/s.exec(reason);
  return `${status} ${place}${message.replace(/-?\d[\d.]*(e[-+]?\d+)?/g, "#")}`;
}

function showFailure(trials) {
  const maxExamples = 20;
  const [{ status, reason }] = trials;
  const describe = (trial) => {
    const knobs = Object.entries(trial.knobs).map(([name, value]) => `${getShortName(name)}=${value}`);
    return element("li", {}, element("code", {}, knobs.join(" ")), trial.reason !== reason && ` ${trial.reason}`);
  };
  return element(
    "details.failure",
    {},
    element("summary", {}, element("b", {}, formatCount(trials.length, "trial")), " ", showStatus(status), " ", reason),
    element("ul", {}, trials.slice(0, maxExamples).map(describe)),
  );
}

function showFailures(trials) {
  const groups = new Map();
  for (const trial of trials.filter((trial) => trial.reason)) {
    const key = getReasonKey(trial);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(trial);
  }
  return [...groups.values()].sort((left, right) => right.length - left.length).map(showFailure);
}
