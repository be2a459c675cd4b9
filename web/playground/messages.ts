// What the page and the worker tell each other.

import type { BroadPhase, StepReport, Tile } from "marbles-physics";

export type Point = [number, number, number];
export type Tool = "drag" | "pour" | "turn";

/** A pressed tool, on the line from the eye through the pointer. */
export interface Touch {
  tool: Tool;
  /** Where that line passes the middle of the world. */
  point: Point;
  direction: Point;
}

export interface Start {
  module: WebAssembly.Module;
  scene: string;
  count: number;
  /** To go on from, in place of a new world. */
  snapshot?: Uint8Array;
}

export interface Tick {
  broadPhase: BroadPhase;
  paused: boolean;
  touch?: Touch;
  /** A frame's `balls`, handed back for reuse. */
  spare?: Float32Array;
}

/** A ball is x, y, z, a radius, a hue and a glow. */
export const BALL_SIZE = 6;

export interface Frame {
  balls: Float32Array;
  count: number;
  /** The level, as lines through points. */
  lines: Point[][];
  tiles: Tile[];
  /** Absent while paused. */
  step?: StepReport & { ms: number };
}

export type Request = { start: Start } | { tick: Tick };
export type Reply = { frame: Frame } | { checkpoint: Uint8Array } | { error: string };
