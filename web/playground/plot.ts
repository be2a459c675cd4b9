// The time of the search against the count of balls, on logarithmic axes.

import type { BroadPhase } from "marbles-physics";
import { SEARCHES } from "./searches.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [46, 312, 8, 172];
/** Powers of ten: of balls, and of milliseconds. */
const [COUNTS, TIMES] = [
  [2, 5.2],
  [-3, 4],
];
const TIME_LABELS = ["1 µs", "10 µs", "0.1 ms", "1 ms", "10 ms", "0.1 s", "1 s", "10 s"];
const POINTS_A_DECADE = 8;

function place(value: number, [low, high]: number[], from: number, to: number): string {
  const share = Math.min(Math.max((Math.log10(value) - low) / (high - low), 0), 1);
  return (from + share * (to - from)).toFixed(1);
}
const x = (count: number): string => place(count, COUNTS, LEFT, RIGHT);
const y = (ms: number): string => place(ms, TIMES, BOTTOM, TOP);

const GRID = [
  ...TIME_LABELS.map((label, index) => {
    const height = y(10 ** (TIMES[0] + index));
    return `<path class="grid" d="M${LEFT} ${height}H${RIGHT}"/><text x="${LEFT - 6}" y="${height}" dy="4" text-anchor="end">${label}</text>`;
  }),
  ...["100", "1,000", "10,000", "100,000"].map((label, index) => {
    const across = x(10 ** (COUNTS[0] + index));
    return `<path class="grid" d="M${across} ${TOP}V${BOTTOM}"/><text x="${across}" y="${BOTTOM + 16}" text-anchor="middle">${label}</text>`;
  }),
  `<path class="budget" d="M${LEFT} ${y(1000 / 60)}H${RIGHT}"/><text x="${LEFT + 5}" y="${y(1000 / 60)}" dy="-4">a frame at 60 Hz</text>`,
].join("");

export class Plot {
  readonly #element: Element;
  /** The mean at each size, since a search that keeps its list costs much now and then, and little between. */
  readonly #lines = new Map<BroadPhase, Map<number, { count: number; ms: number; steps: number }>>();

  constructor(element: Element) {
    this.#element = element;
  }

  clear(): void {
    this.#lines.clear();
  }

  add(search: BroadPhase, count: number, ms: number): void {
    const line = this.#lines.get(search) ?? new Map();
    const size = Math.round(POINTS_A_DECADE * Math.log10(count));
    const point = line.get(size) ?? { count, ms, steps: 0 };
    point.steps++;
    point.count += (count - point.count) / point.steps;
    point.ms += (ms - point.ms) / point.steps;
    this.#lines.set(search, line.set(size, point));
  }

  draw(current: BroadPhase): void {
    const lines = Array.from(this.#lines, ([search, line]) => {
      const points = [...line.values()].sort((a, b) => a.count - b.count).map(({ count, ms }) => [x(count), y(ms)]);
      const dots = points.map(([cx, cy]) => `<circle cx="${cx}" cy="${cy}" r="${search === current ? 3.5 : 2.5}"/>`);
      return `<g style="color:${SEARCHES[search].colour}"><polyline points="${points.join(" ")}"/>${dots.join("")}</g>`;
    });
    this.#element.innerHTML = GRID + lines.join("");
  }
}
