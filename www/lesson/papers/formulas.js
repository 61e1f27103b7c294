// The formulas of the lesson on the two papers.

import { block, fraction, gen, mi, mn, mo, mtext, power, row, thinSpace, variance } from "../maths.js";

const [k, one, two, equals, plus, minus] = [mi("k"), mn("1"), mn("2"), mo("="), mo("+"), mo("−")];
const [gen1, genCv] = [gen("1"), gen("cv")];
const ideal = fraction(variance(gen1), k);
const otherFolds = fraction(row(k, minus, one), k);

export const formulas = {
  miss: block(gen1, equals, mtext("holdout score"), minus, mtext("true error rate")),
  average: block(genCv, equals, fraction(row(gen1, plus, gen("2"), plus, mo("…"), plus, gen("<i>k</i>")), k)),
  ratio: block(mtext("ratio"), equals, fraction(variance(genCv), row(variance(gen1), mtext("/"), k))),
  decomposition: block(variance(genCv), equals, ideal, plus, otherFolds, thinSpace, mtext("cov")),
  bound: block(power(mtext("cov"), two), mo("≤"), fraction(mi("β"), two), thinSpace, variance(gen1)),
  interval: block(mtext("score"), mo("±"), mi("t"), mo("×"), fraction(mtext("sd of the fold scores"), row(mtext("√"), k))),
};
