// The packed engine comes in parts, so that the site can unpack one while the next is on its way.
// The one script is handed them. The site's smaller script finds them in its page, as they arrive.

import { partSizes } from "kfold:wasm";

/** Each part in base64, once it is here. */
export const parts = kfoldLabParts ?? [];

/** @param {number} index @returns {Promise<string>} */
async function arrival(index) {
  const block = () => document.querySelectorAll("script[data-engine]")[index];
  // A block is whole once something follows it.
  while (!block()?.nextSibling) {
    await new Promise((resolve) =>
      new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(document.body, { childList: true }),
    );
  }
  return block().textContent;
}

/** @param {(part: string) => void} take */
export async function eachPart(take) {
  for (const index of partSizes.keys()) take((parts[index] ??= await arrival(index)));
}
