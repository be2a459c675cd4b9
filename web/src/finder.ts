import type { BroadPhase, Vector, Vectors } from "./types.js";
import { broadPhases, Call, checkKeys, NUMBER, Wire } from "./wire.js";

export interface PairOptions {
  /** Pairs the points that are at most this far apart. */
  cutoff?: number;
  /** In its place: pairs the circles or spheres that touch. One radius for all, or one for each. */
  radius?: number | ArrayLike<number>;
  /** With radii, a gap up to this counts as touching. */
  tolerance?: number;
  /** The lengths of a periodic box. A side of length 0 is open. */
  box?: Vector;
}

const KEYS = ["cutoff", "radius", "tolerance", "box"];
const OPEN = [0, 0, 0];

/** Finds the exact pairs among points, circles or spheres. Keep one from frame to frame, as it reuses its work. */
export class PairFinder {
  readonly #wire: Wire;
  readonly #open: number[];
  #pairs = new Uint32Array(0);

  /** By default it is for 2D, and takes the search that suits its input. */
  constructor(options: { dimensions?: 2 | 3; broadPhase?: BroadPhase } = {}) {
    checkKeys("a pair finder", options, ["dimensions", "broadPhase"]);
    this.#wire = new Wire("finder", options.dimensions ?? 2);
    this.#open = OPEN.slice(0, this.#wire.dimensions);
    if (options.broadPhase !== undefined) {
      this.#wire.start().put("broadPhase", options.broadPhase, broadPhases()).call(Call.SetStrategy);
    }
  }

  /** Gives the count of pairs, which are then in {@link pairs}. */
  find(points: Vectors, options: PairOptions): number {
    checkKeys("a search", options, KEYS);
    const { cutoff, radius, tolerance, box = this.#open } = options;
    if ((cutoff === undefined) === (radius === undefined) || (cutoff !== undefined && tolerance !== undefined)) {
      throw new TypeError("a search takes either a cutoff, or a radius with any tolerance");
    }
    const wire = this.#wire.start();
    wire.put("cutoff", cutoff ?? 0).put("tolerance", tolerance ?? 0);
    const count = wire.put("box", box, wire.vector).putCounted("points", points, wire.vector);
    wire.put("radius", radius ?? 0, NUMBER, count).call(Call.FindPairs);
    if (wire.remaining > this.#pairs.length) this.#pairs = new Uint32Array(wire.remaining + (wire.remaining >> 2));
    return wire.takeInto(this.#pairs) / 2;
  }

  /** The rows of pair `k` are at `2 * k` and `2 * k + 1`. It has spare room, and the next search may overwrite it. */
  get pairs(): Uint32Array {
    return this.#pairs;
  }

  /** Frees its memory now. The garbage collector does so too, but late. */
  free(): void {
    this.#wire.free();
  }
}
