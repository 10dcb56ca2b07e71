// The score sheet: drawing it, sending its entries, and its files.

import { ask, pause, rules, Unanswered } from "./ask.js";
import { all, download, fieldsOf, on, one, takeFile, wordsOf } from "./dom.js";
import { isSafe, KEY, keep, kept } from "./sheet-store.js";

/** @typedef {import("./ask.js").Arguments} Arguments */

const game = one("#game");
const words = one(".files").dataset;
let sending = false;
/** The file that is drawn. */
let drawn = "";
/** @type {Promise<void>} */
let sent = Promise.resolve();

/** Sends what is waiting, in order, and then draws the sheet. It goes on until the server answers. */
export function refresh() {
  drawState();
  if (!sending) sent = send();
  return sent;
}

async function send() {
  sending = true;
  for (;;) {
    const before = kept();
    const [entry, ...later] = before.waiting;
    const due = entry && !entry.refusal;
    // Drawing would close a form that is being filled in.
    if (!due && (!before.file || before.file === drawn || game.querySelector("dialog[open]"))) break;
    const isCurrent = () => JSON.stringify(kept()) === JSON.stringify(before);
    try {
      const card = await ask("api/sheet", { ...(due ? entry.args : {}), file: before.file });
      if (!isCurrent()) continue;
      keep({ file: card.file, csv: card.csv, waiting: due ? later : before.waiting });
      if (!game.querySelector("dialog[open]")) draw(card);
    } catch (error) {
      if (error instanceof Unanswered) await pause();
      else if (!isCurrent()) continue;
      else if (due) keep({ waiting: [{ ...entry, refusal: wordsOf(error) }, ...later] });
      else {
        one("#sheet-fault").textContent = wordsOf(error);
        break;
      }
    }
    drawState();
  }
  sending = false;
}

/** @param {{html: string, file: string}} card */
function draw(card) {
  game.innerHTML = card.html;
  drawn = card.file;
  one("#sheet-fault").textContent = "";
}

function drawState() {
  const { file, waiting } = kept();
  if (!file) draw({ html: "", file });
  one("#new-game").hidden = Boolean(file);
  for (const button of all("#export, #export-csv, #restart")) button.hidden = !file;
  // Entries that are simply on their way are not worth a flicker.
  const refusal = waiting[0]?.refusal;
  one("#waiting").hidden = !waiting.length || (!refusal && one("#offline").hidden);
  one("#waiting ol").replaceChildren(
    ...waiting.map((entry) => Object.assign(document.createElement("li"), { textContent: entry.words })),
  );
  one("#refused").hidden = !refusal;
  one("#refused .fault").textContent = refusal ?? "";
  if (!isSafe()) one("#sheet-fault").textContent = words.unkept ?? "";
}

/** Keeps an entry before anything is sent. It takes the place of one that was refused. */
export function write(/** @type {Arguments} */ args, /** @type {string} */ words) {
  const { waiting } = kept();
  const entry = { args, words };
  keep({ waiting: waiting[0]?.refusal ? [entry, ...waiting.slice(1)] : [...waiting, entry] });
  refresh();
}

/** Starts a game, or takes one from a file. @param {() => Promise<Arguments | undefined>} given */
async function replace(given) {
  try {
    const args = await given();
    if (!args) return;
    const card = await ask("api/sheet", args);
    if (kept().file && !confirm(words.replace)) return;
    keep({ file: card.file, csv: card.csv, waiting: [] });
    draw(card);
    drawState();
    game.dispatchEvent(new Event("started", { bubbles: true }));
  } catch (error) {
    one("#sheet-fault").textContent = wordsOf(error);
  }
}

/** @param {string} name @param {string} content */
function save(name, content) {
  if (!kept().waiting.length || confirm(words.incomplete)) download(name, content);
}

on("submit", "#new-game", (form) => {
  const { penalties, change_seats } = fieldsOf(form);
  const players = all("[name=player]", HTMLInputElement, form).map((input) => input.value);
  replace(async () => ({ action: "new", players, rules, penalties, change_seats: Boolean(change_seats) }));
});
on("change", "#import", () =>
  replace(async () => {
    const file = takeFile(one("#import", HTMLInputElement));
    return file && { file: await file.text() };
  }),
);
on("click", "#restart", () => {
  if (!confirm(words.replace)) return;
  const names = all(".deals [scope=col] bdi").map((name) => name.textContent ?? "");
  for (const [at, input] of all("#new-game [name=player]", HTMLInputElement).entries())
    input.value = names[at] ?? "";
  keep({ file: "", csv: "", waiting: [] });
  refresh();
});
on("click", "#export", () => save("game.json", kept().file));
// Without the mark at its start, Excel misreads names that are not ASCII.
on("click", "#export-csv", () => save("game.csv", `\ufeff${kept().csv}`));
on("click", "#drop", () => {
  keep({ waiting: kept().waiting.slice(1) });
  refresh();
});
on("click", "[data-entry]", (button) => {
  const { entry = "", confirm: question } = button.dataset;
  if (!question || confirm(question)) write(JSON.parse(entry), button.ariaLabel ?? button.textContent);
});
game.addEventListener("close", refresh, true);
addEventListener("storage", (event) => event.key === KEY && refresh());
