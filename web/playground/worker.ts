// Steps a world away from the page, which stays free however long a step takes.

import { type BroadPhase, init, World } from "marbles-physics";
import { Hand } from "./hand.js";
import { BALL_SIZE, type Frame, type Reply, type Request, type Start, type Tick } from "./messages.js";
import { linesOf } from "./outlines.js";
import { build, type Layout, RADIUS, SCENES } from "./scenes.js";

/** After a longer step, the page may replace this worker in the middle of the next, and needs a checkpoint. */
const SLOW_MS = 60;

const reply = (message: Reply, transfer: Transferable[] = []): void => postMessage(message, { transfer });

class Simulation {
  readonly #world: World;
  readonly #layout: Layout;
  readonly #hand: Hand;
  #broadPhase?: BroadPhase;
  #positions?: Float32Array;
  #velocities?: Float32Array;
  #radii: Float32Array = new Float32Array();
  #hues: Float64Array = new Float64Array();

  constructor({ scene, count, snapshot }: Start) {
    const { dimensions, layout } = SCENES.find(({ name }) => name === scene) ?? SCENES[0];
    this.#layout = layout(count);
    this.#world = new World({ dimensions, timing: true });
    if (snapshot) this.#world.restore(snapshot);
    else build(this.#world, this.#layout, count);
    this.#hand = new Hand(this.#world, this.#layout);
  }

  free(): void {
    this.#world.free();
  }

  tick({ broadPhase, paused, touch, spare }: Tick): Frame {
    const world = this.#world;
    if (broadPhase !== this.#broadPhase) {
      this.#broadPhase = broadPhase;
      world.configure({ broadPhase });
      reply({ checkpoint: world.snapshot() });
    }
    let step: Frame["step"];
    if (!paused) {
      this.#hand.apply(touch);
      if (this.#layout.recycles) this.#recycle();
      const start = performance.now();
      const report = world.step(1 / 60);
      step = { ms: performance.now() - start, ...report };
      if (step.ms > SLOW_MS) reply({ checkpoint: world.snapshot() });
    }
    const lines = world.shapes().flatMap((id) => linesOf(world.shape(id)));
    return { balls: this.#pack(spare), count: world.size, lines, tiles: world.tiles(), step };
  }

  #recycle(): void {
    const [positions, top] = [this.#world.positions(this.#positions), this.#layout.half[1] - 2 * RADIUS];
    const fallen = this.#world.bodies().filter((id) => positions[2 * World.row(id) + 1] < -top);
    // Each goes back to the place of its hue, which keeps the rain even.
    const across = (id: number): number => (this.#hues[World.row(id)] / 500 - 1) * 0.97 + 0.02 * (Math.random() - 0.5);
    const position = Array.from(fallen, (id) => [across(id) * (this.#layout.half[0] - RADIUS) || 0, top]);
    this.#world.set(fallen, { position, velocity: [0, -12] });
  }

  #pack(spare?: Float32Array): Float32Array {
    const world = this.#world;
    const [count, axes] = [world.size, world.dimensions];
    if (this.#radii.length !== count) [this.#radii, this.#hues] = [world.radii(), world.column("user")];
    const [positions, velocities] = [world.positions(this.#positions), world.velocities(this.#velocities)];
    [this.#positions, this.#velocities] = [positions, velocities];
    const balls = spare?.length === count * BALL_SIZE ? spare : new Float32Array(count * BALL_SIZE);
    const brightest = 8 * Math.sqrt(Math.max(...this.#layout.half));
    for (let row = 0; row < count; row++) {
      let squared = 0;
      for (let axis = 0; axis < 3; axis++) {
        balls[row * BALL_SIZE + axis] = axis < axes ? positions[row * axes + axis] : 0;
        squared += axis < axes ? velocities[row * axes + axis] ** 2 : 0;
      }
      balls[row * BALL_SIZE + 3] = this.#radii[row];
      balls[row * BALL_SIZE + 4] = this.#hues[row] / 1000;
      balls[row * BALL_SIZE + 5] = Math.min(Math.sqrt(squared) / brightest, 1);
    }
    return balls;
  }
}

let simulation: Simulation | undefined;

async function serve(request: Request): Promise<void> {
  if ("start" in request) {
    await init(request.start.module);
    simulation?.free();
    simulation = new Simulation(request.start);
  } else if (simulation) {
    const frame = simulation.tick(request.tick);
    reply({ frame }, [frame.balls.buffer]);
  }
}

let queue = Promise.resolve();
addEventListener("message", ({ data }: MessageEvent<Request>) => {
  queue = queue.then(() => serve(data)).catch((error: Error) => reply({ error: error.message }));
});
