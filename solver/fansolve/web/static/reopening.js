// The server words the page and fits it to the rules, so a change of either loads it again.

import { rules } from "./ask.js";
import { on } from "./dom.js";

/** What the page left for itself. The history takes a whole log, which is too large for web storage. */
const left = history.state;
/** @type {Map<string, () => unknown>} */
const packers = new Map();
const chosen = [...new URLSearchParams(location.search)].filter(([name]) => /^(rules|language)$/.test(name));
let reopening = false;

/**
 * Keeps a view's work across that.
 * @template T
 * @param {string} view
 * @param {() => T} pack
 * @param {(packed: T, sameRules: boolean) => unknown} unpack
 */
export function carry(view, pack, unpack) {
  packers.set(view, pack);
  if (left?.[view]) unpack(left[view], left.rules === rules);
}

/** @param {string} name @param {HTMLElement} control */
function reopenWith(name, control) {
  const address = new URL(location.href);
  address.searchParams.set(name, /** @type {HTMLSelectElement} */ (control).value);
  const packed = Object.fromEntries([...packers].map(([view, pack]) => [view, pack()]));
  history.replaceState({ ...packed, rules }, "", address);
  reopening = true;
  location.reload();
}

/** Puts the hand in the address, beside the rules and the language. @param {Record<string, string>} state */
export function writeAddress(state) {
  if (reopening) return;
  const address = new URL(location.href);
  address.search = String(new URLSearchParams([...Object.entries(state), ...chosen]));
  history.replaceState(null, "", address);
}

on("change", "#rule-set", (select) => reopenWith("rules", select));
on("click", "#language", (button) => reopenWith("language", button));
