// Review of a log or a record.

import { Pane } from "./ask.js";
import { choose, download, faultOf, fieldsOf, on, one, takeFile } from "./dom.js";
import { carry } from "./reopening.js";

const form = one("#to-review");
const players = new Pane("#players");
const reviewed = new Pane("#reviewed");
/** @type {{name: string, file: string} | undefined} */
let log;
let whole = "";

/** @param {File} file @returns {Promise<string>} */
function base64Of(file) {
  return new Promise((done, fail) => {
    const reader = new FileReader();
    reader.onload = () => done(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => fail(reader.error);
    reader.readAsDataURL(file);
  });
}

/** @param {File} [dropped] */
async function open(dropped) {
  try {
    const file = takeFile(one("#log", HTMLInputElement), dropped);
    if (!file) return;
    log = { name: file.name, file: await base64Of(file) };
    await listPlayers();
  } catch (error) {
    players.element.replaceChildren(faultOf(error));
  }
}

function listPlayers() {
  reviewed.draw();
  players.draw();
  return players.show(["page/players", { ...log, rules: null }]);
}

async function review() {
  const fields = fieldsOf(form);
  if (!fields.player) return;
  reviewed.draw();
  const card = await reviewed.show(["api/review", { ...log, ...fields }]);
  if (!card) return;
  whole = card.page;
  one("#reviewed iframe").setAttribute("srcdoc", whole);
  reviewed.element.scrollIntoView();
}

carry(
  "review",
  () => ({ log, fields: fieldsOf(form) }),
  async (before, sameRules) => {
    log = before.log;
    if (!log || !(await listPlayers())) return;
    choose(form, sameRules ? before.fields : { player: before.fields.player });
    review();
  },
);
on("change", "#to-review", (_form, { target }) => (target === one("#log") ? open() : review()));
on("click", "#save-review", () => download("review.html", whole));
on("dragover", "#review-view", (_view, event) => event.preventDefault());
on("drop", "#review-view", (_view, event) => {
  event.preventDefault();
  open(/** @type {DragEvent} */ (event).dataTransfer?.files[0]);
});
