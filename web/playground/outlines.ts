// The level, as lines to draw.

import type { Outline, Shape, Vector } from "marbles-physics";
import type { Point } from "./messages.js";

const lift = (vector: Vector): Point => [vector[0], vector[1], vector[2] ?? 0];

export function boxEdges(min: Vector, max: Vector): Point[][] {
  const corner = (bits: number): Point => lift(Array.from(min, (low, axis) => ((bits >> axis) & 1 ? max[axis] : low)));
  const axes = Array.from(min, (_, axis) => 1 << axis);
  const corners = Array.from({ length: 1 << min.length }, (_, bits) => bits);
  return corners.flatMap((bits) =>
    axes.filter((axis) => !(bits & axis)).map((axis) => [bits, bits | axis].map(corner)),
  );
}

/** The border of a segment with a radius. */
function capsule([from, to]: Point[], radius: number): Point[] {
  const across = Math.atan2(to[1] - from[1], to[0] - from[0]) + Math.PI / 2;
  const cap = ([x, y]: Point, start: number): Point[] =>
    Array.from({ length: 13 }, (_, index) => {
      const angle = start + (index * Math.PI) / 12;
      return [x + radius * Math.cos(angle), y + radius * Math.sin(angle), 0];
    });
  const border = [...cap(from, across), ...cap(to, across + Math.PI)];
  return [...border, border[0]];
}

/** The scenes' shapes turn about z in 2D, and about y in 3D. */
function turned(point: Point, { pivot, angle }: Shape): Point {
  const [other, turn] = typeof angle === "number" ? [1, angle] : [2, -2 * Math.atan2(angle[1], angle[3])];
  const [u, v] = [point[0] - pivot[0], point[other] - pivot[other]];
  const x = pivot[0] + u * Math.cos(turn) - v * Math.sin(turn);
  return point.with(0, x).with(other, pivot[other] + u * Math.sin(turn) + v * Math.cos(turn)) as Point;
}

export function linesOf(shape: Outline & Shape): Point[][] {
  if ("container" in shape) return boxEdges(...shape.container);
  const points = (("chain" in shape ? shape.chain : "mesh" in shape ? shape.mesh : []) as Vector[]).map(lift);
  const line = "chain" in shape ? capsule(points, shape.radius) : [...points, points[0]];
  return [line.map((point) => turned(point, shape))];
}
