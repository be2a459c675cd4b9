// The worlds to choose from. Each grows with its count of balls, so that they stay as crowded.

import type { BodyFields, Columns, Options, World } from "marbles-physics";
import type { Point } from "./messages.js";

export const RADIUS = 0.5;
const SPACING = 2.1 * RADIUS;

export interface Layout {
  /** Half the size of the box about the origin that holds it. */
  half: Point;
  options: Options;
  /** That of its balls, and of those that are poured. */
  material: Columns<BodyFields>;
  addLevel(world: World): void;
  /** Whether a ball has room there, if the level is more than the box. */
  holds?(point: Point): boolean;
  /** The balls start on a lattice of this spacing, from the bottom up, in the part of the box that is chosen. */
  spacing?: number;
  startsAt?(point: Point): boolean;
  speed?: number;
  /** From 0 to 1. */
  hue(point: Point): number;
  /** Whether balls that reach the bottom fall in again at the top. */
  recycles?: boolean;
}

export interface Scene {
  name: string;
  dimensions: 2 | 3;
  caption: string;
  layout(count: number): Layout;
}

const ELASTIC = { restitution: 1, friction: 0 };
const SLIPPERY = { restitution: 0.1, friction: 0.05 };

function box(world: World, half: Point): void {
  const max = half.slice(0, world.dimensions);
  world.addShape({ container: [max.map((side) => -side), max] });
}

/** A box of these proportions, with so much room for each ball. */
function sized(count: number, room: number, [x, y, z]: Point): Point {
  const unit = (z > 0 ? Math.cbrt((count * room) / (x * y * z)) : Math.sqrt((count * room) / (x * y))) / 2;
  return [x * unit + RADIUS, y * unit + RADIUS, z > 0 ? z * unit + RADIUS : 0];
}

function gas(half: Point, spacing: number, hue: Layout["hue"]): Layout {
  const options = { gravity: half[2] > 0 ? [0, 0, 0] : [0, 0] };
  return { half, options, material: ELASTIC, addLevel: (world) => box(world, half), spacing, speed: 9, hue };
}

