import { Fields } from "./fields.js";
import { dimensions_of, stages } from "./generated/marbles.js";
import { memory } from "./module.js";
import { EventReader, putFilter, takeEach, takeTarget } from "./queries.js";
import { OUTLINE_KEYS, putOutline, takeOutline } from "./shapes.js";
import type * as T from "./types.js";
import { broadPhases, Call, camelCase, describe, NUMBER, TRUTH, Wire } from "./wire.js";

/** With their contacts, more would not fit in the module's 4 GB. */
const PAIR_LIMIT = 10_000_000;
const OPTIONS = ["broadPhase", "events", "timing"];

function bytesOf(snapshot: Uint8Array | ArrayBuffer): Uint8Array {
  if (snapshot instanceof ArrayBuffer) return new Uint8Array(snapshot);
  if (ArrayBuffer.isView(snapshot)) return new Uint8Array(snapshot.buffer, snapshot.byteOffset, snapshot.byteLength);
  throw new TypeError(`a snapshot must be a Uint8Array, and not ${describe(snapshot)}`);
}

/**
 * Circles or spheres, with their level and links. A call that throws changes nothing.
 *
 * A body keeps its row in every column for life. The row of a removed body holds NaN, until a new body takes it.
 * A column is your own copy. To allocate nothing, hand it back: `positions = world.positions(positions)`.
 */
export class World {
  readonly dimensions: 2 | 3;
  readonly #wire: Wire;
  readonly #body: Fields;
  readonly #shape: Fields;
  readonly #link: Fields;
  readonly #settings: Fields;
  readonly #events: EventReader;
  readonly #stages: string[];
  readonly #report: T.StepReport;

  constructor(options: T.Options & { dimensions?: 2 | 3 } = {}) {
    const { dimensions = 2, ...rest } = options;
    const wire = new Wire("world", dimensions);
    this.dimensions = dimensions;
    this.#wire = wire;
    this.#body = new Fields(wire, "body");
    this.#shape = new Fields(wire, "shape");
    this.#link = new Fields(wire, "link");
    this.#settings = new Fields(wire, "settings");
    this.#events = new EventReader(dimensions);
    this.#stages = stages().map(camelCase);
    const counts = { awake: 0, pairs: 0, contacts: 0, impacts: 0, refined: 0, capped: 0, tests: 0 };
    this.#report = { ...counts, stages: Object.fromEntries(this.#stages.map((name) => [name, 0])) };
    this.configure({ pairLimit: PAIR_LIMIT, ...rest });
  }

  /** Opens a snapshot of either dimension, from any interface or from `marbles run --save`. */
  static fromSnapshot(snapshot: Uint8Array | ArrayBuffer): World {
    memory();
    const world = new World({ dimensions: dimensions_of(bytesOf(snapshot)) as 2 | 3 });
    world.restore(snapshot);
    return world;
  }

  snapshot(): Uint8Array {
    return this.#wire.native.snapshot();
  }

  /** Goes back to a snapshot, with its ids and settings. The `pairLimit` never rises, as it guards the module's memory. */
  restore(snapshot: Uint8Array | ArrayBuffer): void {
    const { pairLimit } = this.settings();
    this.#wire.native.restore(bytesOf(snapshot));
    if (this.settings().pairLimit > pairLimit) this.configure({ pairLimit });
  }

  /** 16 hexadecimal digits that cover the bodies, the level and the links. They are the same on every platform. */
  hash(): string {
    const halves = this.#ask(Call.Hash).takeVector(2);
    return halves.map((half) => half.toString(16).padStart(8, "0")).join("");
  }

  /** Frees its memory now. The garbage collector does so too, but late. */
  free(): void {
    this.#wire.free();
  }

  settings(): T.Settings {
    this.#ask(Call.OpenSettings);
    return this.#settings.fetch();
  }

  configure(options: T.Options): void {
    this.#ask(Call.OpenSettings);
    this.#settings.assign(options, 1, OPTIONS);
    const { broadPhase, events, timing } = options;
    const switches = [
      ["broadPhase", broadPhase, broadPhases(), Call.SetStrategy],
      ["events", events, TRUTH, Call.SetEvents],
      ["timing", timing, TRUTH, Call.SetTiming],
    ] as const;
    const given = switches.filter(([, value]) => value !== undefined);
    for (const [name, value, form] of given) this.#wire.start().put(name, value, form);
    this.#ask(Call.Commit);
    for (const [name, value, form, call] of given) this.#wire.start().put(name, value, form).call(call);
  }

