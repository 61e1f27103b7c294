// What the element needs to know of the page around it: whether it is seen, and whether it is dark.

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Element} element @param {(seen: boolean) => void} onChange @param {AbortSignal} signal */
export function watchSeen(element, onChange, signal) {
  let onScreen = false;
  const report = () => onChange(onScreen && !document.hidden);
  const observer = new IntersectionObserver((entries) => {
    onScreen = entries[entries.length - 1].isIntersecting;
    report();
  });
  observer.observe(element);
  document.addEventListener("visibilitychange", report, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}

/** Hosts switch theme with a class or an attribute on html or body. @param {() => void} onChange @param {AbortSignal} signal */
export function watchTheme(onChange, signal) {
  const observer = new MutationObserver(onChange);
  for (const element of [document.documentElement, document.body]) observer.observe(element, { attributes: true });
  prefersDark.addEventListener("change", onChange, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}

export const systemIsDark = () => prefersDark.matches;

/** Light text means a dark page, whether its background is a colour, a gradient or a picture. @param {Element} element */
export function hostIsDark(element) {
  // A canvas turns any CSS colour into red, green and blue.
  const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!context) return false;
  context.fillStyle = getComputedStyle(element).color;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue] = context.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140;
}
