// Steps through the deals of a review. It is written into the page, and so imports nothing.

/** @typedef {[markup: string, chance: string, value: string, played: boolean]} Choice */
/**
 * One decision, as `_step` in reviews.py makes it. `offer` and `verdict` are markup.
 * @typedef {Record<"turn" | "melds" | "chance" | "bestChance", number> &
 *   Record<"title" | "handText" | "offer" | "grade" | "verdict" | "note" | "seen", string> &
 *   Record<"discard" | "bestDiscard" | "loss" | "plan" | "exampleText", string | null> &
 *   {hand: string[], example: string[] | null, choices: Choice[]}} Step
 */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {{name: string, outcome: string, steps: Step[]}[]} */
const deals = JSON.parse(byId("deals").textContent);
const chooser = /** @type {HTMLSelectElement} */ (byId("deal"));
// Every decision in order, with its deal's place and its own.
const places = deals.flatMap((deal, d) => deal.steps.map((step, s) => ({ deal, d, step, s })));
const TILE = { width: 60, height: 80, gap: 16, mark: 20 };
let at = 0;

/** @param {string} name @param {Record<string, unknown>} attributes @param {...(Node | string)} children */
function svg(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

/** @param {string} name @param {string} innerHTML */
function html(name, innerHTML) {
  return Object.assign(document.createElement(name), { innerHTML });
}

/**
 * Groups of tile names in one row.
 * @param {string[]} groups
 * @param {string | null} label
 * @param {[tile: string | null, grade: string][]} [marks] for tiles from group `first` on
 */
function tiles(groups, label, marks, first = 0) {
  const parts = [];
  const edges = new Map();
  let x = 0;
  for (const [g, group] of groups.entries()) {
    for (const name of group.split(" ")) {
      parts.push(svg("use", { href: `#fansolve-${name}`, x }));
      if (g >= first) edges.set(name, x);
      x += TILE.width;
    }
    x += TILE.gap;
  }
  for (const [name, grade] of marks ?? []) {
    const bar = { y: TILE.height + 6, width: TILE.width - 8, height: TILE.mark - 6, rx: 7, class: grade };
    if (edges.has(name)) parts.push(svg("rect", { x: edges.get(name) + 4, ...bar }));
  }
  const viewBox = `0 0 ${x - TILE.gap} ${TILE.height + (marks ? TILE.mark : 0)}`;
  return svg("svg", { viewBox, class: "tiles", role: "img", "aria-label": label }, ...parts);
}

function plot() {
  const figure = byId("plot");
  const { width, height } = figure.getBoundingClientRect();
  const place = places[at];
  if (!place || !height) return; // in a frame that has no size yet; it is drawn once it has one
  const { steps } = place.deal;
  const [left, top, bottom] = [38, 8, height - 20];
  const highest = Math.max(...steps.flatMap((step) => [step.chance, step.bestChance]));
  const most = [0.1, 0.2, 0.4, 0.6].find((limit) => limit >= highest) ?? 1;
  const room = Math.max(width - left, 0) / steps.length;
  const x = (/** @type {number} */ s) => left + room * (s + 0.5);
  const y = (/** @type {number} */ chance) => bottom - ((bottom - top) * chance) / most;
  const line = (/** @type {"chance" | "bestChance"} */ key) => steps.map((step, s) => [x(s), y(step[key])]);
  const parts = [svg("rect", { x: x(place.s) - room / 2, y: 0, width: room, height: bottom, rx: 3 })];
  for (const chance of [0, most / 2, most]) {
    parts.push(
      svg("line", { x1: left, x2: width, y1: y(chance), y2: y(chance) }),
      svg("text", { x: left - 4, y: y(chance) + 4, "text-anchor": "end" }, `${Math.round(100 * chance)}%`),
    );
  }
  parts.push(
    svg("polyline", { points: line("bestChance"), class: "best" }),
    svg("polyline", { points: line("chance") }),
  );
  let labelled = -Infinity;
  for (const [s, { chance, grade, turn }] of steps.entries()) {
    parts.push(svg("circle", { cx: x(s), cy: y(chance), r: grade === "grave" ? 5 : 2.5, class: grade }));
    if (turn !== steps[s + 1]?.turn && x(s) - labelled >= 20) {
      labelled = x(s);
      parts.push(svg("text", { x: x(s), y: height - 4, "text-anchor": "middle" }, `${turn}`));
    }
  }
  figure.replaceChildren(...parts);
  figure.onclick = (event) => {
    const s = Math.floor((event.clientX - figure.getBoundingClientRect().left - left) / room);
    show(at - place.s + Math.max(0, Math.min(steps.length - 1, s)));
  };
}

/** @param {Choice} choice */
function choiceRow([markup, chance, value, played]) {
  const row = html("tr", [markup, chance, value].map((cell) => `<td>${cell}</td>`).join(""));
  row.classList.toggle("played", played);
  return row;
}

const nextMistake = () => places.findIndex((place, p) => p > at && place.step.grade === "grave");

/** @param {number} wanted */
function show(wanted) {
  const place = places[wanted];
  if (!place) return;
  at = wanted;
  const { step } = place;
  chooser.selectedIndex = place.d;
  byId("outcome").textContent = place.deal.outcome;
  byId("turn").textContent = step.title;
  byId("offer").innerHTML = step.offer;
  /** @type {[string | null, string][]} */
  const marks = [
    [step.bestDiscard, "good"],
    [step.discard, step.grade],
  ];
  byId("hand").replaceChildren(tiles(step.hand, step.handText, marks, step.melds));
  byId("verdict").replaceChildren(html("b", step.verdict), step.loss ?? "");
  byId("verdict").className = step.grade;
  byId("note").textContent = step.note;
  byId("choices").replaceChildren(...step.choices.map(choiceRow));
  byId("plan").textContent = step.plan;
  byId("example").replaceChildren(step.example ? tiles(step.example, step.exampleText) : "");
  byId("seen").replaceChildren(...(step.seen.match(/\S+/g) ?? []).map((name) => tiles([name], name)));
  byId("back").toggleAttribute("disabled", at === 0);
  byId("next").toggleAttribute("disabled", at === places.length - 1);
  byId("mistake").toggleAttribute("disabled", nextMistake() < 0);
  plot();
}

/** @param {string | null} link `#deal-step`, both counted from 1 */
function follow(link) {
  const place = places.findIndex(({ d, s }) => link === `#${d + 1}-${s + 1}`);
  show(Math.max(place, 0));
}

chooser.append(...deals.map((deal) => new Option(deal.name)));
chooser.onchange = () => follow(`#${chooser.selectedIndex + 1}-1`);
byId("back").onclick = () => show(at - 1);
byId("next").onclick = () => show(at + 1);
byId("mistake").onclick = () => show(nextMistake());
for (const link of document.querySelectorAll("aside a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    follow(link.getAttribute("href"));
    byId("stepper").scrollIntoView();
  });
}
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && !event.altKey && event.target !== chooser) show(at + by);
});
new ResizeObserver(plot).observe(byId("plot"));
follow(location.hash);
