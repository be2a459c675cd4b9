import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { getHeapStatistics } from "node:v8";
import { init, PairFinder, World } from "marbles-physics";

await init();
const DT = 1 / 60;
const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

function pit(dimensions, count, options = {}) {
  const world = new World({ dimensions, ...options });
  world.addShape({ container: [[0, 0, 0].slice(-dimensions), [21, 200, 2].slice(0, dimensions)] });
  const place = (_, row) => [0.6 + (row % 20) + 0.01 * (row % 7), 1 + Math.floor(row / 20), 1].slice(0, dimensions);
  return { world, ids: world.addMany({ position: Array.from({ length: count }, place), radius: 0.4 }) };
}

function run(world, steps) {
  for (let step = 0; step < steps; step++) world.step(DT);
}

function near(found, expected, tolerance = 0.01) {
  const [a, b] = [found, expected].map((value) => [value].flat());
  assert.ok(
    a.length === b.length && a.every((value, axis) => Math.abs(value - b[axis]) <= tolerance),
    `${a} is not ${b}`,
  );
}

test("a state from the command goes on to the command's hash, and back", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "marbles-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const [program, ...words] = process.env.MARBLES ? [process.env.MARBLES] : ["cargo", "run", "--quiet", "--"];
  const command = (...more) =>
    JSON.parse(execFileSync(program, [...words, "run", ...more, "--json"], { cwd: new URL("../..", import.meta.url) }));
  const state = join(folder, "state");
  for (const input of ["blast --bodies 900", "funnel --bodies 300 --dimensions 3", "examples/machine.toml"]) {
    command(...input.split(" "), "--steps", "5", "--save", state);
    const { hash, dt } = command(state, "--steps", "90");
    const world = World.fromSnapshot(readFileSync(state));
    for (let step = 0; step < 90; step++) world.step(dt);
    assert.equal(world.hash(), hash, input);
    writeFileSync(state, world.snapshot());
    assert.equal(command(state, "--steps", "0").hash, hash);
  }
});

