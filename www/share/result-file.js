// The Result as a file.

/** @typedef {import("../lab.js").Lab} Lab */

/** A name that tells one run's files from another's. @param {Lab} lab @param {string[]} parts */
export function fileName({ setup, session }, ...parts) {
  const seed = new URLSearchParams(setup.scenario).get("seed");
  return ["kfold-lab", setup.lab, ...parts, `seed${seed}`, ...(setup.simulates ? [`${session.status().trials}trials`] : [])].join(
    "-",
  );
}

/** @param {Lab} lab @param {import("./copy-and-save.js").Saver} saver */
export function saveResult(lab, saver) {
  saver.text(`${fileName(lab)}.json`, "application/json", `${JSON.stringify(lab.session.result(), null, 2)}\n`);
}
