// What queries and events give and take, to and from their numbers.

import type { ContactEvent, Filter, Target } from "./types.js";
import { BITS, checkKeys, TRUTH, type Wire } from "./wire.js";

const FILTER_KEYS = ["mask", "sensors", "ignoreStart", "ignore"];

export function putFilter(wire: Wire, filter: Filter): Wire {
  checkKeys("a filter", filter, FILTER_KEYS);
  const { mask = -1, sensors = false, ignoreStart = false, ignore = [] } = filter;
  wire.put("mask", mask, BITS).put("sensors", sensors, TRUTH).put("ignoreStart", ignoreStart, TRUTH);
  for (const item of [ignore].flat()) {
    const { isShape, id } = typeof item === "object" && item ? item : { isShape: false, id: item };
    wire.put("isShape", isShape, TRUTH).put("ignore", id);
  }
  return wire;
}

export const takeTarget = (wire: Wire): Target => ({ isShape: wire.take() === 1, id: wire.take() });

export function takeEach<T>(wire: Wire, take: (wire: Wire) => T): T[] {
  const all: T[] = [];
  while (wire.remaining > 0) all.push(take(wire));
  return all;
}

/** Hands out a step's events through one object. It has a copy of them, so that a visitor may call the world. */
export class EventReader {
  #numbers = new Float64Array(0);
  readonly #event: ContactEvent;

  constructor(dimensions: number) {
    const [point, normal] = [0, 0].map(() => new Array<number>(dimensions).fill(0));
    const other = { isShape: false, id: 0 };
    const numbers = { body: 0, impulse: 0, speed: 0, time: 0, bodyUser: 0, otherUser: 0 };
    this.#event = { begins: false, sensor: false, other, point, normal, ...numbers };
  }

  visit(wire: Wire, visitor: (event: ContactEvent) => void): void {
    if (wire.remaining > this.#numbers.length) this.#numbers = new Float64Array(2 * wire.remaining);
    const end = wire.takeInto(this.#numbers);
    const numbers = this.#numbers;
    const event = this.#event;
    for (let at = 0; at < end; ) {
      event.begins = numbers[at++] === 1;
      event.body = numbers[at++];
      event.other.isShape = numbers[at++] === 1;
      event.other.id = numbers[at++];
      for (let axis = 0; axis < wire.dimensions; axis++) event.point[axis] = numbers[at++];
      for (let axis = 0; axis < wire.dimensions; axis++) event.normal[axis] = numbers[at++];
      event.impulse = numbers[at++];
      event.speed = numbers[at++];
      event.time = numbers[at++];
      event.sensor = numbers[at++] === 1;
      event.bodyUser = numbers[at++];
      event.otherUser = numbers[at++];
      visitor(event);
    }
  }
}
