// The pieces of the lessons' formulas, as MathML. Many devices have no maths font, so nothing here needs one:
// no stretched brackets or roots, and subscripts are set as in the prose.

/** @param {string} tag @returns {(...parts: string[]) => string} */
const node =
  (tag) =>
  (...parts) =>
    `<${tag}>${parts.join("")}</${tag}>`;
export const [mi, mn, mo, mtext, row, power] = ["mi", "mn", "mo", "mtext", "mrow", "msup"].map(node);
const mfrac = node("mfrac");

/** @param {string[]} parts */
const bracket = (...parts) => row('<mo stretchy="false">(</mo>', ...parts, '<mo stretchy="false">)</mo>');
/** @param {string[]} parts */
export const block = (...parts) => `<math display="block">${row(...parts)}</math>`;
/** @param {string} above @param {string} below */
export const fraction = (above, below) => mfrac(row(above), row(below));
/** @param {string} index */
export const gen = (index) => mtext(`<span>gen<sub>${index}</sub></span>`);
/** @param {string} of */
export const variance = (of) => row(mtext("var"), bracket(of));

export const thinSpace = '<mspace width="0.2em"></mspace>';