for (const dimensions of [2, 3]) {
  const vector = (...parts) => [...parts, 0].slice(0, dimensions);

  test(`${dimensions}D: a ball lands, reports its blow, and sleeps`, () => {
    const world = new World({ dimensions, events: true });
    const floor = world.addShape({ floor: 1, user: 9 });
    const ball = world.add({ position: vector(0, 6.5), radius: 0.5, mass: 2, user: 2 ** 40 });
    const events = [];
    do world.forEachEvent((event) => events.push({ ...structuredClone(event), radius: world.body(event.body).radius }));
    while (world.step(DT).awake > 0);
    near(world.body(ball).position, vector(0, 1.5));
    assert.ok(world.isAsleep(ball));
    const [{ begins, body, other, bodyUser, otherUser, speed, radius }] = events;
    assert.deepEqual(
      [begins, body, other, bodyUser, otherUser, radius],
      [true, ball, { isShape: true, id: floor }, 2 ** 40, 9, 0.5],
    );
    near(speed, 10, 0.3);
    world.applyImpulse(ball, vector(0, 6));
    near(world.body(ball).velocity, vector(0, 3));
  });

  test(`${dimensions}D: every broad phase, and a restored snapshot, give the same bits`, () => {
    const { world } = pit(dimensions, 300);
    const start = world.snapshot();
    const names = read("../src/types.ts")
      .match(/BroadPhase =([^;]*);/)[1]
      .match(/[a-z-]+/g);
    const hashes = names.map((broadPhase) => {
      world.restore(start);
      world.configure({ broadPhase });
      run(world, 60);
      return world.hash();
    });
    assert.deepEqual([names.length, new Set(hashes).size], [8, 1]);
    assert.notEqual(hashes[0], World.fromSnapshot(start).hash());
  });

  test(`${dimensions}D: a body keeps its row, and a removed one's id stays stale`, () => {
    const { world, ids } = pit(dimensions, 200);
    world.remove([ids[3], ids[3]]);
    run(world, 100);
    assert.deepEqual([world.size, world.radii()[3], world.column("mass")[3]], [199, NaN, NaN]);
    const next = world.add({ position: vector(5, 50), radius: 0.25, kind: "static", mask: ~2 });
    assert.deepEqual([World.row(next), world.column("mask")[3], world.body(next).kind], [3, 2 ** 32 - 3, "static"]);
    assert.throws(() => world.body(ids[3]), /body 3 is not in this world/);
    const positions = world.positions();
    for (const id of world.bodies()) {
      assert.deepEqual(
        [...positions.subarray(World.row(id) * dimensions).slice(0, dimensions)],
        world.body(id).position,
      );
    }
  });

  test(`${dimensions}D: columns go in by row`, () => {
    const { world, ids } = pit(dimensions, 50, { gravity: vector(0, 0) });
    run(world, 2);
    const velocities = world.velocities().map((_, index) => (index % dimensions === 1 ? index / 100 : 0));
    world.setVelocities(velocities);
    assert.deepEqual(world.velocities(), velocities);
    world.set(ids, { mass: 2, velocity: vector(0, 0) });
    world.applyForces(velocities);
    world.step(0.5);
    near(
      [...world.velocities()],
      Array.from(velocities, (force) => force / 4),
      1e-3,
    );
  });

  test(`${dimensions}D: links hold and break, and queries find bodies and shapes`, () => {
    const world = new World({ dimensions });
    const wall =
      dimensions === 2
        ? {
            chain: [
              [9, -20],
              [9, 20],
            ],
          }
        : { mesh: [9, -50, -9, 9, 50, -9, 9, 0, 50], triangles: [0, 1, 2] };
    const shape = world.addShape(wall);
    const [a, b] = world.addMany({ position: [vector(0, -2), vector(0, -4)], radius: 0.5, mass: [1, 3] });
    const [rod, rope] = [world.addLink(a, vector(0, 0)), world.addLink(a, b, { kind: "rope" })];
    run(world, 20);
    near([world.link(rod).force, world.link(rope).force, world.link(rope).length], [40, 30, 2], 0.3);
    const ray = (filter) => world.castRay(vector(-10, -2), vector(20, 0), filter);
    near([ray().id, ray().time, ...ray().normal], [a, 0.475, ...vector(-1, 0)]);
    assert.deepEqual(
      [ray({ ignore: [a] }).isShape, ray({ ignore: [a] }).id, ray({ mask: 2 })],
      [true, shape, undefined],
    );
    assert.deepEqual(world.overlapBall(vector(0, -5), 0.6), [{ isShape: false, id: b }]);
    assert.equal(world.overlapBox([-1, -9, -1].slice(0, dimensions), [10, 0, 1].slice(0, dimensions)).length, 3);
    world.setLink(rope, { breakingForce: 1 });
    world.step(DT);
    assert.deepEqual([world.brokenLinks(), world.links()], [[rope], [rod]]);
    assert.deepEqual(world.shape(world.addShape(world.shape(shape))), world.shape(shape));
  });
}

test("a bad value throws an error that names it, and changes nothing", () => {
  const { world, ids } = pit(2, 20);
  const [before, settings, ball] = [world.hash(), world.settings(), { position: [1, 1], radius: 1 }];
  const cases = [
    [() => world.add({ ...ball, radius: -1 }), /radius is -1/],
    [() => world.add({ ...ball, radius: "1" }), /radius has "1"/],
    [() => world.add({ position: [1, 1] }), /radius has undefined/],
    [() => world.add({ ...ball, position: [1, NaN] }), /position.* is NaN/],
    [() => world.add({ ...ball, position: [1, 2, 3] }), /position has 3 numbers/],
    [() => world.add({ ...ball, position: { x: 1, y: 1 } }), /position has an object/],
    [() => world.add({ ...ball, bounce: 1 }), /a body has no `bounce`/],
    [() => world.add({ ...ball, kind: "fixed" }), /kind is "fixed", but must be dynamic or/],
    [() => world.add({ ...ball, density: 0 }), /density is 0/],
    [() => world.add({ ...ball, linearDamping: -1 }), /linearDamping is -1/],
    [() => world.add({ ...ball, user: 1.5 }), /user: 1.5 is no whole number/],
    [() => world.add(), /position has undefined/],
    [() => world.addMany({ position: [1, 1, 2, 2], radius: [1, 0] }), /row 1: radius is 0/],
    [
      () =>
        world.addMany({
          position: [
            [1, 1, 1],
            [2, 2, 2],
          ],
          radius: 1,
        }),
      /position\[0\] has 3 numbers/,
    ],
    [() => world.addMany({ position: [1, 1, 2, 2], radius: [1, 1, 1] }), /radius has 3 numbers/],
    [() => world.set([ids[0], 77], { mass: 5 }), /body 77 is not in this world/],
    [() => world.remove([ids[0], -1]), /-1 is no id/],
    [() => world.setVelocities([1, 2]), /expected 40 numbers/],
    [() => world.applyForces(world.positions().fill(Infinity, 6, 7)), /row 3/],
    [() => world.addShape({ mesh: [], triangles: [] }), /2D has no planes or meshes/],
    [() => world.addShape({ floor: 0, chain: [] }), /just one of/],
    [() => world.addLink(ids[0], ids[0]), /to itself/],
    [() => world.configure({ gravity: [0, 1], broadPhase: "fast" }), /broadPhase is "fast"/],
    [() => world.configure({ substeps: 0 }), /substeps is 0/],
    [() => world.step(), /dt has undefined/],
    [() => world.step(-1), /dt is -1/],
    [() => world.castRay([0, 0], [NaN, 0]), /NaN/],
    [() => world.column("colour"), /no "colour"/],
    [() => world.restore(world.snapshot().slice(0, 99)), /snapshot/],
    [() => world.restore(new World({ dimensions: 3 }).snapshot()), /3D world/],
    [() => World.fromSnapshot("state"), /must be a Uint8Array/],
    [() => new World({ dimensions: 4 }), /dimensions is 4/],
  ];
  for (const [call, message] of cases) {
    assert.throws(call, message);
    assert.deepEqual([world.hash(), world.settings()], [before, settings]);
  }
  world.configure({ pairLimit: 1 });
  world.set(ids, { position: [5, 5] });
  assert.throws(() => world.step(DT), /more pairs than the pairLimit of 1$/);
  world.configure({ pairLimit: 1_000 });
  assert.equal(world.step(DT).awake, 20);
  world.free();
  assert.throws(() => world.step(DT), /freed/);
});

