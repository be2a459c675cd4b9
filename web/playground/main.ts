// The page: its controls, and the loop that asks for steps and draws them.

import type { BroadPhase } from "marbles-physics";
import type { Frame, Tick, Tool } from "./messages.js";
import { element, Meters, whole } from "./meters.js";
import { Plot } from "./plot.js";
import { Pointer } from "./pointer.js";
import { Runner } from "./runner.js";
import { SCENES } from "./scenes.js";
import { SEARCHES } from "./searches.js";
import { Stage } from "./stage.js";

const COUNTS = [100, 200, 500, 1_000, 2_000, 5_000, 10_000, 20_000, 30_000, 50_000, 100_000];
const STEP_MS = 1000 / 60;
/** The tour gives a search so many steps at each size, or this time, and no larger size after a step of that time. */
const [TOUR_STEPS, TOUR_MS] = [20, 300];

const form = element<HTMLFormElement>("controls");
const field = (name: string): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;
const search = (): BroadPhase => field("search").value as BroadPhase;
const choice = (group: string, value: string, content: string): string =>
  `<label><input type="radio" name="${group}" value="${value}"><span>${content}</span></label>`;

element("scenes").innerHTML = SCENES.map(({ name, dimensions }) =>
  choice("scene", name, `${name}<small>${dimensions}D</small>`),
).join("");
element("searches").innerHTML = Object.entries(SEARCHES)
  .map(([name, { label, colour }]) => choice("search", name, `<i style="background:${colour}"></i>${label}`))
  .join("");
field("scene").value = SCENES[0].name;
field("search").value = "tiled-sweep";
field("count").max = String(COUNTS.length - 1);
field("count").value = String(COUNTS.indexOf(innerWidth < 700 ? 5_000 : 20_000));
field("paused").checked = matchMedia("(prefers-reduced-motion: reduce)").matches;

let frame: Frame | undefined;
let spare: Float32Array | undefined;
let isStale = true;
/** The steps since the world or the search changed. The first of them pays for setting up. */
let spell = { steps: 0, ms: 0, last: 0 };
let tour: Generator<void> | undefined;
let failure = "";

const redraw = (): void => {
  isStale = true;
};
const fail = (message: string): void => {
  failure = `The engine stopped: ${message}. Choose a world to start again.`;
};
const stage = new Stage(element("stage"), redraw);
const pointer = new Pointer(element("stage"), stage.camera, () => field("tool").value as Tool, redraw);
const [plot, meters, runner] = [new Plot(element("plot")), new Meters(), new Runner(receive, fail)];
const module = await fetch("marbles.wasm")
  .then(async (response) => WebAssembly.compile(await response.arrayBuffer()))
  .catch((error: Error) => {
    element("status").textContent = `The engine did not load: ${error.message}. It needs WebAssembly with SIMD.`;
    throw error;
  });

function restart(): void {
  const scene = SCENES.find(({ name }) => name === field("scene").value) ?? SCENES[0];
  const count = COUNTS[field("count").valueAsNumber];
  runner.start({ module, scene: scene.name, count });
  stage.show(scene.layout(count).half);
  element("scene-caption").textContent = scene.caption;
  element("count-shown").textContent = field("count").ariaValueText = whole(count);
  element("turn").hidden = scene.dimensions === 2;
  if (scene.dimensions === 2 && field("tool").value === "turn") field("tool").value = "drag";
  [frame, failure] = [undefined, ""];
  startSpell();
}

function startSpell(): void {
  spell = { steps: 0, ms: 0, last: 0 };
  element("search-caption").textContent = SEARCHES[search()].caption;
}

function receive(next: Frame, { broadPhase }: Tick): void {
  [spare, frame, isStale] = [frame?.balls, next, true];
  element("balls").textContent = whole(next.count);
  if (!next.step || broadPhase !== search()) return;
  spell = { steps: spell.steps + 1, ms: spell.ms + next.step.ms, last: next.step.ms };
  meters.add(next.step);
  if (spell.steps > 1) plot.add(broadPhase, next.count, next.step.stages.broadPhase);
  if (tour?.next().done) setTour(undefined);
}

/** Tries the main searches, and the chosen one, from the fewest balls up. It goes on after each step. */
function* sizes(): Generator<void> {
  const chosen = { search: search(), count: field("count").value };
  const searches = new Set<BroadPhase>(["brute", "sweep", "tiled-sweep", chosen.search]);
  for (let size = 0; size < COUNTS.length; size += 2) {
    field("count").value = String(size);
    restart();
    for (const name of searches) {
      field("search").value = name;
      startSpell();
      while (spell.steps < 2 || (spell.steps < TOUR_STEPS && spell.ms < TOUR_MS)) yield;
      if (spell.last > TOUR_MS / 2) searches.delete(name);
    }
  }
  [field("search").value, field("count").value] = [chosen.search, chosen.count];
  restart();
}

function setTour(next: Generator<void> | undefined): void {
  tour = next;
  element("tour").textContent = tour ? "Stop" : "Try every size";
  if (tour) field("paused").checked = false;
  tour?.next();
}

form.addEventListener("input", ({ target }) => {
  const { name } = target as HTMLInputElement;
  if (name === "scene") plot.clear();
  if (name === "scene" || name === "count") restart();
  if (name === "search") startSpell();
  if (["scene", "count", "search"].includes(name)) setTour(undefined);
  redraw();
});
element("restart").addEventListener("click", restart);
element("tour").addEventListener("click", () => setTour(tour ? undefined : sizes()));

let due = 0;
function animate(now: number): void {
  const paused = field("paused").checked;
  if (now >= due && !(paused && frame) && runner.tick({ broadPhase: search(), paused, touch: pointer.touch, spare })) {
    // On a faster screen, some frames take no step.
    [due, spare] = [Math.max(due + STEP_MS, now + STEP_MS / 2), undefined];
  }
  if (frame && isStale) stage.draw(frame, field("overlay").checked, pointer.cursor);
  isStale = false;
  requestAnimationFrame(animate);
}

setInterval(() => {
  meters.draw();
  plot.draw(search());
  const isSlow = Math.max(runner.waitedMs, spell.last) > 700;
  const status = failure || (isSlow ? "Each step is slow like this. Try another search, or fewer balls." : "");
  if (element("status").textContent !== status) element("status").textContent = status;
}, 250);
restart();
requestAnimationFrame(animate);
