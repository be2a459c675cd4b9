// The page's side of the worker.

import type { Frame, Reply, Start, Tick } from "./messages.js";

/** A new choice waits so long for a step to end, and then gets a new worker. */
const PATIENCE_MS = 150;

export class Runner {
  readonly #onFrame: (frame: Frame, tick: Tick) => void;
  readonly #onError: (message: string) => void;
  #worker = this.#hire();
  #start?: Start;
  #checkpoint?: Uint8Array;
  /** The tick that the worker is at, and the world and the time of its sending. */
  #pending?: { tick: Tick; start?: Start; since: number };
  /** The world that the worker has been told of. */
  #sent?: Start;

  constructor(onFrame: (frame: Frame, tick: Tick) => void, onError: (message: string) => void) {
    this.#onFrame = onFrame;
    this.#onError = onError;
  }

  start(start: Start): void {
    this.#start = start;
    this.#checkpoint = undefined;
  }

  /** For how long the current step has run. */
  get waitedMs(): number {
    return this.#pending ? performance.now() - this.#pending.since : 0;
  }

  /** Asks for the next frame, unless one is under way and is still wanted. Tells whether it did. */
  tick(tick: Tick): boolean {
    const pending = this.#pending;
    if (!this.#start) return false;
    if (pending) {
      const isWanted = pending.start === this.#start && pending.tick.broadPhase === tick.broadPhase;
      if (isWanted || this.waitedMs < PATIENCE_MS) return false;
      this.#worker.terminate();
      [this.#worker, this.#sent] = [this.#hire(), undefined];
    }
    if (this.#sent !== this.#start) this.#worker.postMessage({ start: { ...this.#start, snapshot: this.#checkpoint } });
    this.#sent = this.#start;
    this.#pending = { tick, start: this.#start, since: performance.now() };
    this.#worker.postMessage({ tick }, tick.spare ? [tick.spare.buffer] : []);
    return true;
  }

  #hire(): Worker {
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => worker === this.#worker && this.#receive(data);
    worker.onerror = () => this.#onError("the worker could not start");
    return worker;
  }

  #receive(reply: Reply): void {
    const pending = this.#pending;
    const isCurrent = pending !== undefined && pending.start === this.#start;
    if ("checkpoint" in reply) {
      if (isCurrent) this.#checkpoint = reply.checkpoint;
      return;
    }
    this.#pending = undefined;
    if (!isCurrent) return;
    if ("frame" in reply) {
      this.#onFrame(reply.frame, pending.tick);
    } else {
      this.#start = undefined;
      this.#onError(reply.error);
    }
  }
}
