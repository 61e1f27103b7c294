// The Result as a file.

/** @typedef {import("../model/lab.js").Lab} Lab */

/**
 * A name that tells one run's files from another's.
 * @param {Lab} lab @param {string} [subject] @param {number} [trials]
 */
export function fileName({ setup }, subject, trials) {
  const seed = new URLSearchParams(setup.scenario).get("seed");
  return ["kfold-lab", setup.lab, subject, `seed${seed}`, trials !== undefined && `${trials}trials`].filter(Boolean).join("-");
}

/** @param {Lab} lab @param {import("../ui/copy-and-save.js").Saver} saver */
export function saveResult(lab, saver) {
  const name = fileName(lab, undefined, lab.setup.simulates ? lab.session.status().trials : undefined);
  saver.text(`${name}.json`, "application/json", `${JSON.stringify(lab.session.result(), null, 2)}\n`);
}