test("a column outlives the growth of the engine's memory, and its world", () => {
  const { world } = pit(2, 20);
  const positions = world.positions();
  const copy = [...positions];
  new World().addMany({ position: new Float32Array(600_000), radius: 1 });
  assert.equal(world.positions(positions), positions);
  world.free();
  assert.deepEqual([...positions], copy);
});

test("a steady frame allocates nothing", () => {
  const { world } = pit(2, 60, { sleep: false, events: true });
  const [positions, forces, finder, options] = [world.positions(), world.velocities(), new PairFinder(), { cutoff: 1 }];
  const visit = () => {};
  const frames = (count) => {
    for (let frame = 0; frame < count; frame++) {
      world.applyForces(forces);
      world.step(DT);
      world.forEachEvent(visit);
      finder.find(world.positions(positions), options);
    }
  };
  frames(30_000);
  const bytes = [0, 0, 0].map(() => {
    globalThis.gc();
    const before = getHeapStatistics().used_heap_size;
    frames(10_000);
    return Math.abs(getHeapStatistics().used_heap_size - before) / 10_000;
  });
  assert.ok(Math.min(...bytes) < 8, `${bytes} bytes a frame`);
});

test("the programs in the README run", () => {
  const program = read("../README.md")
    .match(/(?<=```js\n)[^`]*/g)
    .join("");
  const printed = execFileSync("node", ["--input-type=module", "-e", program], { cwd: import.meta.dirname });
  assert.match(String(printed), /[0-9a-f]{16}\ntrue /);
});

test("the types have every field of the engine", () => {
  const { world, ids } = pit(2, 2);
  const types = read("../src/types.ts");
  const declared = (...names) =>
    names.flatMap((name) => types.match(`interface ${name} [^}]*`)[0].match(/(?<=^ {2})\w+(?=:)/gm)).sort();
  const keys = (thing, ...others) =>
    Object.keys(thing)
      .filter((key) => !others.includes(key))
      .sort();
  assert.deepEqual(keys(world.body(ids[0])), declared("Surface", "Body"));
  assert.deepEqual(keys(world.shape(world.shapes()[0]), "container"), declared("Surface", "Shape"));
  assert.deepEqual(keys(world.link(world.addLink(...ids)), "a", "b", "force"), declared("Link"));
  assert.deepEqual(keys(world.settings()), declared("Settings"));
});

test("settings read back as they were set, and a snapshot never raises the pair limit", () => {
  assert.equal(new World().settings().solver, "substep");
  const world = new World({ solver: "single-pass", pairLimit: 1e8 });
  const copy = World.fromSnapshot(world.snapshot());
  assert.deepEqual(copy.settings(), { ...world.settings(), solver: "single-pass", pairLimit: 1e7 });
});
