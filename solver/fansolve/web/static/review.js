// Review of a log or a record.

import { Pane } from "./ask.js";
import { download, faultOf, on, one, takeFile } from "./dom.js";

const chooser = one("#log", HTMLInputElement);
const players = new Pane("#players");
const reviewed = new Pane("#reviewed");
let log = { name: "", file: "" };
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
  reviewed.draw();
  players.draw();
  try {
    const file = takeFile(chooser, dropped);
    if (!file) return;
    log = { name: file.name, file: await base64Of(file) };
    await players.show(["page/players", { ...log, rules: null }]);
  } catch (error) {
    players.element.append(faultOf(error));
  }
}

on("change", "#log", () => open());
on("change", "#players input", async (input) => {
  reviewed.draw();
  const card = await reviewed.show([
    "api/review",
    { ...log, player: input.getAttribute("value"), rules: null },
  ]);
  whole = card?.page ?? "";
  if (!card) return;
  one("#reviewed iframe").setAttribute("srcdoc", whole);
  reviewed.element.scrollIntoView({ behavior: "smooth" });
});
on("click", "#save-review", () => download("review.html", whole));
on("dragover", "#review-view", (_view, event) => event.preventDefault());
on("drop", "#review-view", (_view, event) => {
  event.preventDefault();
  open(/** @type {DragEvent} */ (event).dataTransfer?.files[0]);
});
