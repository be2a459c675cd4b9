// The picture of the world: the balls, and over them the level, the search and the keyboard's cursor.

import type { Tile } from "marbles-physics";
import { ballPainter, type DrawBalls } from "./balls.js";
import { Camera } from "./camera.js";
import type { Frame, Point } from "./messages.js";
import { boxEdges } from "./outlines.js";

/** By the axis of a sweep. */
const AXIS_COLOURS = ["#ffe066", "#ffffff", "#ff9ecb"];

export class Stage {
  readonly camera = new Camera();
  readonly #canvases: HTMLCanvasElement[];
  readonly #drawBalls: DrawBalls;
  readonly #context: CanvasRenderingContext2D;
  #half: Point = [1, 1, 0];

  constructor(element: HTMLElement, onResize: () => void) {
    this.#canvases = Array.from(element.querySelectorAll("canvas"));
    this.#drawBalls = ballPainter(this.#canvases[0]);
    this.#context = this.#canvases[1].getContext("2d") as CanvasRenderingContext2D;
    new ResizeObserver(([{ contentRect }]) => {
      this.camera.resize(contentRect.width, contentRect.height);
      for (const canvas of this.#canvases) {
        [canvas.width, canvas.height] = this.camera.size.map((side) => side * Math.min(devicePixelRatio, 2));
      }
      onResize();
    }).observe(element);
  }

  show(half: Point): void {
    this.#half = half;
    this.camera.frame(half);
  }

  draw({ balls, lines, tiles }: Frame, showsSearch: boolean, cursor?: number[]): void {
    const context = this.#context;
    this.#drawBalls(balls, this.camera, this.#half[2] > 0);
    context.reset();
    context.scale(context.canvas.width / this.camera.size[0], context.canvas.height / this.camera.size[1]);
    context.lineJoin = "round";
    this.#stroke(lines, "#8f9cc4", 1.5);
    if (showsSearch) for (const tile of tiles) this.#drawTile(tile, tiles.length === 1);
    if (cursor) {
      context.beginPath();
      context.arc(cursor[0], cursor[1], 14, 0, 2 * Math.PI);
      Object.assign(context, { strokeStyle: "#fff", lineWidth: 2.5, globalAlpha: 1 });
      context.stroke();
    }
  }

  /** Its border, and an arrow along the axis of its sweep. In 3D, a tile's border is drawn on the far walls alone. */
  #drawTile({ min, max, axis }: Tile, isAlone: boolean): void {
    const half = this.#half;
    const [low, high] = [min, max].map((corner) =>
      corner.map((value, side) => Math.min(Math.max(value, -half[side]), half[side])),
    );
    const eye = this.camera.basis[2];
    const isFar = ([from, to]: Point[]): boolean =>
      half.some((size, side) => from[side] === to[side] && from[side] === -Math.sign(eye[side]) * size);
    this.#context.globalAlpha = 0.3;
    if (!isAlone) this.#stroke(boxEdges(low, high).filter(isFar), AXIS_COLOURS[axis], 1);
    const pixel = 1 / this.camera.scale;
    const [length, head] = isAlone ? [0.8 * (high[axis] - low[axis]), 14 * pixel] : [12 * pixel, 3 * pixel];
    const tip = half.map((_, side) => (low[side] + high[side]) / 2 || 0);
    tip[axis] = isAlone ? tip[axis] + length / 2 : high[axis] - 4 * pixel;
    const at = (back: number, aside = 0): Point =>
      tip.map((value, side) => value + (side === axis ? -back : side === (axis ? 0 : 1) ? aside : 0)) as Point;
    const arrow = [
      [at(length), at(0)],
      [at(head, head), at(0), at(head, -head)],
    ];
    this.#context.globalAlpha = 0.9;
    this.#stroke(arrow, "#0a0d18", isAlone ? 7 : 3);
    this.#stroke(arrow, AXIS_COLOURS[axis], isAlone ? 3 : 1.2);
  }

  #stroke(lines: Point[][], strokeStyle: string, lineWidth: number): void {
    const context = Object.assign(this.#context, { strokeStyle, lineWidth });
    context.beginPath();
    for (const line of lines) {
      for (const [index, point] of line.entries()) {
        const [x, y] = this.camera.project(point);
        context[index === 0 ? "moveTo" : "lineTo"](x, y);
      }
    }
    context.stroke();
  }
}
