// Practice: an exercise, the learner's answer, and then the explanation.

import { Pane } from "./ask.js";
import { all, fieldsOf, on, one } from "./dom.js";

const exercise = new Pane("#exercise");
const solution = new Pane("#solution");
const marks = one("#marks");
const tally = { right: 0, tried: 0 };
/** @type {import("./ask.js").Question | undefined} */
let question;

export function start() {
  if (!exercise.element.hasChildNodes()) next();
}

async function next() {
  question = undefined;
  marks.hidden = true;
  solution.draw();
  one("#practice-view").scrollTop = 0;
  const seed = Math.floor(Math.random() * 2 ** 32);
  question = (await exercise.show(["page/practice", { ...fieldsOf(one("#drill")), seed }]))?.question;
}

on("change", "#drill", next);
on("click", "#next", next);
on("submit", "#exercise form", async (form, event) => {
  if (!question) return;
  const pressed = /** @type {SubmitEvent} */ (event).submitter;
  const guess = pressed?.getAttribute("value") ?? String(Number(fieldsOf(form).guess));
  const card = await solution.show(question);
  if (!card) return;
  pressed?.classList.add("yours");
  for (const control of all("button, input", HTMLInputElement, form)) control.disabled = true;
  for (const row of all("#solution [data-choice]"))
    row.classList.toggle("yours", row.dataset.choice === guess);
  const right = card.right.includes(guess);
  tally.right += Number(right);
  tally.tried += 1;
  const count = one("#tally");
  count.textContent = (count.dataset.words ?? "")
    .replace("{right}", `${tally.right}`)
    .replace("{tried}", `${tally.tried}`);
  marks.dataset.right = String(right);
  marks.hidden = false;
  one("#next").focus({ preventScroll: true });
  form.scrollIntoView({ behavior: "smooth" });
});
