// What a visitor's tools do to a world.

import { World } from "marbles-physics";
import type { Point, Touch } from "./messages.js";
import { addBalls, hasRoom, type Layout, RADIUS } from "./scenes.js";

const MOST_BALLS = 150_000;
/** Held balls close so many times their distance from the hand in a second. */
const EAGERNESS = 9;

const along = (from: Point, direction: Point, distance: number): Point =>
  from.map((value, axis) => value + distance * direction[axis]) as Point;

export class Hand {
  readonly #world: World;
  readonly #layout: Layout;
  readonly #reach: number;
  /** The balls, their places about the hand, and how far it is behind the middle of the world. */
  #held?: { ids: number[]; offsets: number[]; depth: number };

  constructor(world: World, layout: Layout) {
    this.#world = world;
    this.#layout = layout;
    this.#reach = Math.max(3 * RADIUS, (world.dimensions === 2 ? 0.1 : 0.25) * Math.max(...layout.half));
  }

  apply(touch: Touch | undefined): void {
    if (touch?.tool === "drag") this.#drag(touch);
    else this.#held = undefined;
    if (touch?.tool === "pour") this.#pour(touch.point);
  }

  #flat(point: Point): number[] {
    return point.slice(0, this.#world.dimensions);
  }

  #drag({ point, direction }: Touch): void {
    if (!this.#held?.ids.length) this.#grab(point, direction);
    if (!this.#held) return;
    const { ids, offsets, depth } = this.#held;
    const hand = this.#flat(along(point, direction, depth));
    const limit = 8 * this.#reach;
    const velocity = this.#placesAbout(hand, ids).map((place, index) =>
      Math.min(Math.max(EAGERNESS * (offsets[index] - place), -limit), limit),
    );
    this.#world.set(ids, { velocity });
  }

  #grab(point: Point, direction: Point): void {
    const span = 2 * Math.hypot(...this.#layout.half);
    let depth = 0;
    if (this.#world.dimensions === 3) {
      const [origin, motion] = [along(point, direction, -span / 2), along([0, 0, 0], direction, span)];
      const ignore = this.#world.shapes().map((id) => ({ isShape: true, id }));
      depth = span * ((this.#world.castBall(origin, RADIUS, motion, { ignore })?.time ?? 0.5) - 0.5);
    }
    const hand = this.#flat(along(point, direction, depth));
    const ids = this.#world.overlapBall(hand, this.#reach).flatMap(({ isShape, id }) => (isShape ? [] : [id]));
    this.#held = { ids, offsets: this.#placesAbout(hand, ids), depth };
  }

  #placesAbout(hand: number[], ids: number[]): number[] {
    const positions = this.#world.positions();
    return ids.flatMap((id) => hand.map((value, axis) => positions[World.row(id) * hand.length + axis] - value));
  }

  /** Fills the free places of a small lattice about the pointer. */
  #pour(point: Point): void {
    if (this.#world.size >= MOST_BALLS) return;
    const { half } = this.#layout;
    const inside = point.map((value, axis) => Math.min(Math.max(value, -0.9 * half[axis]), 0.9 * half[axis]));
    const sites = Math.ceil(this.#reach / (this.#world.dimensions === 2 ? 2 : 3));
    const steps = Array.from({ length: 2 * sites + 1 }, (_, index) => 2.1 * RADIUS * (index - sites));
    const depths = this.#world.dimensions === 2 ? [0] : steps;
    const free = steps
      .flatMap((x) => depths.map((z): Point => [inside[0] + x, inside[1], inside[2] + z]))
      .filter((site) => hasRoom(this.#layout, site) && this.#world.overlapBall(this.#flat(site), RADIUS).length === 0);
    const hue = 0.5 + 0.5 * Math.sin(Date.now() / 900);
    addBalls(this.#world, this.#layout, free, () => hue, 2 * this.#reach + 6);
  }
}
