// The first lesson's experiments. Those on the curve all draw the same 40 points first.

const DATA = "problem=curve&noise=0.5&m=40&seed=8&learner=ridge&lambda=0.03";

/** @param {string} schemes @param {number} degree */
export const scored = (schemes, degree = 3) => `lab=splits&${DATA}&degree=${degree}&schemes=${schemes}&trials=5000`;

/** @param {string} values the degrees to choose from */
export const tuned = (values = "1..12") => `lab=tuning&${DATA}&tune=degree&values=${values}&k=5&inner=4&trials=3000`;

/** @param {number} columns */
export const leaky = (columns) => `lab=leaks&leak=select&m=40&dim=${columns}&keep=20&t=1&k=5&trials=500`;

/** @param {string} schemes */
export const patients = (schemes) =>
  `lab=splits&problem=groups&noise=0.2&size=5&width=0.02&spread=0.5&m=40&learner=knn&t=1&k=5&seed=6&schemes=${schemes}&trials=5000`;
