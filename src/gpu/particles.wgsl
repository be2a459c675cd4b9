// Moves each particle, if asked, and bounces it off one list of obstacles by the single-pass rule.
// In the plane, every z is 0.

struct Parameters {
    len: u32,
    height: u32,
    particles: u32,
    moves: u32,
    gravity: vec3<f32>,
    dt: f32,
    correction: f32,
    slop: f32,
    keeps_previous: u32,
}

struct Particle {
    position: vec3<f32>,
    radius: f32,
    velocity: vec3<f32>,
    restitution: f32,
}

const BALL = 0u;
const PLANE = 1u;

// A ball about `a`, a plane through it, or a triangle. A segment has `b` twice.
struct Obstacle {
    a: vec3<f32>,
    radius: f32,
    b: vec3<f32>,
    restitution: f32,
    c: vec3<f32>,
    rule: u32,
    // Zero if it has no face.
    front: vec3<f32>,
    kind: u32,
    // That of `a`.
    velocity: vec3<f32>,
    order: u32,
    spin: vec3<f32>,
    one_sided: u32,
}

@group(0) @binding(0) var<uniform> given: Parameters;
@group(0) @binding(4) var<storage> obstacles: array<Obstacle>;
@group(0) @binding(5) var<storage, read_write> particles: array<Particle>;
@group(0) @binding(6) var<storage, read_write> previous: array<vec3<f32>>;

// A particle meets no more obstacles of one list in a step.
const MOST_CONTACTS = 16u;

// The unit vector along `offset`, and its length.
fn away(offset: vec3<f32>, otherwise: vec3<f32>) -> vec4<f32> {
    let squared = dot(offset, offset);
    if squared < 1e-37 {
        return vec4(otherwise, 0.0);
    }
    return vec4(offset, squared) * inverseSqrt(squared);
}

fn from_edge(point: vec3<f32>, start: vec3<f32>, end: vec3<f32>) -> vec3<f32> {
    let span = end - start;
    let squared = dot(span, span);
    return point - start - span * (clamp(dot(point - start, span), 0.0, squared) / max(squared, 1e-37));
}

fn shorter(a: vec3<f32>, b: vec3<f32>) -> vec3<f32> {
    return select(a, b, dot(b, b) < dot(a, a));
}

fn is_over_face(point: vec3<f32>, it: Obstacle) -> bool {
    if D == 2u {
        return dot(point - it.a, it.b - it.a) > 0.0 && dot(point - it.b, it.a - it.b) > 0.0;
    }
    let sides = it.front * mat3x3(cross(it.b - it.a, point - it.a), cross(it.c - it.b, point - it.b), cross(it.a - it.c, point - it.c));
    return all(sides > vec3(0.0));
}

// The normal that leads away from an obstacle, and the distance from its surface.
fn separation(point: vec3<f32>, it: Obstacle) -> vec4<f32> {
    return separation_from_core(point, it) - vec4(vec3(0.0), it.radius);
}

fn separation_from_core(point: vec3<f32>, it: Obstacle) -> vec4<f32> {
    let height = dot(it.front, point - it.a);
    if it.kind == BALL {
        return away(point - it.a, vec3(0.0, 1.0, 0.0));
    } else if it.kind == PLANE {
        return vec4(it.front, height);
    } else if is_over_face(point, it) {
        return vec4(it.front, height) * select(1.0, -1.0, height < 0.0);
    }
    return away(shorter(from_edge(point, it.a, it.b), shorter(from_edge(point, it.b, it.c), from_edge(point, it.c, it.a))), it.front);
}

fn velocity_at(point: vec3<f32>, it: Obstacle) -> vec3<f32> {
    return it.velocity + cross(it.spin, point - it.a);
}

fn bounds(particle: Particle) -> Box {
    var box = Box();
    for (var axis = 0u; axis < D; axis++) {
        box.low[axis] = ordered(bitcast<u32>(particle.position[axis] - particle.radius));
        box.high[axis] = ordered(bitcast<u32>(particle.position[axis] + particle.radius));
    }
    return box;
}

// The first obstacle from the order `lowest` on that a particle touches.
fn next_touched(particle: Particle, id: u32, query: Box, lowest: u32) -> u32 {
    var found = NONE;
    var least = NONE;
    var walk = walk_from(0u);
    while !has_ended(walk) {
        let leaf = advance(&walk, query);
        if leaf == NONE {
            continue;
        }
        for (var index = leaf * LEAF; index < min(given.len, (leaf + 1u) * LEAF); index++) {
            if !overlaps(boxes[index], query) {
                continue;
            }
            let it = obstacles[rows[index]];
            if it.order < lowest || it.order >= least || separation(particle.position, it).w > particle.radius {
                continue;
            }
            if it.one_sided == 1u {
                let carried = previous[id] + velocity_at(previous[id], it) * given.dt;
                if dot(it.front, carried - it.a) < 0.5 * particle.radius + it.radius {
                    continue;
                }
            }
            found = rows[index];
            least = it.order;
        }
    }
    return found;
}

@compute @workgroup_size(GROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= given.particles {
        return;
    }
    var particle = particles[id.x];
    if given.moves == 1u {
        if given.keeps_previous == 1u {
            previous[id.x] = particle.position;
        }
        particle.velocity += given.gravity * given.dt;
        particle.position += particle.velocity * given.dt;
    }
    var query = bounds(particle);
    var lowest = 0u;
    for (var contacts = 0u; contacts < MOST_CONTACTS; contacts++) {
        let row = next_touched(particle, id.x, query, lowest);
        if row == NONE {
            break;
        }
        let it = obstacles[row];
        let apart = separation(particle.position, it);
        let own = particle.restitution;
        let restitution = vec4(min(own, it.restitution), 0.5 * (own + it.restitution), own * it.restitution, max(own, it.restitution))[it.rule];
        let closing = dot(velocity_at(particle.position, it) - particle.velocity, apart.xyz);
        particle.velocity += apart.xyz * ((1.0 + restitution) * max(closing, 0.0));
        particle.position += apart.xyz * (given.correction * max(particle.radius - apart.w - given.slop, 0.0));
        lowest = it.order + 1u;
        // The solver lists a body's pairs once, but seeks each wall from where the last one left it.
        if it.kind != BALL {
            query = bounds(particle);
        }
    }
    if given.moves == 1u || lowest > 0u {
        particles[id.x] = particle;
    }
}