export const SCENES: Scene[] = [
  {
    name: "Pegs",
    dimensions: 2,
    caption: "Balls rain through pegs, and fall in again at the top.",
    layout(count) {
      const half = sized(count, 4.6, [14, 10, 0]);
      const pitch = Math.max(half[1] / 3.5, 5);
      const pegs: number[][] = [];
      for (let row = 0, y = 0.5 * half[1]; y > -0.8 * half[1]; row++, y -= 0.8 * pitch) {
        for (let x = (row % 2) * 0.5 * pitch; x < half[0] - 0.4 * pitch; x += pitch) {
          pegs.push(...[...new Set([x, 0 - x])].map((side) => [side, y]));
        }
      }
      const radius = 0.2 * pitch;
      return {
        half,
        options: { gravity: [0, -14] },
        material: { restitution: 0.3, friction: 0.05 },
        addLevel(world) {
          box(world, half);
          for (const [x, y] of pegs) world.addShape({ chain: [x, y, x, y + 0.01], radius });
        },
        holds: ([x, y]) => pegs.every((peg) => Math.hypot(x - peg[0], y - peg[1]) > radius + RADIUS),
        spacing: 1.9,
        speed: 2,
        hue: ([x]) => 0.5 + (0.5 * x) / half[0],
        recycles: true,
      };
    },
  },
  {
    name: "Dam",
    dimensions: 2,
    caption: "A wall of balls gives way, and a wheel keeps them stirred.",
    layout(count) {
      const half = sized(count, 3.0, [14, 10, 0]);
      const [hub, arm] = [[0.42 * half[0], -0.52 * half[1]], 0.4 * half[1]];
      return {
        half,
        options: { gravity: [0, -14] },
        material: SLIPPERY,
        addLevel(world) {
          box(world, half);
          for (const angle of [0, Math.PI / 2]) {
            const chain = [-arm, arm].map((x) => [hub[0] + x, hub[1]]);
            world.addShape({ chain, radius: 0.03 * arm, pivot: hub, angle, spin: 3.5 / Math.sqrt(arm) });
          }
        },
        startsAt: ([x]) => x < -0.1 * half[0],
        hue: ([x, y]) => 0.5 + 0.5 * (y / half[1]) + 0.15 * (x / half[0]) + 0.2,
      };
    },
  },
  {
    name: "Gas",
    dimensions: 2,
    caption: "Rings of an elastic gas blur into each other.",
    layout(count) {
      const half = sized(count, 2.1, [14, 10, 0]);
      return gas(half, 1.43, ([x, y]) => 0.5 - 0.5 * Math.cos((7 * Math.hypot(x, y)) / half[1]));
    },
  },
  {
    name: "Tower",
    dimensions: 2,
    caption: "A tall world, which a sweep must search along y.",
    layout(count) {
      const half = sized(count, 2.1, [1, 3.5, 0]);
      return gas(half, 1.43, ([, y]) => 0.5 + (0.5 * y) / half[1]);
    },
  },
  {
    name: "Tank",
    dimensions: 3,
    caption: "A block of spheres collapses, and a blade stirs them.",
    layout(count) {
      const half = sized(count, 4.2, [5, 3, 4]);
      const [arm, floor, top] = [0.75 * half[2], -half[1], -0.3 * half[1]];
      const [hub, blade] = [
        [0.25 * half[0], 0, 0],
        [
          [-arm, floor],
          [arm, floor],
          [arm, top],
          [-arm, top],
        ],
      ];
      return {
        half,
        options: { gravity: [0, -10, 0] },
        material: SLIPPERY,
        addLevel(world) {
          box(world, half);
          const mesh = blade.map(([z, y]) => [hub[0], y, z]);
          world.addShape({ mesh, triangles: [0, 1, 2, 0, 2, 3], pivot: hub, spin: [0, 2.2 / Math.sqrt(arm), 0] });
        },
        startsAt: ([x]) => x < -0.15 * half[0],
        hue: ([, y]) => 0.75 + (0.7 * y) / half[1],
      };
    },
  },
  {
    name: "Cloud",
    dimensions: 3,
    caption: "A ball of elastic spheres bursts, and fills its box.",
    layout(count) {
      const half = sized(count, 14, [1, 1, 1]);
      const hue = ([x, y]: Point): number => 0.5 + (0.5 * (y + 0.5 * x)) / (0.7 * half[1]);
      return { ...gas(half, 1.4, hue), speed: 5, startsAt: (point) => Math.hypot(...point) < 0.74 * half[0] };
    },
  },
];

export function hasRoom({ half, holds }: Layout, point: Point): boolean {
  const isInBox = point.every((value, axis) => half[axis] === 0 || Math.abs(value) <= half[axis] - RADIUS);
  return isInBox && (holds?.(point) ?? true);
}

const shake = (size: number): number => size * (2 * Math.random() - 1);

export function addBalls(world: World, layout: Layout, points: Point[], hue: Layout["hue"], fall = 0): void {
  const flat = (vectors: number[][]): number[] => vectors.flatMap((vector) => vector.slice(0, world.dimensions));
  world.addMany({
    ...layout.material,
    position: flat(points),
    velocity: flat(points.map(() => [0, -fall, 0].map((part) => part + shake(layout.speed ?? 0.3)))),
    radius: points.map(() => RADIUS * (1 - 0.2 * Math.random())),
    user: points.map((point) => Math.round(1000 * Math.min(Math.max(hue(point), 0), 1))),
  });
}

export function build(world: World, layout: Layout, count: number): void {
  world.configure({ sleep: false, ...layout.options });
  layout.addLevel(world);
  const spacing = layout.spacing ?? SPACING;
  const [xs, ys, zs] = layout.half.map((half) =>
    Array.from({ length: Math.max(1, Math.floor((2 * half) / spacing)) }, (_, index) =>
      half === 0 ? 0 : (index + 0.5) * spacing - half,
    ),
  );
  const lattice = ys.flatMap((y) => xs.flatMap((x) => zs.map((z): Point => [x, y, z])));
  const free = lattice.filter((point) => (layout.startsAt?.(point) ?? true) && hasRoom(layout, point));
  addBalls(world, layout, free.slice(0, count), layout.hue);
}
