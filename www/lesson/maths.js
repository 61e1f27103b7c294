// The lesson's formulas, as MathML. Many devices have no maths font, so nothing here needs one:
// no stretched brackets or roots, and subscripts are set as in the prose.

/** @param {string} tag @returns {(...parts: string[]) => string} */
const node =
  (tag) =>
  (...parts) =>
    `<${tag}>${parts.join("")}</${tag}>`;
const [mi, mn, mo, mtext, row, power, mfrac] = ["mi", "mn", "mo", "mtext", "mrow", "msup", "mfrac"].map(node);

/** @param {string[]} parts */
const bracket = (...parts) => row('<mo stretchy="false">(</mo>', ...parts, '<mo stretchy="false">)</mo>');
/** @param {string[]} parts */
const block = (...parts) => `<math display="block">${row(...parts)}</math>`;
/** @param {string} above @param {string} below */
const fraction = (above, below) => mfrac(row(above), row(below));
/** @param {string} index */
const gen = (index) => mtext(`<span>gen<sub>${index}</sub></span>`);
/** @param {string} of */
const variance = (of) => row(mtext("var"), bracket(of));

const [k, one, two, equals, plus, minus] = [mi("k"), mn("1"), mn("2"), mo("="), mo("+"), mo("−")];
const [gen1, genCv] = [gen("1"), gen("cv")];
const ideal = fraction(variance(gen1), k);
const otherFolds = fraction(row(k, minus, one), k);
const thinSpace = '<mspace width="0.2em"></mspace>';

export const maths = {
  miss: block(gen1, equals, mtext("holdout score"), minus, mtext("true error rate")),
  average: block(genCv, equals, fraction(row(gen1, plus, gen("2"), plus, mo("…"), plus, gen("<i>k</i>")), k)),
  ratio: block(mtext("ratio"), equals, fraction(variance(genCv), row(variance(gen1), mtext("/"), k))),
  decomposition: block(variance(genCv), equals, ideal, plus, otherFolds, thinSpace, mtext("cov")),
  bound: block(power(mtext("cov"), two), mo("≤"), fraction(mi("β"), two), thinSpace, variance(gen1)),
  interval: block(mtext("score"), mo("±"), mi("t"), mo("×"), fraction(mtext("sd of the fold scores"), row(mtext("√"), k))),
};
