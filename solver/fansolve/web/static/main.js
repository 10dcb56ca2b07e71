// Shows the view that the address names.

import { all, on, one } from "./dom.js";
import * as hand from "./hand.js";
import * as practice from "./practice.js";
import * as reference from "./reference.js";
import "./review.js";
import * as sheet from "./sheet.js";
import "./sheet-forms.js";

/** @type {Record<string, () => unknown>} */
const ON_SHOWING = { "#practice": practice.start, "#rules": reference.start };

function showView() {
  const tabs = all("nav a", HTMLAnchorElement);
  const chosen = tabs.find((tab) => tab.hash === location.hash) ?? tabs[0];
  for (const tab of tabs) {
    one(`${tab.hash}-view`).hidden = tab !== chosen;
    tab.ariaCurrent = tab === chosen ? "page" : null;
  }
  ON_SHOWING[location.hash]?.();
}

on("click", "[data-open]", ({ dataset }) => one(`#${dataset.open}`, HTMLDialogElement).showModal());
on("click", "[data-close]", (button) => button.closest("dialog")?.close());
addEventListener("hashchange", showView);
showView();
hand.start();
sheet.refresh();
