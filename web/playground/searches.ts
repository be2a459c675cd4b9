import type { BroadPhase } from "marbles-physics";

/** The broad phases, from the plainest to the default. */
export const SEARCHES: Record<BroadPhase, { label: string; colour: string; caption: string }> = {
  brute: {
    label: "All pairs",
    colour: "#ff6b6b",
    caption: "Tests every pair: ten times the balls take a hundred times as long.",
  },
  "brute-simd": { label: "All pairs, SIMD", colour: "#ffa94d", caption: "Tests every pair, several at once." },
  "sweep-scalar": {
    label: "Plain sweep",
    colour: "#ffe066",
    caption: "Sorts along the axis on which the balls are most spread, and tests only those that overlap on it.",
  },
  sweep: {
    label: "Sweep, SIMD",
    colour: "#a9e34b",
    caption: "The sweep, with a radix sort and several tests at once.",
  },
  "sweep-incremental": {
    label: "Kept sweep",
    colour: "#66d9e8",
    caption: "The sweep, which repairs the last step's order.",
  },
  grid: { label: "Grid", colour: "#b197fc", caption: "Hashes the balls into cells, and tests neighbouring cells." },
  bvh: { label: "Tree", colour: "#f783ac", caption: "A tree of boxes, refitted in each step." },
  "tiled-sweep": {
    label: "Tiles",
    colour: "#38e8b0",
    caption: "Cuts space into tiles that fit the balls, and sweeps each on its own axis.",
  },
};
