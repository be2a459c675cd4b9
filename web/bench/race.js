// Races whole frames of the thirteen worlds: node race.js [--sizes 1k,10k] [--scenes gas,pile] [--engines marbles,Rapier]

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { PairFinder } from "../dist/marbles.js";
import { describe, ENGINES } from "./engines.js";

const WORLDS = "gas,hot-gas,dense-gas,cooling,pile,bouncy-pile,blast,silo,collapse,drop,graded,wrecker,convoy";
const [STEPS, TURN] = [600, 20];
const defaults = { sizes: "1k,10k", scenes: WORLDS, engines: Object.keys(ENGINES).join() };
const options = Object.entries(defaults).map(([name, value]) => [name, { type: "string", default: value }]);
const { values } = parseArgs({ options: Object.fromEntries(options) });
const [sizes, scenes, engines] = [values.sizes, values.scenes, values.engines].map((list) => list.split(","));

/** From the `marbles` command, or the one that MARBLES names. */
function snapshotOf(scene, size) {
  const folder = mkdtempSync(join(tmpdir(), "marbles-"));
  const path = join(folder, "state");
  execFileSync(process.env.MARBLES ?? "marbles", [
    "run",
    scene,
    "--bodies",
    size,
    "--steps",
    "0",
    "--sleep",
    "off",
    "--save",
    path,
  ]);
  const snapshot = readFileSync(path);
  rmSync(folder, { recursive: true });
  return snapshot;
}

const finder = new PairFinder();

/** The pairs that overlap by over half the smaller radius, and the bodies outside the box. */
function faults(positions, radius, [left, bottom, right, top]) {
  const isInside = (row) => {
    const [x, y] = positions.subarray(2 * row);
    return x >= left && x <= right && y >= bottom && y <= top;
  };
  const finite = positions.map((value, index) => (Number.isFinite(value) ? value : -1e6 - 20 * index));
  let deep = 0;
  for (let pair = finder.find(finite, { radius }) - 1; pair >= 0; pair--) {
    const [a, b] = [finder.pairs[2 * pair], finder.pairs[2 * pair + 1]];
    const distance = Math.hypot(finite[2 * a] - finite[2 * b], finite[2 * a + 1] - finite[2 * b + 1]);
    deep += Number(radius[a] + radius[b] - distance > 0.5 * Math.min(radius[a], radius[b]));
  }
  return [deep, radius.filter((_, row) => !isInside(row)).length];
}

/**
 * marbles and the peer that has used the least time take turns. A peer stops once it has used more than one
 * that has finished, since it cannot be the fastest. The first step builds the trees, and is not timed.
 */
function race(world) {
  const radius = Float32Array.from(world.bodies, (body) => body.radius);
  const [ours, ...peers] = engines.map((name) => {
    const positions = new Float32Array(2 * radius.length);
    const engine = ENGINES[name](world, positions);
    engine.frame();
    return { name, positions, ...engine, ms: 0, steps: 0, faults: [0, 0] };
  });
  const turn = (row) => {
    const start = performance.now();
    for (let step = 0; step < TURN; step++) row.frame();
    row.ms += performance.now() - start;
    row.steps += TURN;
    row.faults = faults(row.positions, radius, world.bounds).map((count, kind) => Math.max(count, row.faults[kind]));
  };
  const lead = () => (peers.length > 0 ? Math.max(...peers.map((peer) => peer.steps)) : STEPS);
  do {
    if (peers.length > 0) turn(peers.reduce((a, b) => (b.ms < a.ms ? b : a)));
    while (ours.steps < lead()) turn(ours);
  } while (lead() < STEPS);
  for (const row of [ours, ...peers]) row.free();
  return [ours, ...peers];
}

const time = ({ ms, steps }) => (steps < STEPS ? `stopped at step ${steps}` : (ms / STEPS).toPrecision(3));

console.log(`Whole frames under Node ${process.version}, on ${cpus()[0].model}.`);
// So that every engine has been compiled by the optimising tier.
for (const scene of ["gas", "hot-gas", "blast"]) race(describe(snapshotOf(scene, "500")));
for (const size of sizes) {
  console.log(
    `\n${size} bodies: the mean ms of a frame, and in brackets the most overlaps past half and bodies escaped\n`,
  );
  console.log(`| world | ${engines.join(" | ")} | lead |\n|---|${"--:|".repeat(engines.length + 1)}`);
  const leads = scenes.map((scene) => {
    const rows = race(describe(snapshotOf(scene, size)));
    const lead = (rows.slice(1).find((row) => row.steps === STEPS) ?? rows[0]).ms / rows[0].ms;
    console.log(
      `| ${scene} | ${rows.map((row) => `${time(row)} (${row.faults.join(", ")})`).join(" | ")} | ${lead.toFixed(2)}× |`,
    );
    return lead;
  });
  const mean = Math.exp(leads.reduce((sum, lead) => sum + Math.log(lead), 0) / leads.length);
  console.log(`\nThe lead is ${mean.toFixed(2)}× as a geometric mean, and ${Math.min(...leads).toFixed(2)}× at worst.`);
}
