// The rule set's reference, and looking a fan up in it.

import { Pane } from "./ask.js";
import { all, on, one } from "./dom.js";

const reference = new Pane("#reference");

export async function start() {
  if (reference.element.querySelector("[data-fan]")) return;
  await reference.show(["page/reference", {}]);
  lookUp();
}

function lookUp() {
  const wanted = one("#look-up", HTMLInputElement).value.trim().toLowerCase();
  // Not its notes, which name many other fans.
  for (const fan of all("[data-fan]")) {
    fan.hidden = !all("h3, h3 + p", HTMLElement, fan).some((part) =>
      part.textContent?.toLowerCase().includes(wanted),
    );
  }
}

on("input", "#look-up", lookUp);
