// Formulas, from a line of text to MathML. Many devices have no maths font, so nothing here needs one:
// no stretched brackets or roots, and subscripts are set as in the prose.

const TOKEN = /"[^"]*"|\p{L}+(?:_\w+)?′?|\d+|\S/gu;

/** @param {string} token */
function leaf(token) {
  if (token.startsWith('"')) return `<mtext>${token.slice(1, -1).replaceAll(" ", "&nbsp;")}</mtext>`;
  if (/^\d/.test(token)) return `<mn>${token}</mn>`;
  if (/^[()[\]]/.test(token)) return `<mo stretchy="false">${token}</mo>`;
  if (token === "/") return "<mtext>/</mtext>";
  if (token === "|") return '<mo stretchy="false" lspace="0.2em" rspace="0.2em">|</mo>';
  if (token === "~") return '<mspace width="0.2em"></mspace>';
  if (!/^\p{L}/u.test(token)) return `<mo>${token}</mo>`;
  // A variable is one letter. E, O and Ω are operators, so they stand upright as words do.
  const tag = /^[^EOΩ](_|′|$)/.test(token) ? "mi" : "mtext";
  return `<${tag}><span>${token.replace(/_(\w+)/, "<sub>$1</sub>")}</span></${tag}>`;
}

/** Takes tokens up to the brace that closes this group. @param {string[]} tokens @returns {string} */
function group(tokens) {
  /** @type {string[]} */
  const parts = [];
  const atom = (token = tokens.shift() ?? "") => (token === "{" ? group(tokens) : leaf(token));
  for (let token; (token = tokens.shift()) && token !== "}";) {
    if (token === "÷") parts.push(`<mfrac>${parts.pop()}${atom()}</mfrac>`);
    else if (token === "^") parts.push(`<msup>${parts.pop()}${atom()}</msup>`);
    else if (token === "√") parts.push(`<mrow><mtext>√</mtext><mrow class="root">${atom()}</mrow></mrow>`);
    else parts.push(atom(token));
  }
  return `<mrow>${parts.join("")}</mrow>`;
}

/** Braces group, `÷` makes a fraction, `^` a power and `~` a thin space. Quotes hold words. @param {string[]} lines */
export const maths = (...lines) => lines.map((line) => `<math display="block">${group(line.match(TOKEN) ?? [])}</math>`).join("");
