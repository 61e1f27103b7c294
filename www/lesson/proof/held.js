// The picture of what a line of the proof holds fixed, and what it redraws.

/** Each state’s words, and how many of a fold’s five dots it redraws. */
const STATES = {
  fixed: ["kept fixed", 0],
  redrawn: ["drawn again", 5],
  one: ["one new example", 1],
};

/** @param {string} name @param {keyof typeof STATES} state @param {number} folds */
function part(name, state, folds) {
  const [says, moving] = STATES[state];
  const dots = Array.from({ length: 5 * folds }, (_, index) => (index % 5 < Number(moving) ? '<i class="new"></i>' : "<i></i>"));
  return `<div class="${state}" data-folds="${folds}"><b>${name}</b> ${says}<span>${dots.join("")}</span></div>`;
}

/** @param {keyof typeof STATES} first @param {keyof typeof STATES} second @param {keyof typeof STATES} rest */
export const held = (first, second, rest) =>
  `<div class="held">${part("Fold 1", first, 1)}${part("Fold 2", second, 1)}${part("All the other folds", rest, 2)}</div>`;
