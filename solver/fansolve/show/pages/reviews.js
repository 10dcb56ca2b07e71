"use strict";
const byId = (id) => document.getElementById(id);
const deals = JSON.parse(byId("deals").textContent);
// Every decision in order, as its deal's place and its own.
const places = deals.flatMap((deal, d) => deal.steps.map((step, s) => ({ d, s, step })));
const TILE_WIDTH = 60, TILE_HEIGHT = 80, GAP = 16, MARK = 20;
let at = 0;

function svg(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

function html(name, ...children) {
  const element = document.createElement(name);
  element.append(...children);
  return element;
}

// Groups of tile names in one row. `marks` gives a class to some tiles, from group `first` on.
function tiles(groups, label, marks = null, first = 0) {
  const parts = [];
  const edges = new Map();
  let x = 0;
  groups.forEach((group, g) => {
    for (const name of group.split(" ")) {
      parts.push(svg("use", { href: `#fansolve-${name}`, x }));
      if (g >= first) edges.set(name, x);
      x += TILE_WIDTH;
    }
    x += GAP;
  });
  for (const [name, grade] of marks ?? []) {
    if (!edges.has(name)) continue;
    const box = { x: edges.get(name) + 4, y: TILE_HEIGHT + 6, width: TILE_WIDTH - 8, height: MARK - 6, rx: 7 };
    parts.push(svg("rect", { ...box, class: grade }));
  }
  const viewBox = `0 0 ${x - GAP} ${TILE_HEIGHT + (marks ? MARK : 0)}`;
  return svg("svg", { viewBox, class: "tiles", role: "img", "aria-label": label }, ...parts);
}

function plot(steps, current) {
  const figure = byId("plot");
  const { width, height } = figure.getBoundingClientRect();
  if (!height) return; // in a frame that has no size yet; it is drawn once it has one
  const left = 38, top = 8, bottom = height - 20;
  const highest = Math.max(...steps.flatMap((step) => [step.chance, step.bestChance]));
  const most = [0.1, 0.2, 0.4, 0.6, 1].find((limit) => limit >= highest);
  const room = Math.max(width - left, 0) / steps.length;
  const x = (s) => left + room * (s + 0.5);
  const y = (chance) => bottom - ((bottom - top) * chance) / most;
  const line = (key) => steps.map((step, s) => `${x(s)},${y(step[key])}`).join(" ");
  const parts = [svg("rect", { x: x(current) - room / 2, y: 0, width: room, height: bottom, rx: 3 })];
  for (const chance of [0, most / 2, most]) {
    parts.push(svg("line", { x1: left, x2: width, y1: y(chance), y2: y(chance) }));
    parts.push(svg("text", { x: left - 4, y: y(chance) + 4, "text-anchor": "end" }, `${Math.round(100 * chance)}%`));
  }
  parts.push(svg("polyline", { points: line("bestChance"), class: "best" }), svg("polyline", { points: line("chance") }));
  let labelled = -Infinity;
  steps.forEach((step, s) => {
    parts.push(svg("circle", { cx: x(s), cy: y(step.chance), r: step.grade === "grave" ? 5 : 2.5, class: step.grade }));
    if (step.turn !== steps[s + 1]?.turn && x(s) - labelled >= 20) {
      labelled = x(s);
      parts.push(svg("text", { x: x(s), y: height - 4, "text-anchor": "middle" }, step.turn));
    }
  });
  figure.replaceChildren(...parts);
  figure.onclick = (event) => {
    const s = Math.floor((event.clientX - figure.getBoundingClientRect().left - left) / room);
    show(at - current + Math.max(0, Math.min(steps.length - 1, s)));
  };
}

function choiceRow([text, names, chance, value, played]) {
  const row = html("tr", html("td", ...(names ? [tiles([names], "")] : []), html("span", text)), html("td", chance), html("td", value));
  row.className = played ? "played" : "";
  return row;
}

const nextMistake = () => places.findIndex((place, p) => p > at && place.step.grade === "grave");

function show(place) {
  if (!places[place]) return;
  at = place;
  const { d, s, step } = places[at];
  byId("deal").selectedIndex = d;
  byId("outcome").textContent = deals[d].outcome;
  byId("turn").textContent = step.title;
  byId("offer").replaceChildren(...(step.offered ? [step.offer, tiles([step.offered], step.offered)] : []));
  const marks = [[step.bestDiscard, "good"], [step.discard, step.grade]];
  byId("hand").replaceChildren(tiles(step.hand, step.handText, marks, step.melds));
  byId("verdict").replaceChildren(html("b", step.verdict), step.loss ?? "");
  byId("verdict").className = step.grade;
  byId("note").textContent = step.note;
  byId("choices").replaceChildren(...step.choices.map(choiceRow));
  byId("plan").textContent = step.plan ?? "";
  byId("example").replaceChildren(...(step.plan ? [tiles(step.example, step.exampleText)] : []));
  byId("seen").replaceChildren(...step.seen.split(" ").filter(Boolean).map((name) => tiles([name], name)));
  byId("back").disabled = at === 0;
  byId("next").disabled = at === places.length - 1;
  byId("mistake").disabled = nextMistake() < 0;
  plot(deals[d].steps, s);
}

// A link is `#deal-step`, both counted from 1.
function follow(link) {
  const place = places.findIndex(({ d, s }) => link === `#${d + 1}-${s + 1}`);
  show(Math.max(place, 0));
}

for (const deal of deals) byId("deal").append(html("option", deal.name));
byId("deal").onchange = () => follow(`#${byId("deal").selectedIndex + 1}-1`);
byId("back").onclick = () => show(at - 1);
byId("next").onclick = () => show(at + 1);
byId("mistake").onclick = () => show(nextMistake());
for (const link of document.querySelectorAll("aside a")) {
  link.onclick = (event) => {
    event.preventDefault();
    follow(link.getAttribute("href"));
    byId("stepper").scrollIntoView();
  };
}
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && !event.altKey && event.target !== byId("deal")) show(at + by);
});
new ResizeObserver(() => plot(deals[places[at].d].steps, places[at].s)).observe(byId("plot"));
follow(location.hash);
