// Nobody can scroll with a clicker, so a step's type shrinks until all of it shows.

const SMALLEST = 0.7;
const SMALLEST_PIXELS = 13;

/** @param {HTMLElement} column */
export function fitText(column) {
  column.style.removeProperty("--fit");
  const overflows = () => column.scrollHeight > column.clientHeight + 1 || column.scrollWidth > column.clientWidth + 1;
  const smallest = Math.max(SMALLEST, SMALLEST_PIXELS / parseFloat(getComputedStyle(column).fontSize));
  for (let scale = 0.97; scale >= smallest && overflows(); scale -= 0.03) column.style.setProperty("--fit", String(scale));
}
