// How large Share's iframe must be for its figure, Play and every chosen control to be in sight, on a phone too.

/** A phone of 375 px, less the margins of a host's page. */
const PHONE_WIDTH = 340;
/** The type of a framed page at that width, from layout.css. */
const FONT_PIXELS = { figure: 13, lab: 14 };
/** The plot can give up a quarter of this, if the reader's settings bring a longer headline. */
const PLOT_PIXELS = 300;
/** The site's header and opening line, which the preview lacks. */
const HEADER_PIXELS = 130;
/** The height keeps still while the headline's numbers stream. */
const ROUNDING = 20;

/** The width and height for a screen that is wide enough. @param {string | undefined} figure */
export const usualSize = (figure) => (figure ? { width: 700, height: 500 } : { width: 1280, height: 720 });

/**
 * Lays the preview out as on a phone, measures it, and puts it back before the browser paints.
 * @param {HTMLElement} preview a <kfold-lab> that shows what is shared
 */
export function frameSize(preview) {
  const figure = preview.getAttribute("figure") ?? undefined;
  const usual = usualSize(figure);
  const part = (/** @type {string} */ selector) => preview.shadowRoot?.querySelector(selector);
  const [app, plot, headline, transport] = [".app", ".plot", ".headline", ".transport"].map(part);
  if (!app || !plot || !headline?.firstElementChild || !transport) return usual;

  Object.assign(preview.style, { width: `${PHONE_WIDTH}px`, height: "auto", transform: "none" });
  preview.style.setProperty("--kfold-font-size", `${FONT_PIXELS[figure ? "figure" : "lab"]}px`);
  const [whole, picture, kept, words, run] = [app, plot, headline, headline.firstElementChild, transport].map((element) =>
    element.getBoundingClientRect(),
  );
  preview.removeAttribute("style");

  const needed = figure ? whole.height - picture.height + PLOT_PIXELS : run.bottom - whole.top + HEADER_PIXELS;
  // A headline keeps the greatest height that it has had.
  const height = Math.ceil((needed - kept.height + words.height) / ROUNDING) * ROUNDING;
  return { ...usual, height: Math.max(usual.height, height) };
}
