// The hand. Its state is a few words that the server reads and rewrites, and that the address holds.

import { insist, Pane } from "./ask.js";
import { all, fieldsOf, on, one, wordsOf } from "./dom.js";
import { writeAddress } from "./reopening.js";

/** @typedef {Record<string, string>} State */
/**
 * @typedef {object} Entered
 * @property {State} state
 * @property {string} html the rack
 * @property {string} prompt shown while there is nothing to ask
 * @property {string} no_win why fourteen tiles do not win
 * @property {string} size
 * @property {boolean} full
 * @property {Record<string, string[]>} allowed the tiles that each sort of key may add
 * @property {import("./ask.js").Question[]} questions
 */

const dock = one("#dock", HTMLFormElement);
const answer = new Pane("#answer");
/** @type {State[]} */
const earlier = [];
/** @type {Entered | undefined} */
let now;
/** @type {Promise<unknown>} */
let taps = Promise.resolve();

/** The arguments with which the hand was scored, as a winner's or a loser's. */
export function scored() {
  return now?.questions[0]?.[1] ?? {};
}

/**
 * Changes are made in the order of the taps, however slow the network. Gives whether this one was taken.
 * @param {(state: State) => State} change
 * @param {{tap?: string, tile?: string}} [tapped]
 * @param {HTMLElement} [fault] where a refusal is shown
 */
export function enter(change, tapped = {}, fault = one("#hand-fault")) {
  const done = taps.then(async () => {
    const before = now?.state;
    const depth = earlier.length;
    try {
      const entered = await insist("page/entry", { state: change(before ?? {}), ...tapped });
      const undone = earlier.length < depth;
      if (before && !undone && JSON.stringify(before) !== JSON.stringify(entered.state)) earlier.push(before);
      fault.textContent = one("#hand-fault").textContent = "";
      draw(entered);
      return true;
    } catch (error) {
      fault.textContent = wordsOf(error);
      return false;
    }
  });
  taps = done;
  return done;
}

/** @param {Entered} entered */
function draw(entered) {
  if (!now || panelFor(entered) !== panelFor(now)) openPanel(panelFor(entered));
  const claimed = entered.state.claim !== now?.state.claim && entered.state.claim;
  now = entered;
  one("#rack").innerHTML = entered.html;
  one("#no-win").innerHTML = entered.no_win;
  one("#size").textContent = entered.size;
  one("#undo", HTMLButtonElement).disabled = !earlier.length;
  for (const input of all("input:not([name=key])", HTMLInputElement, dock)) {
    input.checked = entered.state[input.name]?.split(",").includes(input.value) ?? input.defaultChecked;
  }
  greyKeys();
  writeAddress(entered.state);

  if (!entered.questions.length) return answer.draw(entered.prompt);
  answer.show(...entered.questions).then(() => {
    if (claimed) document.querySelector("#answer .claim")?.scrollIntoView({ block: "nearest" });
    else one(".answers").scrollTop = 0;
  });
}

/** With a tile on offer nothing more is due, and the answer needs the room. @param {Entered} entered */
function panelFor({ full, state }) {
  return full ? "situation" : state.offered ? "" : "tiles";
}

function greyKeys() {
  for (const input of all("[name=key]", HTMLInputElement)) {
    input.disabled = !input.defaultChecked && !now?.allowed[input.value]?.length;
    if (input.disabled && input.checked) chooseTileKey();
  }
  const allowed = now?.allowed[fieldsOf(dock).key ?? ""] ?? [];
  for (const key of all("[data-key]", HTMLButtonElement))
    key.disabled = !allowed.includes(key.dataset.key ?? "");
}

function chooseTileKey() {
  one("[name=key][value=tile]", HTMLInputElement).checked = true;
}

/** @param {string | undefined} panel */
function openPanel(panel) {
  dock.dataset.panel = panel;
  for (const tab of all("button[data-panel]")) tab.ariaExpanded = String(tab.dataset.panel === panel);
}

/** A new hand at the same table. @param {State} state @returns {State} */
function emptied({ seat = "", prevailing = "" }) {
  return { seat, prevailing };
}

export async function start() {
  const state = Object.fromEntries(new URLSearchParams(location.search));
  // A damaged address leaves its message, over an empty hand.
  const message = document.createElement("p");
  if (await enter(() => state, {}, message)) return;
  await enter(() => ({}));
  one("#hand-fault").textContent = message.textContent;
}

on("click", "[data-key]", (key) => {
  const tap = fieldsOf(dock).key;
  if (tap !== "seen") chooseTileKey();
  enter((state) => state, { tap, tile: key.dataset.key });
});
on("click", "#hand-view [data-tap]", ({ dataset: { tap, tile } }) => enter((state) => state, { tap, tile }));
on("click", "[data-hand]", ({ dataset: { hand = "" } }) => enter(() => ({ hand })));
on("click", "#clear", () => enter(emptied));
on("click", "#undo", () => enter((state) => earlier.pop() ?? state));
on("click", "button[data-panel]", ({ dataset: { panel } }) =>
  openPanel(dock.dataset.panel === panel ? "" : panel),
);
on("click", "#more", (more) => {
  more.ariaExpanded = String(more.ariaExpanded !== "true");
  one(".rare").scrollIntoView({ block: "nearest" });
});
on("change", "#dock input", (input) => {
  const { name } = /** @type {HTMLInputElement} */ (input);
  if (name === "key") return greyKeys();
  const { value, type, checked } = /** @type {HTMLInputElement} */ (input);
  enter((state) => {
    const others = type === "radio" ? [] : (state[name]?.split(",") ?? []).filter((each) => each !== value);
    return { ...state, [name]: [...others, ...(checked ? [value] : [])].join() };
  });
});
on("change", "#answer [data-claim]", (select) => {
  const claim = /** @type {HTMLSelectElement} */ (select).value;
  enter((state) => ({ ...state, claim }));
});
on("submit", "#paste form", async (form) => {
  const pasted = fieldsOf(form);
  if (await enter((state) => ({ ...emptied(state), ...pasted }), {}, one("#paste .fault"))) {
    one("#paste", HTMLDialogElement).close();
  }
});
// An earlier place in the history has the address of an earlier hand.
addEventListener("hashchange", () => now && writeAddress(now.state));
document.addEventListener("paste", (event) => {
  const hand = event.clipboardData?.getData("text");
  if (hand && !one("#hand-view").hidden && !one("#paste", HTMLDialogElement).open) {
    enter((state) => ({ ...emptied(state), hand }));
  }
});
