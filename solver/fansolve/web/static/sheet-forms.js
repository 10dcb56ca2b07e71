// The forms in which a win or a penalty is written on the score sheet.

import { ask, Offline } from "./ask.js";
import { all, fieldsOf, on, one, wordsOf } from "./dom.js";
import { enter, scored } from "./hand.js";
import { refresh, write } from "./sheet.js";
import { kept } from "./sheet-store.js";

/** @typedef {import("./ask.js").Arguments} Arguments */

/** The hand just scored, which stands in place of a total. @type {{args: Arguments, picture: Node} | undefined} */
let held;
/** What the form said when it was left to tap in the hand. @type {Record<string, string>} */
let begun = {};
let previews = 0;

/** Digits are a number. Anything else is for the server to read. @param {string} text */
function read(text) {
  return /^\s*\d{1,9}\s*$/.test(text) ? Number(text) : text;
}

/** @param {HTMLElement} form @returns {Arguments} */
function argumentsOf(form) {
  const { discarder, ...fields } = fieldsOf(form);
  const said = Object.entries(fields).flatMap(([name, text]) => (text ? [{ name, value: read(text) }] : []));
  // A loser's field is named by the player's number.
  const losers = said.filter(({ name }) => Number(name)).map(({ name, value }) => [Number(name), value]);
  const {
    seat: _seat,
    prevailing: _prevailing,
    claim: _claim,
    ...hand
  } = (form.dataset.action === "win" && held?.args) || {};
  return {
    action: form.dataset.action,
    ...hand,
    ...Object.fromEntries(said.filter(({ name }) => !Number(name)).map(({ name, value }) => [name, value])),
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

/** @param {string | undefined} title @param {Record<string, unknown>} fill */
function openWin(title, fill) {
  const form = one("#win form", HTMLFormElement);
  form.reset();
  for (const input of all("input", HTMLInputElement, form)) {
    const value = String(fill[input.name] ?? "");
    if (input.type === "radio") input.checked = input.value === value;
    else input.value = value;
  }
  one("#win-title").textContent = title ?? "";
  one("#held").replaceChildren(...(held ? [held.picture] : []));
  one("#total").hidden = one("#total input", HTMLInputElement).disabled = Boolean(held);
  one("#was-drawn").hidden = !fill.deal;
  one("#win", HTMLDialogElement).showModal();
  follow(form);
}

/** Opens the form with the hand just scored, as soon as there is a game to put it in. */
function offerHand() {
  const button = document.getElementById("add-win");
  if (!held || !(button || begun.deal)) return;
  const { seat, prevailing, by } = held.args;
  const sitting = all("[data-seat]").findIndex(
    ({ dataset }) => dataset.seat === seat && dataset.prevailing === prevailing,
  );
  // East in the East round is also what a hand says when nobody has set its winds.
  const winner = seat === "E" && prevailing === "E" ? "" : sitting + 1;
  const { title, ...fill } = begun;
  openWin(title ?? button?.dataset.title, { winner, ...fill, ...(by === "self" && { discarder: "self" }) });
  begun = {};
}

on("click", "[data-open=win]", ({ dataset }) => {
  held = undefined;
  openWin(dataset.title, JSON.parse(dataset.fill ?? "{}"));
});
on("click", "#answer [data-to-sheet]", async () => {
  held = { args: scored(), picture: one("#answer .hand").cloneNode(true) };
  await new Promise((shown) => {
    addEventListener("hashchange", shown, { once: true });
    location.hash = "sheet";
  });
  // While the connection is lost, the sheet that is already drawn will do.
  if (!document.getElementById("win")) await refresh();
  offerHand();
});
// Or a correction that was given up would take the next hand.
on("click", "nav a", () => {
  begun = {};
  held = undefined;
});
on("started", "#game", offerHand);
on("click", "#tap-in", () => {
  const { hand: _, ...fields } = fieldsOf(one("#win form"));
  begun = { ...fields, title: one("#win-title").textContent ?? "" };
  const { seat = "", prevailing = "" } =
    (!fields.deal && all("[data-seat]")[Number(fields.winner) - 1]?.dataset) || {};
  one("#win", HTMLDialogElement).close();
  enter(() => ({ seat, prevailing, by: fields.discarder === "self" ? "self" : "" }));
  location.hash = "hand";
});
on("click", "#was-drawn", (button) => {
  write({ action: "draw", deal: Number(fieldsOf(one("#win form")).deal) }, button.textContent);
  one("#win", HTMLDialogElement).close();
});
on("input", "#game form", (form) => follow(/** @type {HTMLFormElement} */ (form)));
on("submit", "#game form", async (form) => {
  const args = argumentsOf(form);
  const dialog = form.closest("dialog");
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  try {
    // A refusal is best shown while the form is still open.
    if (!kept().waiting.length) await ask("api/sheet", { ...args, file: kept().file });
  } catch (error) {
    if (!(error instanceof Offline)) {
      one(".fault", HTMLElement, form).textContent = wordsOf(error);
      return;
    }
  } finally {
    form.ariaBusy = "false";
  }
  held = undefined;
  write(args, wordsIn(form));
  dialog?.close();
});
