// The JavaScript programs in the docs of the last release.

import { init, World } from "marbles-physics";

await init();
const world = new World({ gravity: [0, -10] }); // Or { dimensions: 3 }.
world.addShape({
  container: [
    [0, 0],
    [20, 40],
  ],
});
const position = Array.from({ length: 300 }, (_, ball) => [1 + (ball % 18), 2 + 0.1 * ball]);
const ids = world.addMany({ position, radius: 0.4, restitution: 0.5 });

let positions;
for (let frame = 0; frame < 600; frame++) {
  world.step(1 / 60);
  positions = world.positions(positions); // x and y of each ball. Handing the array back reuses it.
}
console.log(world.body(ids[0]).position, world.hash());

const ramp = world.addShape({
  chain: [
    [0, 30],
    [12, 26],
  ],
  friction: 0.1,
});
world.addLink(ids[0], [10, 35], { kind: "rope" });
world.set(ids.subarray(0, 10), { velocity: [0, 8] });

world.configure({ events: true });
world.step(1 / 60);
world.forEachEvent(({ begins, body, impulse }) => begins && impulse > 5 && world.set(body, { user: 1 }));

const hit = world.castRay([5, 39], [0, -39]);
console.log(hit.isShape && hit.id === ramp, hit.point);

import { PairFinder } from "marbles-physics";

const finder = new PairFinder({ dimensions: 2 });
const count = finder.find(positions, { cutoff: 1, box: [20, 0] }); // Or { radius }. A side of 0 is open.
for (let pair = 0; pair < count; pair++) {
  const i = finder.pairs[2 * pair];
  const j = finder.pairs[2 * pair + 1];
}