  /** Takes `dt` seconds, best the same each time. The next step overwrites the report. */
  step(dt: number): T.StepReport {
    const wire = this.#wire.start().put("dt", dt).call(Call.Step);
    const report = this.#report;
    report.awake = wire.take();
    report.pairs = wire.take();
    report.contacts = wire.take();
    report.impacts = wire.take();
    report.refined = wire.take();
    report.capped = wire.take();
    report.tests = wire.take();
    for (let stage = 0; stage < this.#stages.length; stage++) report.stages[this.#stages[stage]] = wire.take();
    return report;
  }

  /** The count of bodies. */
  get size(): number {
    return this.#ask(Call.Size).take();
  }

  add(body: T.Changes<T.BodyFields> & { position: T.Vector; radius: number }): T.Id {
    this.#wire.start().put("position", body?.position, this.#wire.vector);
    return this.addMany(body)[0];
  }

  /** Adds a body for each position, and gives their ids. */
  addMany(bodies: T.Columns<T.BodyFields> & { position: T.Vectors; radius: number | T.Vector }): Float64Array {
    const wire = this.#wire;
    const count = wire.start().putList("position", bodies?.position, wire.vector);
    wire.start().put("radius", bodies.radius, NUMBER, count);
    wire.start().put("count", count).call(Call.NewBodies);
    this.#assignBodies(bodies.mass === undefined ? { ...bodies, density: bodies.density ?? 1 } : bodies, count);
    return this.#ask(Call.Commit).takeAll(Float64Array);
  }

  /** Changes some fields of one body, or of several. */
  set(ids: T.Id | ArrayLike<T.Id>, changes: T.Columns<T.BodyFields>): void {
    const count = this.#wire.start().putList("id", ids);
    this.#wire.call(Call.OpenBodies);
    this.#assignBodies(changes, count);
    this.#ask(Call.Commit);
  }

  #assignBodies(fields: T.Columns<T.BodyFields>, count: number): void {
    if (fields?.mass !== undefined && fields.density !== undefined) {
      throw new TypeError("a body takes a mass or a density, and not both");
    }
    this.#body.assign(fields, count);
  }

  remove(ids: T.Id | ArrayLike<T.Id>): void {
    this.#wire.start().putList("id", ids);
    this.#wire.call(Call.RemoveBodies);
  }

  /** A copy of one body. */
  body(id: T.Id): T.Body {
    this.#about(id).call(Call.OpenBodies);
    return this.#body.fetch();
  }

  /** The ids of the bodies, in the order of their rows. */
  bodies(into?: Float64Array): Float64Array {
    return this.#ask(Call.Bodies).takeAll(Float64Array, into);
  }

  /** A body's row in the columns. */
  static row(id: T.Id): number {
    return id % 2 ** 22;
  }

  /** The coordinates of each row, end to end. */
  positions(into?: Float32Array): Float32Array {
    return this.#column("position").takeAll(Float32Array, into);
  }

  /** Those before the last step, for drawing between steps. */
  previousPositions(into?: Float32Array): Float32Array {
    return this.#ask(Call.PreviousPositions).takeAll(Float32Array, into);
  }

  velocities(into?: Float32Array): Float32Array {
    return this.#column("velocity").takeAll(Float32Array, into);
  }

  radii(into?: Float32Array): Float32Array {
    return this.#column("radius").takeAll(Float32Array, into);
  }

  /** Any field of each row. A truth is 0 or 1, and a name is its place in its type. */
  column(field: keyof T.Body, into?: Float64Array): Float64Array {
    return this.#column(field).takeAll(Float64Array, into);
  }

