// The score sheet as this browser keeps it: the file, and the entries that the server has yet to add to it.
// The server keeps nothing, so an entry that is sent twice still counts once.

/** @typedef {{args: import("./ask.js").Arguments, words: string, refusal?: string}} Entry */
/** @typedef {{file: string, csv: string, waiting: Entry[]}} Kept */

export const KEY = "fansolve.sheet";
/** @type {Kept} */
const EMPTY = { file: "", csv: "", waiting: [] };
/** Stands in where the browser refuses to store. @type {Kept | undefined} */
let unkept;

/** Read afresh each time, since another tab may have written. @returns {Kept} */
export function kept() {
  try {
    return unkept ?? { ...EMPTY, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return EMPTY;
  }
}

/** @param {Partial<Kept>} change */
export function keep(change) {
  const next = { ...kept(), ...change };
  try {
    localStorage.setItem(KEY, JSON.stringify(next));
    unkept = undefined;
  } catch {
    unkept = next;
  }
}

export function isSafe() {
  return !unkept;
}
