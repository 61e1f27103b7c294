// The Result as a file. Opening one runs its scenario again and says whether the numbers came back.

import { textOf } from "../table/files.js";

/** @typedef {import("../kfold-lab.js").Result} Result @typedef {import("../lab.js").Lab} Lab */

const MAX_MEGABYTES = 5;

/** @param {Lab} lab @param {import("./outlet.js").Saver} saver */
export function saveResult(lab, saver) {
  saver.text(`kfold-lab-${lab.setup.lab}.json`, "application/json", `${JSON.stringify(lab.session.result(), null, 2)}\n`);
}

/** @param {File} file */
export const isResultFile = (file) => /\.json$/i.test(file.name) || file.type === "application/json";

/** A file that cannot be opened leaves the scenario as it was. @param {Lab} lab @param {File} file */
export async function openResult(lab, file) {
  try {
    if (file.size > MAX_MEGABYTES * 1e6) throw new Error(`a Result is at most ${MAX_MEGABYTES} MB.`);
    const saved = parse(await textOf(file));
    checkScenario(lab, saved.scenario);
    lab.load(saved.scenario);
    compareWhenDone(lab, file.name, saved);
  } catch (error) {
    lab.notify(`${file.name} was not opened: ${/** @type {Error} */ (error).message}`);
  }
}

/** Unlike `engine.check`, this lets a scenario through that only lacks its table. @param {Lab} lab @param {string} scenario */
function checkScenario(lab, scenario) {
  const session = new lab.engine.Session();
  const { errors, awaitedFile } = session.load(scenario);
  const mistake = errors.find(({ key }) => !(awaitedFile && key === "data"));
  session.free();
  if (mistake) throw new Error(mistake.message);
}

/** @param {any} run */
const isRun = (run) => Number.isInteger(run?.trials) && run.estimates instanceof Object;

/** @param {string} text @returns {Result} */
function parse(text) {
  let saved;
  try {
    saved = JSON.parse(text);
  } catch {
    throw new Error("it is not complete JSON.");
  }
  if (saved?.format > 1) throw new Error("its format is from a later release of kfold-lab.");
  const whole = saved?.format === 1 && typeof saved.scenario === "string";
  if (!whole || !isRun(saved) || !(saved.points === undefined || (Array.isArray(saved.points) && saved.points.every(isRun)))) {
    throw new Error("it is not a kfold-lab Result, which has a format, a scenario, trials and estimates.");
  }
  return saved;
}

/** @param {Lab} lab @param {string} name @param {Result} saved */
function compareWhenDone(lab, name, saved) {
  const waiting = new AbortController();
  const check = () => {
    if (!lab.session.status().resultReady) return;
    waiting.abort();
    const { text, differs } = compare(saved, lab.session.result());
    lab.notify(`${name} ${text}`, differs);
  };
  lab.on("activity", check, waiting.signal);
  // A scenario on someone's own table is set up again when its file arrives.
  const { scenario } = lab.setup;
  lab.on("setup", () => lab.setup.scenario === scenario || waiting.abort(), waiting.signal);
  check();
}

/** @param {Pick<Result, "estimates">} then @param {Pick<Result, "estimates">} now */
function differences({ estimates: then }, { estimates: now }) {
  return Object.keys({ ...then, ...now }).filter(
    (name) => then[name]?.value !== now[name]?.value || then[name]?.se !== now[name]?.se,
  );
}

/** @param {Result} saved @param {Result} live */
function compare(saved, live) {
  if (saved.trials !== live.trials) {
    const [then, now] = [saved, live].map(({ trials }) => trials.toLocaleString("en-GB"));
    return { text: `was saved after ${then} of its ${now} trials. This is the whole run, so the digits differ.`, differs: false };
  }
  const finished = (live.points ?? []).flatMap((now) => {
    const then = saved.points?.find(({ x, trials }) => x === now.x && trials === now.trials);
    return then ? differences(then, now).map((name) => `${name} at ${now.x}`) : [];
  });
  const changed = [...differences(saved, live), ...finished];
  if (changed.length === 0) return { text: "was run again, and every estimate came back digit for digit.", differs: false };
  if (saved.version !== live.version) {
    return { text: "is from another release, so expect these numbers to match it only within their errors.", differs: false };
  }
  return {
    text: `was run again, and these estimates differ from the file’s: ${changed.slice(0, 12).join(", ")}.`,
    differs: true,
  };
}
