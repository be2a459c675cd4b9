import assert from "node:assert/strict";
import { test } from "node:test";
import { init, PairFinder } from "marbles-physics";

await init();

function found(finder, points, options) {
  const count = finder.find(points, options);
  const pair = (_, index) => [...finder.pairs.slice(2 * index, 2 * index + 2).sort()].join();
  return Array.from({ length: count }, pair).sort();
}

for (const dimensions of [2, 3]) {
  test(`${dimensions}D: the pairs are those of a double loop, in open space and in a periodic box`, () => {
    const scatter = (length, size) =>
      Float64Array.from({ length }, (_, index) => size * ((1e4 * Math.sin(index + 1) ** 2) % 1));
    const [points, radius] = [scatter(400 * dimensions, 10), scatter(400, 0.6)];
    for (const options of [
      { cutoff: 1 },
      { radius },
      { radius, tolerance: 0.1, box: [10, 0, 10].slice(0, dimensions) },
    ]) {
      const expected = [];
      for (let a = 0; a < 400; a++) {
        for (let b = a + 1; b < 400; b++) {
          const apart = Array.from({ length: dimensions }, (_, axis) => {
            const gap = Math.abs(points[a * dimensions + axis] - points[b * dimensions + axis]);
            return options.box?.[axis] ? Math.min(gap, 10 - gap) : gap;
          });
          const reach = options.cutoff ?? radius[a] + radius[b] + (options.tolerance ?? 0);
          if (Math.hypot(...apart) <= reach) expected.push(`${a},${b}`);
        }
      }
      assert.ok(expected.length > 50);
      for (const broadPhase of [undefined, "grid"]) {
        assert.deepEqual(found(new PairFinder({ dimensions, broadPhase }), points, options), expected.sort());
      }
    }
  });
}

test("bad input is named, and the finder goes on", () => {
  const [finder, points] = [new PairFinder(), [0, 0, 1, 0]];
  assert.throws(() => finder.find([0, 0, 1], { cutoff: 1 }), /points has 3 numbers/);
  assert.throws(() => finder.find([0, 0, 1, NaN], { cutoff: 1 }), /\b1\b/);
  assert.throws(() => finder.find(points, { cutoff: -1 }), /cutoff is -1/);
  assert.throws(() => finder.find(points, { radius: [1, -1] }), /radius/);
  assert.throws(() => finder.find(points, { cutoff: 1, box: [-1, 1] }), /box is -1/);
  assert.throws(() => finder.find(points, {}), /either a cutoff, or a radius/);
  assert.deepEqual([found(finder, points, { cutoff: 1 }), finder.find([], { radius: [] })], [["0,1"], 0]);
});

test("two bodies are one pair, however many of their images touch", () => {
  assert.deepEqual(found(new PairFinder(), [0, 0, 1, 0], { cutoff: 2.5, box: [2, 0] }), ["0,1"]);
});
