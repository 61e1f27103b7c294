// Links within a lesson. A seed in the lesson's own link goes into each of them, and into each of its experiments.

/** In place of a step's name, these open the lesson's last page and its notes. */
export const [EXERCISES, TEACHERS] = ["exercises", "teachers"];

/** @param {string} scenario @param {string | undefined} seed */
export const seeded = (scenario, seed) => (seed === undefined ? scenario : `${scenario.replace(/&seed=\d+/, "")}&seed=${seed}`);

/** @param {{ name: string }} lesson @param {string} step @param {string | undefined} seed */
export const stepLink = ({ name }, step, seed) => seeded(`#page=${name}&step=${step}`, seed);