  #column(name: string): Wire {
    const field = this.#body.names.indexOf(name);
    if (field < 0) throw new TypeError(`a body has no ${describe(name)}; it has ${this.#body.names.join(", ")}`);
    return this.#wire.start().put("field", field).call(Call.Column);
  }

  /** Takes a vector for each row. */
  setVelocities(velocities: T.Vectors): void {
    this.#wire.start().putList("velocities", velocities, this.#wire.vector);
    this.#wire.call(Call.Velocities);
  }

  /** Takes a vector for each row, which acts during the next step. */
  applyForces(forces: T.Vectors): void {
    this.#wire.start().putList("forces", forces, this.#wire.vector);
    this.#wire.call(Call.Forces);
  }

  applyForce(id: T.Id, force: T.Vector): void {
    this.#about(id).put("force", force, this.#wire.vector).call(Call.Force);
  }

  applyImpulse(id: T.Id, impulse: T.Vector): void {
    this.#about(id).put("impulse", impulse, this.#wire.vector).call(Call.Impulse);
  }

  applyTorque(id: T.Id, torque: number | T.Vector): void {
    const form = this.dimensions === 2 ? NUMBER : this.#wire.vector;
    this.#about(id).put("torque", torque, form).call(Call.Torque);
  }

  isAsleep(id: T.Id): boolean {
    return this.#about(id).call(Call.IsAsleep).take() === 1;
  }

  wake(id: T.Id): void {
    this.#about(id).call(Call.Wake);
  }

  /** Adds to the level, as in `addShape({ container: [[0, 0], [20, 10]], friction: 0.2 })`. */
  addShape(shape: T.Outline & T.Changes<T.Shape>): T.Id {
    putOutline(this.#wire.start(), shape).call(Call.NewShape);
    this.#shape.assign(shape, 1, OUTLINE_KEYS);
    return this.#ask(Call.Commit).take();
  }

  setShape(id: T.Id, changes: T.Changes<T.Shape>): void {
    this.#about(id).call(Call.OpenShape);
    this.#shape.assign(changes);
    this.#ask(Call.Commit);
  }

  removeShape(id: T.Id): void {
    this.#about(id).call(Call.RemoveShape);
  }

  /** A copy of one shape. Its outline is as it was added: turn that by `angle` about `pivot`, and add `offset`. */
  shape(id: T.Id): T.Outline & T.Shape {
    const outline = takeOutline(this.#about(id).call(Call.Outline));
    this.#about(id).call(Call.OpenShape);
    return { ...outline, ...this.#shape.fetch<T.Shape>() };
  }

  shapes(): T.Id[] {
    return takeEach(this.#ask(Call.Shapes), (wire) => wire.take());
  }

  /** The mean force of the bodies on it in the last step. */
  shapeForce(id: T.Id): number[] {
    return this.#about(id).call(Call.ShapeForce).takeVector();
  }

  /** Ties a body to another, or to a fixed point. It is a rod by default. */
  addLink(a: T.Id, b: T.Id | T.Vector, link: T.Changes<T.Link> = {}): T.Id {
    const form = typeof b === "number" ? NUMBER : this.#wire.vector;
    this.#about(a).put("the link's other end", b, form).call(Call.NewLink);
    this.#link.assign(link);
    return this.#ask(Call.Commit).take();
  }

  setLink(id: T.Id, changes: T.Changes<T.Link>): void {
    this.#about(id).call(Call.OpenLink);
    this.#link.assign(changes);
    this.#ask(Call.Commit);
  }

  removeLink(id: T.Id): void {
    this.#about(id).call(Call.RemoveLink);
  }

  /** A copy of one link, with its ends and its mean force in the last step. */
  link(id: T.Id): T.Link & { a: T.Id; b: T.Id | number[]; force: number } {
    const wire = this.#about(id).call(Call.LinkEnds);
    const ends = { force: wire.take(), a: wire.take(), b: wire.remaining === 1 ? wire.take() : wire.takeVector() };
    this.#about(id).call(Call.OpenLink);
    return { ...ends, ...this.#link.fetch<T.Link>() };
  }

  links(): T.Id[] {
    return takeEach(this.#ask(Call.Links), (wire) => wire.take());
  }

  /** Those that the last step broke. */
  brokenLinks(): T.Id[] {
    return takeEach(this.#ask(Call.BrokenLinks), (wire) => wire.take());
  }

  /** Visits the contacts that began or ended in the last step, if `events` is on. Each overwrites the one before. */
  forEachEvent(visitor: (event: T.ContactEvent) => void): void {
    this.#events.visit(this.#ask(Call.Events), visitor);
  }

  /** The first thing between `origin` and `origin + motion`. */
  castRay(origin: T.Vector, motion: T.Vector, filter: T.Filter = {}): T.Hit | undefined {
    return this.castBall(origin, 0, motion, filter);
  }

  /** The first thing that a moving circle or sphere would touch. */
  castBall(center: T.Vector, radius: number, motion: T.Vector, filter: T.Filter = {}): T.Hit | undefined {
    const wire = this.#ball(center, radius).put("motion", motion, this.#wire.vector);
    if (putFilter(wire, filter).call(Call.Cast).remaining === 0) return undefined;
    return { ...takeTarget(wire), point: wire.takeVector(), normal: wire.takeVector(), time: wire.take() };
  }

  /** All that a circle or sphere overlaps. A radius of 0 asks about a point. */
  overlapBall(center: T.Vector, radius: number, filter: T.Filter = {}): T.Target[] {
    return takeEach(putFilter(this.#ball(center, radius), filter).call(Call.OverlapBall), takeTarget);
  }

  overlapBox(min: T.Vector, max: T.Vector, filter: T.Filter = {}): T.Target[] {
    const wire = this.#wire.start().put("min", min, this.#wire.vector).put("max", max, this.#wire.vector);
    return takeEach(putFilter(wire, filter).call(Call.OverlapBox), takeTarget);
  }

  /** How the broad phase last divided space, for drawing. A plain sweep has one tile, and other searches none. */
  tiles(): T.Tile[] {
    const take = (wire: Wire): T.Tile => ({ min: wire.takeVector(), max: wire.takeVector(), axis: wire.take() });
    return takeEach(this.#ask(Call.Tiles), take);
  }

  #ask(call: Call): Wire {
    return this.#wire.start().call(call);
  }

  #about(id: T.Id): Wire {
    return this.#wire.start().put("id", id);
  }

  #ball(center: T.Vector, radius: number): Wire {
    return this.#wire.start().put("center", center, this.#wire.vector).put("radius", radius);
  }
}
