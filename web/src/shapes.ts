// Outlines, to and from their numbers.

import type { Outline } from "./types.js";
import { describe, type Wire } from "./wire.js";

const KINDS = ["floor", "container", "chain", "polygon", "plane", "mesh"] as const;
export const OUTLINE_KEYS: readonly string[] = [...KINDS, "triangles"];

export function putOutline(wire: Wire, outline: Outline): Wire {
  const given = (outline ?? {}) as Record<string, unknown>;
  const [kind, second] = KINDS.filter((name) => given[name] !== undefined);
  if (!kind || second) throw new TypeError(`a shape must have just one of ${KINDS.join(", ")}`);
  if (kind === "floor" && typeof given.floor !== "number") {
    throw new TypeError(`floor is ${describe(given.floor)}, but must be a number`);
  }
  const points = kind === "floor" ? [0, given.floor, 0].slice(0, wire.dimensions) : given[kind];
  const count = wire.put("kind", KINDS.indexOf(kind)).putCounted(kind, points, wire.vector);
  if ((kind === "container" || kind === "plane") && count !== 2) {
    throw new RangeError(`${kind} has ${count} vectors, but must have 2`);
  }
  if (kind === "mesh") wire.putList("triangles", given.triangles, { width: 3 });
  return wire;
}

export function takeOutline(wire: Wire): Outline {
  const kind = KINDS[wire.take()];
  const points = Array.from({ length: wire.take() }, () => wire.takeVector());
  if (kind === "mesh") return { mesh: points, triangles: wire.takeAll(Uint32Array) };
  return (kind === "floor" ? { floor: points[0][1] } : { [kind]: points }) as Outline;
}
