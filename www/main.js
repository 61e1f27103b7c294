// The bundle's entry: the element and the one global. A page may include the script twice.

import { KfoldLabElement } from "./element.js";
import { run } from "./engine/run.js";

if (!customElements.get("kfold-lab")) {
  globalThis.KfoldLab = Object.freeze({ run });
  customElements.define("kfold-lab", KfoldLabElement);
}
