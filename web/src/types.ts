/** `[x, y]` or `[x, y, z]`, as an array or a typed array. */
export type Vector = ArrayLike<number>;
/** Several vectors: nested, or end to end. */
export type Vectors = ArrayLike<number> | ArrayLike<Vector>;
/** It stays valid until its body, shape or link is removed, and is never given to another of its kind. */
export type Id = number;
export type Rule = "min" | "average" | "multiply" | "max";
export type BroadPhase =
  "brute" | "brute-simd" | "sweep-scalar" | "sweep" | "sweep-incremental" | "grid" | "bvh" | "tiled-sweep";

/** What bodies and shapes share. */
export interface Surface {
  /** From 0 to 1. 0 for a body by default, and 1 for a shape. */
  restitution: number;
  /** Coulomb's coefficient. 0.5 for a body by default, and 1 for a shape. */
  friction: number;
  /** How two restitutions combine. `min` by default. */
  restitutionRule: Rule;
  frictionRule: Rule;
  rollingResistance: number;
  /** The layers that it is on, a bit each. */
  layers: number;
  /** The layers that it meets. Two things meet when each is on a layer in the other's mask. */
  mask: number;
  /** The layers whose contacts with it are reported as events. */
  eventMask: number;
  /** A sensor reports what it overlaps as events, but neither pushes nor is pushed. */
  sensor: boolean;
  /** Any whole number of yours, below 2⁵³. */
  user: number;
  velocity: number[];
  /** Radians in 2D, and a unit quaternion `[x, y, z, w]` in 3D. */
  angle: number | number[];
  /** Radians a second: a number in 2D, and a vector along the axis in 3D. */
  spin: number | number[];
}

export interface Body extends Surface {
  position: number[];
  radius: number;
  /** By default, that of a density of 1. */
  mass: number;
  /** A one-way body is pushed by others, but does not push them. */
  kind: "dynamic" | "static" | "kinematic" | "one-way";
  linearDamping: number;
  angularDamping: number;
  gravityScale: number;
  /** A force that acts in every step. */
  steadyForce: number[];
  maxSpeed: number;
  fixedRotation: boolean;
  /** Bodies of one group other than 0 never meet. */
  group: number;
}

export type Outline =
  | { floor: number }
  | { container: [min: Vector, max: Vector] }
  /** In 2D: segments from point to point, which a polygon closes. */
  | { chain: Vectors }
  | { polygon: Vectors }
  /** In 3D. */
  | { plane: [point: Vector, normal: Vector] }
  | { mesh: Vectors; triangles: Vectors };

export interface Shape extends Surface {
  /** The point of the outline that it turns about. */
  pivot: number[];
  /** How far it has moved. */
  offset: number[];
  /** How fast its surface runs, as a belt's does: a number in 2D, and a velocity in 3D. */
  surfaceSpeed: number | number[];
  /** Whether it stops only what comes from its front. */
  oneSided: boolean;
  /** Half the thickness of its segments or triangles. */
  radius: number;
  /** Whether a polygon or a closed mesh is filled. */
  solid: boolean;
}

export interface Link {
  kind: "rod" | "rope" | "spring";
  /** By default, as far as its ends are apart. */
  length: number;
  /** A spring's swings in a second. */
  frequency: number;
  dampingRatio: number;
  breakingForce: number;
  user: number;
}

export interface Settings {
  /** 10 down the y axis by default. */
  gravity: number[];
  solver: "substep" | "single-pass";
  substeps: number;
  iterations: number;
  /** The most slices that a step is cut into for a body that needs them. 1 refines nothing. */
  maxSlices: number;
  sleep: boolean;
  /** Impacts slower than this do not bounce. */
  bounceThreshold: number;
  /** Whether fast bodies are followed along their whole path. */
  continuous: boolean;
  linearDamping: number;
  angularDamping: number;
  /** For the single-pass solver. */
  correction: number;
  slop: number;
  /** A step with more pairs is refused. 10 million by default. */
  pairLimit: number;
  /** Only what is on one of these layers has events. */
  eventLayers: number;
}

/** Some of the fields of `T`, with typed arrays allowed for vectors. */
export type Changes<T> = { [K in keyof T]?: T[K] | (number[] extends T[K] ? Vector : never) };
/** The same for many things. Each field has one value for all, or a list with one for each. */
export type Columns<T> = { [K in keyof T]?: Changes<T>[K] | ArrayLike<Changes<T>[K]> };
/** A density may stand in for the mass. */
export type BodyFields = Body & { density: number };

export interface Options extends Changes<Settings> {
  /** `tiled-sweep` by default. Each gives the same bits. */
  broadPhase?: BroadPhase;
  /** Whether contacts are reported to `forEachEvent`. Off by default. */
  events?: boolean;
  /** Whether a step times its stages. Off by default. */
  timing?: boolean;
}

export interface StepReport {
  awake: number;
  pairs: number;
  contacts: number;
  impacts: number;
  /** The bodies that took the step in slices, and those that `maxSlices` held back. */
  refined: number;
  capped: number;
  /** The candidates that the broad phase examined. */
  tests: number;
  /** The milliseconds of each stage, if `timing` is on. */
  stages: Record<string, number>;
}

/** A body, or a shape of the level. */
export interface Target {
  isShape: boolean;
  id: Id;
}

export interface ContactEvent {
  /** Otherwise the contact ends. */
  begins: boolean;
  body: Id;
  other: Target;
  point: number[];
  normal: number[];
  impulse: number;
  /** Of the approach. */
  speed: number;
  /** The share of the step that had passed. */
  time: number;
  sensor: boolean;
  bodyUser: number;
  otherUser: number;
}

export interface Filter {
  /** The layers to find. All by default. */
  mask?: number;
  /** Whether sensors are found. Not by default. */
  sensors?: boolean;
  /** Whether a cast passes over what it starts in. */
  ignoreStart?: boolean;
  /** Up to eight things, of which a plain id is a body's. */
  ignore?: (Id | Target)[];
}

export interface Hit extends Target {
  point: number[];
  normal: number[];
  /** The share of the motion that comes before it. */
  time: number;
}

/** A part of space that was swept on its own. The outermost reach to infinity. */
export interface Tile {
  min: number[];
  max: number[];
  axis: number;
}
