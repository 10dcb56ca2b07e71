// Practice: an exercise, the learner's answer, and then the explanation.

import { Pane } from "./ask.js";
import { all, choose, fieldsOf, on, one } from "./dom.js";
import { carry } from "./reopening.js";

const drill = one("#drill");
const exercise = new Pane("#exercise");
const solution = new Pane("#solution");
const marks = one("#marks");
let tally = { right: 0, tried: 0 };
/** The exercise that is set, and the answer once it is marked. @type {{seed: number, guess?: string} | undefined} */
let task;
/** @type {import("./ask.js").Question | undefined} */
let question;

export function start() {
  if (!task) next();
}

function next() {
  set({ seed: Math.floor(Math.random() * 2 ** 32) });
}

/** @param {NonNullable<typeof task>} given */
async function set(given) {
  task = given;
  question = undefined;
  marks.hidden = true;
  solution.draw();
  one("#practice-view").scrollTop = 0;
  question = (await exercise.show(["page/practice", { ...fieldsOf(drill), seed: given.seed }]))?.question;
  if (given.guess) mark(given.guess);
}

/** @param {string} guess */
async function mark(guess) {
  const card = question && (await solution.show(question));
  if (!card || !task) return;
  for (const control of all("button, input", HTMLInputElement, exercise.element)) {
    if (control.type === "text") control.value = guess;
    control.classList.toggle("yours", control.value === guess);
    control.disabled = true;
  }
  for (const row of all("#solution [data-choice]"))
    row.classList.toggle("yours", row.dataset.choice === guess);
  const right = card.right.includes(guess);
  if (!task.guess) tally = { right: tally.right + Number(right), tried: tally.tried + 1 };
  task.guess = guess;
  const count = one("#tally");
  count.textContent = (count.dataset.words ?? "")
    .replace("{right}", `${tally.right}`)
    .replace("{tried}", `${tally.tried}`);
  marks.dataset.right = String(right);
  marks.hidden = false;
  one("#next").focus({ preventScroll: true });
  exercise.element.scrollIntoView();
}

carry(
  "practice",
  () => ({ task, tally, fields: fieldsOf(drill) }),
  (before, sameRules) => {
    if (!before.task || !sameRules) return;
    tally = before.tally;
    choose(drill, before.fields);
    set(before.task);
  },
);
on("change", "#drill", next);
on("click", "#next", next);
on("submit", "#exercise form", (form, event) => {
  const pressed = /** @type {SubmitEvent} */ (event).submitter;
  mark(pressed?.getAttribute("value") ?? String(Number(fieldsOf(form).guess)));
});
