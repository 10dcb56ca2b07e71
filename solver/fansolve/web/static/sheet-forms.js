// The forms in which a win, a penalty or a name is written on the score sheet.

import { ask, Unanswered } from "./ask.js";
import { all, choose, fieldsOf, on, one, wordsOf } from "./dom.js";
import { enter, scored } from "./hand.js";
import { refresh, write } from "./sheet.js";
import { kept } from "./sheet-store.js";

/** @typedef {import("./ask.js").Arguments} Arguments */
/**
 * A win that is being written. It outlasts its form, which is left to tap in a hand.
 * @typedef {object} Draft
 * @property {string} title
 * @property {string[]} seats each player's wind in that deal
 * @property {string} prevailing
 * @property {Record<string, unknown>} fields a loser's is named by the player's number
 */

/** @type {Draft | undefined} */
let draft;
/** The hand just scored, which stands in place of a total. @type {{args: Arguments, picture: Node} | undefined} */
let held;
/** Those that stand behind the losers' points, by the player's number. @type {Record<string, Arguments>} */
let losersHands = {};
let previews = 0;

/** Digits are a number. Anything else is for the server to read. @param {string} text */
function read(text) {
  return /^\s*\d{1,9}\s*$/.test(text) ? Number(text) : text;
}

/** The sheet scores a hand again, under its own rules and winds. @param {Arguments} args */
function forTheSheet({ seat: _seat, prevailing: _prevailing, claim: _claim, ...hand }) {
  return hand;
}

/** @param {HTMLElement} form @returns {Arguments} */
function argumentsOf(form) {
  const { discarder, name, ...fields } = fieldsOf(form);
  const said = Object.entries(fields).flatMap(([key, text]) => (text ? [{ key, value: read(text) }] : []));
  const losers = said
    .filter(({ key }) => Number(key))
    .map(({ key, value }) => [Number(key), losersHands[key] ?? value]);
  return {
    action: form.dataset.action,
    name,
    ...(form.dataset.action === "win" && held && forTheSheet(held.args)),
    ...Object.fromEntries(said.filter(({ key }) => !Number(key)).map(({ key, value }) => [key, value])),
    ...(discarder === "self" ? { by: "self" } : discarder ? { discarder: read(discarder) } : {}),
    ...(losers.length ? { losers } : {}),
  };
}

/** @param {HTMLElement} form */
function wordsIn(form) {
  const chosen = all("input:checked + span, option:checked", HTMLElement, form).map(
    (each) => each.textContent,
  );
  const typed = all("input[inputmode]:enabled", HTMLInputElement, form).map((input) => input.value);
  return [...chosen, ...typed].join(" · ");
}

/** Greys what cannot be chosen, and shows what the win would pay. @param {HTMLFormElement} form */
async function follow(form) {
  const { winner } = fieldsOf(form);
  for (const input of all("[name=discarder], .losers input", HTMLInputElement, form)) {
    input.disabled = (input.type === "radio" ? input.value : input.name) === winner;
    if (input.disabled) input.checked = false;
  }
  const takes = form.querySelector("option:checked")?.getAttribute("data-takes") ?? "";
  for (const input of all("[data-taken] input", HTMLInputElement, form))
    input.disabled = !takes.includes(input.name);
  one(".fault", HTMLElement, form).textContent = "";

  const preview = form.querySelector(".written");
  const mine = ++previews;
  preview?.replaceChildren();
  if (!preview || !form.checkValidity() || kept().waiting.length) return;
  const card = await ask("api/sheet", { ...argumentsOf(form), file: kept().file }).catch(() => undefined);
  if (card && mine === previews) preview.innerHTML = card.written;
}

function openWin() {
  if (!draft) return;
  const form = one("#win form", HTMLFormElement);
  form.reset();
  choose(form, draft.fields);
  one("#win-title").textContent = draft.title;
  one("#held").replaceChildren(...(held ? [held.picture] : []));
  one("#total").hidden = one("#total input", HTMLInputElement).disabled = Boolean(held);
  one("#was-drawn").hidden = !draft.fields.deal;
  one("#win", HTMLDialogElement).showModal();
  follow(form);
}

function forget() {
  draft = held = undefined;
  losersHands = {};
  delete document.body.dataset.loser;
}

/** Opens the form with the hand just scored, as soon as there is a game to put it in. */
function offerHand() {
  const blank = document.getElementById("add-win")?.dataset.draft;
  draft ??= held && blank && JSON.parse(blank);
  if (!held || !draft) return;
  const { seat, prevailing, by } = held.args;
  // East in the East round is also what a hand says when nobody has set its winds.
  const named = prevailing === draft.prevailing && !(seat === "E" && prevailing === "E");
  draft.fields.winner ??= named ? draft.seats.indexOf(String(seat)) + 1 : "";
  if (by === "self") draft.fields.discarder = "self";
  openWin();
}

async function showSheet() {
  delete document.body.dataset.loser;
  await new Promise((shown) => {
    addEventListener("hashchange", shown, { once: true });
    location.hash = "sheet";
  });
  // While the connection is lost, the sheet that is already drawn will do.
  if (!document.getElementById("win")) await refresh();
}

on("click", "[data-draft]", ({ dataset }) => {
  forget();
  draft = JSON.parse(dataset.draft ?? "");
  openWin();
});
on("click", "#answer [data-to-sheet]", async () => {
  held = { args: scored(), picture: one("#answer .hand").cloneNode(true) };
  await showSheet();
  offerHand();
});
on("click", "#answer [data-loser-to-sheet]", async ({ dataset }) => {
  const { loser } = document.body.dataset;
  if (!draft || !loser) return;
  losersHands[loser] = forTheSheet(scored());
  draft.fields[loser] = dataset.loserToSheet;
  await showSheet();
  openWin();
});
// Or a correction that was given up would take the next hand.
on("click", "nav a, #win [data-close]", forget);
on("started", "#game", offerHand);
on("click", "[data-tap-in]", ({ dataset: { tapIn: loser } }) => {
  if (!draft) return;
  const fields = fieldsOf(one("#win form"));
  draft.fields = fields;
  if (loser) document.body.dataset.loser = loser;
  const seat = draft.seats[Number(loser || fields.winner) - 1] ?? "";
  const state = {
    seat,
    prevailing: draft.prevailing,
    by: !loser && fields.discarder === "self" ? "self" : "",
  };
  one("#win", HTMLDialogElement).close();
  enter(() => state);
  location.hash = "hand";
});
on("click", "#was-drawn", (button) => {
  write({ action: "draw", deal: Number(fieldsOf(one("#win form")).deal) }, button.textContent);
  one("#win", HTMLDialogElement).close();
});
on("input", "#game form", (form, { target }) => {
  delete losersHands[/** @type {HTMLInputElement} */ (target).name];
  follow(/** @type {HTMLFormElement} */ (form));
});
on("submit", "#game form", async (form) => {
  const args = argumentsOf(form);
  const dialog = form.closest("dialog");
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  try {
    // A refusal is best shown while the form is still open.
    if (!kept().waiting.length) await ask("api/sheet", { ...args, file: kept().file });
  } catch (error) {
    if (!(error instanceof Unanswered)) {
      one(".fault", HTMLElement, form).textContent = wordsOf(error);
      return;
    }
  } finally {
    form.ariaBusy = "false";
  }
  forget();
  write(args, wordsIn(form));
  dialog?.close();
});
