// Calls into the module. Arguments and results cross as lists of numbers, and no view of its memory leaves this file.

import * as native from "./generated/marbles.js";
import { memory } from "./module.js";

export { Call } from "./generated/marbles.js";

/** How a value crosses: as so many numbers, or as its place among some choices. */
export interface Form {
  width: number;
  choices?: (string | boolean)[];
  /** JavaScript's bitwise operators give signed numbers. */
  isBits?: boolean;
}

export const NUMBER: Form = { width: 1 };
export const BITS: Form = { width: 1, isBits: true };
export const TRUTH: Form = { width: 1, choices: [false, true] };

export const camelCase = (words: string): string =>
  words.replace(/(?<=[a-z])_([a-z])/g, (_, letter: string) => letter.toUpperCase());

export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "object" && value !== null) return `an object of the class ${value.constructor?.name}`;
  return typeof value === "bigint" ? `${value}n` : String(value);
}

/** Refuses a key that is not known, since a misspelt one would do nothing. */
export function checkKeys(owner: string, given: unknown, known: readonly string[]): void {
  if (typeof given !== "object" || given === null) {
    throw new TypeError(`${owner} must be an object, and not ${describe(given)}`);
  }
  for (const key in given) {
    if (!known.includes(key)) throw new TypeError(`${owner} has no \`${key}\`; it has ${known.join(", ")}`);
  }
}

/** Owns a world or a finder in the module. */
export class Wire {
  #native: native.Native | undefined;
  #heap = new Float64Array(0);
  #arguments = new Float64Array(64);
  #length = 0;
  /** The results that have not been taken yet. */
  #next = 0;
  #end = 0;
  readonly dimensions: 2 | 3;
  readonly vector: Form;

  constructor(kind: "world" | "finder", dimensions: unknown) {
    memory();
    if (dimensions !== 2 && dimensions !== 3) {
      throw new RangeError(`dimensions is ${describe(dimensions)}, but must be 2 or 3`);
    }
    this.#native = native.Native[kind](dimensions);
    this.dimensions = dimensions;
    this.vector = { width: dimensions };
  }

  get native(): native.Native {
    if (!this.#native) throw new Error("this has been freed");
    return this.#native;
  }

  free(): void {
    this.#native?.free();
    this.#native = undefined;
  }

  /** Begins the arguments of a call. */
  start(): this {
    this.#length = 0;
    return this;
  }

  /** Adds one value, or one for each of `count` things. */
  put(name: string, value: unknown, form: Form = NUMBER, count = 1): this {
    const given = this.#flatten(name, value, form);
    if (given !== form.width && given !== form.width * count) {
      const each = count === 1 ? "" : `, or ${form.width * count} for a value each`;
      throw new RangeError(`${name} has ${given} numbers, but must have ${form.width}${each}`);
    }
    return this;
  }

  /** Adds any number of values, and gives that. */
  putList(name: string, values: unknown, form: Form = NUMBER): number {
    const given = this.#flatten(name, values, form);
    if (given % form.width !== 0) {
      throw new RangeError(`${name} has ${given} numbers, but must have ${form.width} for each item`);
    }
    return given / form.width;
  }

  /** Adds a list after its count. */
  putCounted(name: string, values: unknown, form: Form): number {
    const place = this.put(name, 0).#length - 1;
    const count = this.putList(name, values, form);
    this.#arguments[place] = count;
    return count;
  }

  /** Gives the count of numbers that it added. */
  #flatten(name: string, value: unknown, form: Form): number {
    const start = this.#length;
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) {
        const given = this.#flatten(name, value[index], form);
        if (typeof value[index] === "object" && given !== form.width) {
          throw new RangeError(`${name}[${index}] has ${given} numbers, but must have ${form.width}`);
        }
      }
    } else if (form.choices) {
      const place = form.choices.indexOf(value as string);
      if (place < 0) throw new TypeError(`${name} is ${describe(value)}, but must be ${form.choices.join(" or ")}`);
      this.#grow(1)[start] = place;
    } else if (typeof value === "number") {
      this.#grow(1)[start] = value;
    } else if (ArrayBuffer.isView(value) && typeof (value as Float64Array)[0] !== "bigint" && "length" in value) {
      this.#grow((value as Float64Array).length).set(value as Float64Array, start);
    } else {
      throw new TypeError(`${name} has ${describe(value)}, but must be ${form.width > 1 ? "an array" : "a number"}`);
    }
    for (let index = start; form.isBits && index < this.#length; index++) {
      if ((this.#arguments[index] | 0) === this.#arguments[index]) this.#arguments[index] >>>= 0;
    }
    return this.#length - start;
  }

  #grow(more: number): Float64Array {
    this.#length += more;
    if (this.#length > this.#arguments.length) {
      const larger = new Float64Array(2 * this.#length);
      larger.set(this.#arguments);
      this.#arguments = larger;
    }
    return this.#arguments;
  }

  /** The memory's growth empties every earlier view. */
  #view(): Float64Array {
    if (this.#heap.length === 0) this.#heap = new Float64Array(memory().buffer);
    return this.#heap;
  }

  call(call: native.Call): this {
    const length = this.#length;
    const start = native.arguments_for(length) >>> 3;
    if (start === 0) throw new RangeError(`${length} numbers do not fit in the engine's memory`);
    const heap = this.#view();
    const given = this.#arguments;
    for (let index = 0; index < length; index++) heap[start + index] = given[index];
    const count = this.#enter(call);
    if (count < 0) throw new Error(camelCase(native.error()));
    this.#view();
    this.#next = native.results() >>> 3;
    this.#end = this.#next + count;
    return this;
  }

  #enter(call: native.Call): number {
    try {
      return this.native.call(call);
    } catch (cause) {
      if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
      const size = (memory().buffer.byteLength / 2 ** 30).toFixed(1);
      throw new Error(`the engine has stopped for good, with ${size} of its 4 GB of memory in use`, { cause });
    }
  }

  get remaining(): number {
    return this.#end - this.#next;
  }

  take(): number {
    return this.#heap[this.#next++];
  }

  takeVector(width: number = this.dimensions): number[] {
    return Array.from({ length: width }, () => this.take());
  }

  takeValue(form: Form): unknown {
    if (form.width > 1) return this.takeVector(form.width);
    return form.choices ? form.choices[this.take()] : this.take();
  }

  /** The remaining results: in `into` if that is as long, and otherwise in a new array. */
  takeAll<T extends Float32Array | Float64Array | Uint32Array>(Type: new (length: number) => T, into?: T): T {
    const all = into instanceof Type && into.length === this.remaining ? into : new Type(this.remaining);
    this.takeInto(all);
    return all;
  }

  /** Gives the count of the remaining results, and writes as many as fit. */
  takeInto(into: Float32Array | Float64Array | Uint32Array): number {
    const heap = this.#heap;
    const start = this.#next;
    const count = Math.min(this.remaining, into.length);
    for (let index = 0; index < count; index++) into[index] = heap[start + index];
    return this.remaining;
  }
}

export const broadPhases = (): Form => ({ width: 1, choices: native.strategies() });
