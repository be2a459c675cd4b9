// Each engine takes the same world, and gives a `frame` that steps it and reads every position back.

import RAPIER from "@dimforge/rapier2d-simd-compat";
import Matter from "matter-js";
import * as planck from "planck";
import { init, World } from "../dist/marbles.js";

await Promise.all([init(), RAPIER.init()]);

const DT = 1 / 60;
/** The walls' thickness, and the stiffness of a contact in marbles. */
const [WALL, CONTACT_HERTZ] = [10, 40];

/** The thirteen worlds are bodies in one container, whose material gives way to theirs. */
export function describe(snapshot) {
  const world = World.fromSnapshot(snapshot);
  const bodies = Array.from(world.bodies(), (id) => world.body(id));
  const [[left, bottom], [right, top]] = world.shape(world.shapes()[0]).container;
  const [x, y, width, height] = [(left + right) / 2, (bottom + top) / 2, (right - left) / 2, (top - bottom) / 2];
  const walls = [-1, 1].flatMap((side) => [
    { x: x + side * (width + WALL / 2), y, half: [WALL / 2, height + WALL] },
    { x, y: y + side * (height + WALL / 2), half: [width + WALL, WALL / 2] },
  ]);
  const { gravity } = world.settings();
  world.free();
  return { snapshot, bodies, walls, gravity, rests: gravity[1] !== 0, bounds: [left, bottom, right, top] };
}

function marbles({ snapshot }, positions) {
  const world = World.fromSnapshot(snapshot);
  const frame = () => {
    world.step(DT);
    world.positions(positions);
  };
  return { frame, free: () => world.free() };
}

function reader(bodies, positions, positionOf, scale = 1) {
  return () => {
    for (let row = 0; row < bodies.length; row++) {
      const { x, y } = positionOf(bodies[row]);
      positions[2 * row] = x / scale;
      positions[2 * row + 1] = y / scale;
    }
  };
}

function rapier({ bodies, walls, gravity, rests }, positions) {
  const world = new RAPIER.World({ x: gravity[0], y: gravity[1] });
  Object.assign(world.integrationParameters, {
    dt: DT,
    numSolverIterations: rests ? 4 : 1,
    contact_natural_frequency: CONTACT_HERTZ,
  });
  const { Min } = RAPIER.CoefficientCombineRule;
  const material = (collider, { friction, restitution }) =>
    collider
      .setFriction(friction)
      .setRestitution(restitution)
      .setFrictionCombineRule(Min)
      .setRestitutionCombineRule(Min);
  for (const { x, y, half } of walls) {
    world.createCollider(
      material(RAPIER.ColliderDesc.cuboid(...half).setTranslation(x, y), { friction: 1, restitution: 1 }),
    );
  }
  const own = bodies.map((body) => {
    const moving = RAPIER.RigidBodyDesc.dynamic()
      .setTranslation(...body.position)
      .setLinvel(...body.velocity);
    const made = world.createRigidBody(moving.setCanSleep(false));
    world.createCollider(material(RAPIER.ColliderDesc.ball(body.radius).setMass(body.mass), body), made);
    return made;
  });
  const read = reader(own, positions, (body) => body.translation());
  const frame = () => {
    world.step();
    read();
  };
  return { frame, free: () => world.free() };
}

function planckJs({ bodies, walls, gravity, rests }, positions) {
  Object.assign(planck.Settings, { maxTranslation: 1e5, velocityThreshold: rests ? 1 : 0 });
  const world = new planck.World({ gravity: { x: gravity[0], y: gravity[1] }, allowSleep: false });
  const { friction, restitution } = bodies[0];
  for (const { x, y, half } of walls) {
    world.createBody({ position: { x, y } }).createFixture(new planck.Box(...half), { friction, restitution });
  }
  const own = bodies.map(({ position: [x, y], velocity, radius, mass, friction, restitution }) => {
    const made = world.createDynamicBody({ position: { x, y }, linearVelocity: { x: velocity[0], y: velocity[1] } });
    made.createFixture(new planck.Circle(radius), { density: mass / (Math.PI * radius ** 2), friction, restitution });
    return made;
  });
  const read = reader(own, positions, (body) => body.getPosition());
  const frame = () => {
    world.step(DT, ...(rests ? [8, 3] : [2, 1]));
    read();
  };
  return { frame, free() {} };
}

/** It is tuned for pixels and milliseconds. Its circles are polygons, here with the fewest sides that it allows. */
function matterJs({ bodies, walls, gravity, rests }, positions) {
  const PIXELS = 40;
  const engine = Matter.Engine.create({
    gravity: { x: gravity[0], y: gravity[1], scale: PIXELS * 1e-6 },
    ...(rests ? {} : { positionIterations: 2, velocityIterations: 2 }),
  });
  const still = walls.map(({ x, y, half }) =>
    Matter.Bodies.rectangle(x * PIXELS, y * PIXELS, 2 * half[0] * PIXELS, 2 * half[1] * PIXELS, { isStatic: true }),
  );
  const own = bodies.map(({ position: [x, y], velocity, radius, mass, friction, restitution }) => {
    const made = Matter.Bodies.circle(
      x * PIXELS,
      y * PIXELS,
      radius * PIXELS,
      { friction, restitution, frictionAir: 0 },
      10,
    );
    Matter.Body.setMass(made, mass);
    Matter.Body.setVelocity(made, { x: velocity[0] * PIXELS * DT, y: velocity[1] * PIXELS * DT });
    return made;
  });
  Matter.Composite.add(engine.world, [...still, ...own]);
  const read = reader(own, positions, (body) => body.position, PIXELS);
  const frame = () => {
    Matter.Engine.update(engine, 1000 * DT);
    read();
  };
  return { frame, free() {} };
}

export const ENGINES = { marbles, Rapier: rapier, planck: planckJs, "matter-js": matterJs };
