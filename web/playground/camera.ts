// Between the world and the screen. A flat world is seen from the front, where perspective changes nothing.

import type { Point } from "./messages.js";

const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export class Camera {
  #half: Point = [1, 1, 0];
  #yaw = 0;
  #pitch = 0;
  /** In CSS pixels. */
  size: [number, number] = [1, 1];
  /** Right, up, and toward the eye. */
  basis: Point[] = [];
  /** From the middle of the world to the eye. */
  distance = 1;
  /** The pixels in a length, at the middle of the world. */
  scale = 1;

  frame(half: Point): void {
    if (half[2] === 0 || this.#half[2] === 0) [this.#yaw, this.#pitch] = half[2] === 0 ? [0, 0] : [0.55, 0.42];
    this.#half = half;
    this.turn(0, 0);
  }

  resize(width: number, height: number): void {
    this.size = [width, height];
    this.turn(0, 0);
  }

  turn(yaw: number, pitch: number): void {
    if (this.#half[2] > 0) {
      this.#yaw += yaw;
      this.#pitch = Math.min(Math.max(this.#pitch + pitch, -0.2), 1.4);
    }
    const [sinYaw, cosYaw, sin, cos] = [this.#yaw, this.#pitch].flatMap((angle) => [Math.sin(angle), Math.cos(angle)]);
    this.basis = [
      [cosYaw, 0, -sinYaw],
      [-sin * sinYaw, cos, -sin * cosYaw],
      [cos * sinYaw, sin, cos * cosYaw],
    ];
    this.distance = 4 * Math.hypot(...this.#half);
    const corners = Array.from({ length: 8 }, (_, bits) =>
      this.#view(this.#half.map((half, axis) => ((bits >> axis) & 1 ? half : -half)) as Point),
    );
    const fit = (axis: number): number => this.size[axis] / Math.max(...corners.map((seen) => Math.abs(seen[axis])));
    this.scale = 0.485 * Math.min(fit(0), fit(1));
  }

  /** Across, up, and how much nearness magnifies. */
  #view(point: Point): Point {
    const nearness = 1 / (1 - dot(this.basis[2], point) / this.distance);
    return [dot(this.basis[0], point) * nearness, dot(this.basis[1], point) * nearness, nearness];
  }

  /** The pixel, and the pixels in a length there. */
  project(point: Point): Point {
    const [x, y, nearness] = this.#view(point);
    return [this.size[0] / 2 + x * this.scale, this.size[1] / 2 - y * this.scale, nearness * this.scale];
  }

  ray(x: number, y: number): { point: Point; direction: Point } {
    const [right, up, back] = this.basis;
    const [across, above] = [(x - this.size[0] / 2) / this.scale, (this.size[1] / 2 - y) / this.scale];
    const point = right.map((part, axis) => across * part + above * up[axis]) as Point;
    const away = point.map((part, axis) => part - this.distance * back[axis]);
    return { point, direction: away.map((part) => part / Math.hypot(...away)) as Point };
  }
}
