// The Result as a file.

/** @typedef {import("../lab.js").Lab} Lab */

/** @param {Lab} lab @param {import("./outlet.js").Saver} saver */
export function saveResult(lab, saver) {
  saver.text(`kfold-lab-${lab.setup.lab}.json`, "application/json", `${JSON.stringify(lab.session.result(), null, 2)}\n`);
}
