// marbles: worlds of circles and spheres, and pair finding in 2D and 3D. MIT OR Apache-2.0.
//
// - A call that can fail returns a MarblesStatus. A refused call changes nothing, not even its
//   outputs, and marbles_last_error says why.
// - A null pointer is an error, except for an array of 0 items, in the _free functions, and where a
//   comment allows it.
// - A call that lists things stores up to `capacity` of them, and sets `count` to how many there
//   are in all, which may be more.
// - A call that passes vectors, or a struct with some, serves one dimension and refuses a world of the
//   other. Those for 3D have _3d, sphere, plane or mesh in their names, and their structs end in 3.
// - Start each struct from its _default function: later releases may add fields.
// - Calls that take a const pointer to an object may run on several threads at once. Any other
//   call must have its object to itself.
//
// Generated from src/ffi by `scripts/check-c.sh --write`. Do not edit.

#ifndef MARBLES_H
#define MARBLES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// A point or a direction.
typedef struct MarblesVec2 { float x, y; } MarblesVec2;
typedef struct MarblesVec3 { float x, y, z; } MarblesVec3;
// A rotation, as a unit quaternion.
typedef struct MarblesQuat { float x, y, z, w; } MarblesQuat;

// MARBLES_OK, or why a call was refused. Later releases may add codes.
typedef int32_t MarblesStatus;
// The call did its work.
#define MARBLES_OK 0
// A pointer is null.
#define MARBLES_NULL_POINTER 1
// A number, a name or a shape is not valid.
#define MARBLES_INVALID_ARGUMENT 2
// The body, shape or link is not in this world.
#define MARBLES_STALE_HANDLE 3
// There are too many bodies or pairs, a body is too fast, or the step is too long for one.
#define MARBLES_LIMIT 4
// The bytes are damaged, or from a later release.
#define MARBLES_INVALID_SNAPSHOT 5
// A bug in the library. The object that was in use can only be freed.
#define MARBLES_INTERNAL_ERROR 6

// The library's version, such as "0.3.0".
const char *marbles_version(void);

// Why this thread's last refused call was refused, in UTF-8. Never null.
// It is valid until another call on this thread is refused.
const char *marbles_last_error(void);

// Sets the number of worker threads, from 1 to 1024, for the whole process. Call it once, before
// any other call. Without it there is one for each core. A forked child starts as many of its own.
MarblesStatus marbles_set_threads(uint32_t threads);

// The substep solver holds piles, sleeps and collides continuously. The other visits each pair once.
typedef uint32_t MarblesSolver;
#define MARBLES_SOLVER_SINGLE_PASS 0
#define MARBLES_SOLVER_SUBSTEP 1

// The physics of a world. Start from marbles_settings_default.
typedef struct MarblesSettings {
    // The acceleration of dynamic and one-way bodies. 10 down the y axis by default.
    MarblesVec2 gravity;
    // `Solver::Substep` by default.
    MarblesSolver solver;
    // The least sub-steps in a step, from 1 to 64. More make resting contacts stiffer. 4 by default.
    uint32_t substeps;
    // Solver passes in a sub-step, from 1 to 64. 1 by default.
    uint32_t iterations;
    // Whether resting bodies leave the step. On by default.
    bool sleep;
    // Impacts slower than this do not bounce. 0 by default: things come to rest without it.
    float bounce_threshold;
    // Whether fast bodies are followed along their whole path. On by default.
    bool continuous;
    // The rate, per second, at which velocity decays. 0 by default.
    float linear_damping;
    // The rate, per second, at which spin decays. 0 by default.
    float angular_damping;
    // The share of an overlap that the single-pass solver removes in a step. 0.8 by default.
    float correction;
    // The overlap that the single-pass solver leaves alone. 0.01 by default.
    float slop;
    // A step with more pairs than this is refused. 100 million by default.
    size_t pair_limit;
    // Only what is on one of these layers has events. All by default.
    uint32_t event_layers;
    // The most slices that a step is cut into for a body. No cap by default, and 1 refines nothing.
    uint32_t max_slices;
} MarblesSettings;

// A gravity of 10 down the y axis, and the substep solver, with sleep and continuous collision.
MarblesSettings marbles_settings_default(void);

// The physics of a world. Start from marbles_settings_default.
typedef struct MarblesSettings3 {
    // The acceleration of dynamic and one-way bodies. 10 down the y axis by default.
    MarblesVec3 gravity;
    // `Solver::Substep` by default.
    MarblesSolver solver;
    // The least sub-steps in a step, from 1 to 64. More make resting contacts stiffer. 4 by default.
    uint32_t substeps;
    // Solver passes in a sub-step, from 1 to 64. 1 by default.
    uint32_t iterations;
    // Whether resting bodies leave the step. On by default.
    bool sleep;
    // Impacts slower than this do not bounce. 0 by default: things come to rest without it.
    float bounce_threshold;
    // Whether fast bodies are followed along their whole path. On by default.
    bool continuous;
    // The rate, per second, at which velocity decays. 0 by default.
    float linear_damping;
    // The rate, per second, at which spin decays. 0 by default.
    float angular_damping;
    // The share of an overlap that the single-pass solver removes in a step. 0.8 by default.
    float correction;
    // The overlap that the single-pass solver leaves alone. 0.01 by default.
    float slop;
    // A step with more pairs than this is refused. 100 million by default.
    size_t pair_limit;
    // Only what is on one of these layers has events. All by default.
    uint32_t event_layers;
    // The most slices that a step is cut into for a body. No cap by default, and 1 refines nothing.
    uint32_t max_slices;
} MarblesSettings3;

// The same in 3D.
MarblesSettings3 marbles_settings_default_3d(void);

// Bodies, a level and settings, in 2D or in 3D.
typedef struct MarblesWorld MarblesWorld;

// Makes an empty world. Free it with marbles_world_free.
MarblesStatus marbles_world_new(const MarblesSettings *settings, MarblesWorld **world);

// The same in 3D.
MarblesStatus marbles_world_new_3d(const MarblesSettings3 *settings, MarblesWorld **world);

// Frees a world. Null is allowed.
void marbles_world_free(MarblesWorld *world);

// A body of a world. Never 0.
typedef uint64_t MarblesBodyId;

// Why a body needs a step to be cut into slices.
typedef uint32_t MarblesCause;
#define MARBLES_CAUSE_SIZE 0
#define MARBLES_CAUSE_CURVE 1
#define MARBLES_CAUSE_TURNING_WALL 2
#define MARBLES_CAUSE_TURNING_LINK 3
#define MARBLES_CAUSE_LINK_LOAD 4

// What a step did.
typedef struct MarblesStepReport {
    size_t awake;
    size_t pairs;
    size_t contacts;
    size_t impacts;
    double seconds;
    // The bodies that were stepped in slices, and those that `max_slices` left with too few.
    size_t refined;
    size_t capped;
    // If any needed slices: the body that asked for the most, how many it got, and why.
    MarblesBodyId finest;
    uint32_t slices;
    MarblesCause cause;
} MarblesStepReport;

// Advances the world by `dt` seconds.
MarblesStatus marbles_world_step(MarblesWorld *world, float dt, MarblesStepReport *report);

// Reads the settings.
MarblesStatus marbles_world_settings(const MarblesWorld *world, MarblesSettings *settings);

// The same in 3D.
MarblesStatus marbles_world_settings_3d(const MarblesWorld *world, MarblesSettings3 *settings);

// Replaces the settings. A change of gravity wakes every body.
MarblesStatus marbles_world_set_settings(MarblesWorld *world, const MarblesSettings *settings);

// The same in 3D.
MarblesStatus marbles_world_set_settings_3d(MarblesWorld *world, const MarblesSettings3 *settings);

// Chooses the broad phase by its name, such as "sweep". It never changes a result.
MarblesStatus marbles_world_set_strategy(MarblesWorld *world, const char *strategy);

// A number that covers every body, shape and link, bit for bit.
MarblesStatus marbles_world_hash(const MarblesWorld *world, uint64_t *hash);

// Turns events on or off. They start off, and cost nothing then.
MarblesStatus marbles_world_set_events(MarblesWorld *world, bool enabled);

// A shape of a world's level. Never 0.
typedef uint64_t MarblesShapeId;

// A body or a shape. The other is 0.
typedef struct MarblesTarget {
    MarblesBodyId body;
    MarblesShapeId shape;
} MarblesTarget;

// A contact ends when the two part, or one is removed, and before they bounce anew.
typedef uint32_t MarblesPhase;
#define MARBLES_PHASE_BEGIN 0
#define MARBLES_PHASE_END 1

// Two things began or ceased to touch.
typedef struct MarblesEvent {
    MarblesBodyId body;
    MarblesTarget other;
    // Their `user` values, even if they have been removed.
    uint64_t body_user;
    uint64_t other_user;
    MarblesVec2 point;
    // The unit vector from `body` toward `other`.
    MarblesVec2 normal;
    // At a beginning: the impulse of the whole blow, the speed of approach, and its time as a share of the step.
    float impulse;
    float speed;
    float time;
    MarblesPhase phase;
    // Whether one of the two is a sensor.
    bool sensor;
} MarblesEvent;

// Lists the events of the last step, in an order that is the same on every run.
MarblesStatus marbles_world_events(const MarblesWorld *world, MarblesEvent *events, size_t capacity, size_t *count);

// Two things began or ceased to touch.
typedef struct MarblesEvent3 {
    MarblesBodyId body;
    MarblesTarget other;
    // Their `user` values, even if they have been removed.
    uint64_t body_user;
    uint64_t other_user;
    MarblesVec3 point;
    // The unit vector from `body` toward `other`.
    MarblesVec3 normal;
    // At a beginning: the impulse of the whole blow, the speed of approach, and its time as a share of the step.
    float impulse;
    float speed;
    float time;
    MarblesPhase phase;
    // Whether one of the two is a sensor.
    bool sensor;
} MarblesEvent3;

// The same in 3D.
MarblesStatus marbles_world_events_3d(const MarblesWorld *world, MarblesEvent3 *events, size_t capacity, size_t *count);

// The force with which two things press on each other.
typedef struct MarblesContactForce {
    MarblesBodyId body;
    MarblesTarget other;
    MarblesVec2 point;
    // The unit vector from `body` toward `other`.
    MarblesVec2 normal;
    // That on `body`, friction included.
    MarblesVec2 force;
} MarblesContactForce;

// Lists each contact that bears a load at the end of the last step, sleeping ones too.
MarblesStatus marbles_world_contact_forces(
    const MarblesWorld *world,
    MarblesContactForce *contacts,
    size_t capacity,
    size_t *count);

// The force with which two things press on each other.
typedef struct MarblesContactForce3 {
    MarblesBodyId body;
    MarblesTarget other;
    MarblesVec3 point;
    // The unit vector from `body` toward `other`.
    MarblesVec3 normal;
    // That on `body`, friction included.
    MarblesVec3 force;
} MarblesContactForce3;

// The same in 3D.
MarblesStatus marbles_world_contact_forces_3d(
    const MarblesWorld *world,
    MarblesContactForce3 *contacts,
    size_t capacity,
    size_t *count);

// The world's own columns. They are valid until the world is next changed or freed. Their order
// is that of marbles_world_bodies, and changes; the first `awake` rows are those that move.
typedef struct MarblesCircles {
    const float *x;
    const float *y;
    const float *radius;
    const float *angle;
    // The angles before the last step.
    const float *previous_angle;
    // A column for each axis.
    const float *velocity[2];
    // The centres before the last step.
    const float *previous[2];
    const uint64_t *user;
    size_t count;
    size_t awake;
} MarblesCircles;

// Lends every body of a 2D world, without a copy.
MarblesStatus marbles_world_circles(const MarblesWorld *world, MarblesCircles *circles);

// The world's own columns. They are valid until the world is next changed or freed. Their order
// is that of marbles_world_bodies, and changes; the first `awake` rows are those that move.
typedef struct MarblesSpheres3 {
    const float *x;
    const float *y;
    const float *z;
    const float *radius;
    // A column for each of a quaternion's x, y, z and w.
    const float *angle[4];
    // A column for each axis.
    const float *velocity[3];
    // The centres before the last step.
    const float *previous[3];
    // The orientations then.
    const float *previous_angle[4];
    const uint64_t *user;
    size_t count;
    size_t awake;
} MarblesSpheres3;

// The same in 3D.
MarblesStatus marbles_world_spheres(const MarblesWorld *world, MarblesSpheres3 *spheres);

// Lists the bodies, in the order of marbles_world_circles or marbles_world_spheres.
MarblesStatus marbles_world_bodies(const MarblesWorld *world, MarblesBodyId *ids, size_t capacity, size_t *count);

// Adds a force to every body. `forces` holds x, y (and z) for each of `count` bodies, in the order of
// marbles_world_bodies.
MarblesStatus marbles_world_apply_forces(MarblesWorld *world, const float *forces, size_t count);

// Sets every velocity. `velocities` holds x, y (and z) for each of `count` bodies, in the order of
// marbles_world_bodies.
MarblesStatus marbles_world_set_velocities(MarblesWorld *world, const float *velocities, size_t count);

// A kinematic body pushes and is never pushed, and a one-way body is pushed and never pushes back.
typedef uint32_t MarblesKind;
#define MARBLES_KIND_DYNAMIC 0
#define MARBLES_KIND_STATIC 1
#define MARBLES_KIND_KINEMATIC 2
#define MARBLES_KIND_ONE_WAY 3

// What a contact makes of its two sides' values. Where their rules differ, the greater number applies.
typedef uint32_t MarblesCombine;
#define MARBLES_COMBINE_MIN 0
#define MARBLES_COMBINE_AVERAGE 1
#define MARBLES_COMBINE_MULTIPLY 2
#define MARBLES_COMBINE_MAX 3

// A solid disc or sphere. Start from marbles_body_default.
typedef struct MarblesBody {
    // The centre.
    MarblesVec2 position;
    // In lengths a second.
    MarblesVec2 velocity;
    // In the plane: anticlockwise, in radians, which a step wraps into -π to π. In space: a
    // unit quaternion.
    float angle;
    // In radians a second. In the plane it is anticlockwise. In space it is a vector along the
    // axis, by the right hand.
    float spin;
    // From 1e-15 to 1e15.
    float radius;
    // From 1e-30 to 1e31.
    float mass;
    // From 0 to 1.
    float restitution;
    // Coulomb's coefficient.
    float friction;
    // What moves it, and what it moves.
    MarblesKind kind;
    // The layers that it is on, a bit each.
    uint32_t layers;
    // The layers that it meets. Two things meet when each is on a layer in the other's mask.
    uint32_t mask;
    // A sensor reports what it overlaps as events, but neither pushes nor is pushed.
    bool sensor;
    // Yours. The engine only keeps it.
    uint64_t user;
    // How its restitution combines with that of what it touches. The smaller by default.
    MarblesCombine restitution_rule;
    // The same for its friction.
    MarblesCombine friction_rule;
    // The layers whose contacts with it are reported as events, if each side's mask has a layer
    // of the other. All by default, and 0 opts out.
    uint32_t event_mask;
    // The rate, per second, at which its velocity decays, added to the world's.
    float linear_damping;
    // The same for its spin.
    float angular_damping;
    // The share of the world's gravity that it feels. 1 by default.
    float gravity_scale;
    // A force that acts in every step. As under gravity, the body can still fall asleep.
    MarblesVec2 steady_force;
    // A dynamic or one-way body is never faster after a step. `FLT_MAX` by default.
    float max_speed;
    // Whether its spin is held at zero, so that it slides and never rolls.
    bool fixed_rotation;
    // The torque against rolling is this times the normal force times r₁r₂/(r₁ + r₂), or its own
    // radius against a shape. A contact takes the larger of its two sides. 0 by default.
    float rolling_resistance;
    // Bodies of one group other than 0 never meet, as a bullet and its shooter should not.
    uint32_t group;
} MarblesBody;

// A dynamic body at rest: density 1, restitution 0, friction 0.5, on layer 1, meeting all.
MarblesBody marbles_body_default(MarblesVec2 position, float radius);

// A solid disc or sphere. Start from marbles_body_default.
typedef struct MarblesBody3 {
    // The centre.
    MarblesVec3 position;
    // In lengths a second.
    MarblesVec3 velocity;
    // In the plane: anticlockwise, in radians, which a step wraps into -π to π. In space: a
    // unit quaternion.
    MarblesQuat angle;
    // In radians a second. In the plane it is anticlockwise. In space it is a vector along the
    // axis, by the right hand.
    MarblesVec3 spin;
    // From 1e-15 to 1e15.
    float radius;
    // From 1e-30 to 1e31.
    float mass;
    // From 0 to 1.
    float restitution;
    // Coulomb's coefficient.
    float friction;
    // What moves it, and what it moves.
    MarblesKind kind;
    // The layers that it is on, a bit each.
    uint32_t layers;
    // The layers that it meets. Two things meet when each is on a layer in the other's mask.
    uint32_t mask;
    // A sensor reports what it overlaps as events, but neither pushes nor is pushed.
    bool sensor;
    // Yours. The engine only keeps it.
    uint64_t user;
    // How its restitution combines with that of what it touches. The smaller by default.
    MarblesCombine restitution_rule;
    // The same for its friction.
    MarblesCombine friction_rule;
    // The layers whose contacts with it are reported as events, if each side's mask has a layer
    // of the other. All by default, and 0 opts out.
    uint32_t event_mask;
    // The rate, per second, at which its velocity decays, added to the world's.
    float linear_damping;
    // The same for its spin.
    float angular_damping;
    // The share of the world's gravity that it feels. 1 by default.
    float gravity_scale;
    // A force that acts in every step. As under gravity, the body can still fall asleep.
    MarblesVec3 steady_force;
    // A dynamic or one-way body is never faster after a step. `FLT_MAX` by default.
    float max_speed;
    // Whether its spin is held at zero, so that it slides and never rolls.
    bool fixed_rotation;
    // The torque against rolling is this times the normal force times r₁r₂/(r₁ + r₂), or its own
    // radius against a shape. A contact takes the larger of its two sides. 0 by default.
    float rolling_resistance;
    // Bodies of one group other than 0 never meet, as a bullet and its shooter should not.
    uint32_t group;
} MarblesBody3;

// The same in 3D.
MarblesBody3 marbles_body_default_3d(MarblesVec3 position, float radius);

// Adds a body, and gives its handle.
MarblesStatus marbles_body_add(MarblesWorld *world, const MarblesBody *body, MarblesBodyId *id);

// The same in 3D.
MarblesStatus marbles_body_add_3d(MarblesWorld *world, const MarblesBody3 *body, MarblesBodyId *id);

// Reads a body.
MarblesStatus marbles_body_get(const MarblesWorld *world, MarblesBodyId id, MarblesBody *body);

// The same in 3D.
MarblesStatus marbles_body_get_3d(const MarblesWorld *world, MarblesBodyId id, MarblesBody3 *body);

// Replaces everything about a body but its handle.
MarblesStatus marbles_body_set(MarblesWorld *world, MarblesBodyId id, const MarblesBody *body);

// The same in 3D.
MarblesStatus marbles_body_set_3d(MarblesWorld *world, MarblesBodyId id, const MarblesBody3 *body);

// Tells whether a body has left the step.
MarblesStatus marbles_body_is_asleep(const MarblesWorld *world, MarblesBodyId id, bool *asleep);

// Removes a body. Its handle is stale from then on.
MarblesStatus marbles_body_remove(MarblesWorld *world, MarblesBodyId id);

// Wakes a body and its island.
MarblesStatus marbles_body_wake(MarblesWorld *world, MarblesBodyId id);

// Resizes a body. Its mass stays.
MarblesStatus marbles_body_set_radius(MarblesWorld *world, MarblesBodyId id, float radius);

// Moves a body at once.
MarblesStatus marbles_body_set_position(MarblesWorld *world, MarblesBodyId id, MarblesVec2 position);

// The same in 3D.
MarblesStatus marbles_body_set_position_3d(MarblesWorld *world, MarblesBodyId id, MarblesVec3 position);

// Sets a body's velocity.
MarblesStatus marbles_body_set_velocity(MarblesWorld *world, MarblesBodyId id, MarblesVec2 velocity);

// The same in 3D.
MarblesStatus marbles_body_set_velocity_3d(MarblesWorld *world, MarblesBodyId id, MarblesVec3 velocity);

// Sets a body's spin.
MarblesStatus marbles_body_set_spin(MarblesWorld *world, MarblesBodyId id, float spin);

// The same in 3D.
MarblesStatus marbles_body_set_spin_3d(MarblesWorld *world, MarblesBodyId id, MarblesVec3 spin);

// Adds a force that acts during the next step.
MarblesStatus marbles_body_apply_force(MarblesWorld *world, MarblesBodyId id, MarblesVec2 force);

// The same in 3D.
MarblesStatus marbles_body_apply_force_3d(MarblesWorld *world, MarblesBodyId id, MarblesVec3 force);

// Adds a torque that acts during the next step.
MarblesStatus marbles_body_apply_torque(MarblesWorld *world, MarblesBodyId id, float torque);

// The same in 3D.
MarblesStatus marbles_body_apply_torque_3d(MarblesWorld *world, MarblesBodyId id, MarblesVec3 torque);

// Changes a body's momentum at once.
MarblesStatus marbles_body_apply_impulse(MarblesWorld *world, MarblesBodyId id, MarblesVec2 impulse);

// The same in 3D.
MarblesStatus marbles_body_apply_impulse_3d(MarblesWorld *world, MarblesBodyId id, MarblesVec3 impulse);

// All of a shape but its outline. Start from marbles_surface_default.
typedef struct MarblesSurface {
    // From 0 to 1.
    float restitution;
    // Coulomb's coefficient.
    float friction;
    // The layers that it is on, a bit each. 1 by default.
    uint32_t layers;
    // The layers that it meets. All by default.
    uint32_t mask;
    // Yours. The engine only keeps it.
    uint64_t user;
    // How its restitution combines with that of what it touches. The smaller by default.
    MarblesCombine restitution_rule;
    // The same for its friction.
    MarblesCombine friction_rule;
    // The layers whose contacts with it are reported as events, if each side's mask has a layer
    // of the other. All by default, and 0 opts out.
    uint32_t event_mask;
    // The point of the outline's space that it turns about. The origin by default.
    MarblesVec2 pivot;
    // How far it has turned about the pivot. A step adds the spin.
    float angle;
    // How far it has moved, pivot and all. A step adds the velocity.
    MarblesVec2 offset;
    // In lengths a second.
    MarblesVec2 velocity;
    // As a body's, and at most 10,000 about any axis.
    float spin;
    // How fast its surface runs, as a belt's does. In the plane it is a number: from each point
    // toward the next, to the right on a floor, and anticlockwise in a container. In space it is
    // a velocity that turns with the shape, of which the part along the surface counts.
    float surface_speed;
    // Whether it stops only what comes from its front. That is to the left of a segment, so above
    // one that runs to the right, and the side from which a triangle's corners run anticlockwise.
    bool one_sided;
    // As a body's. 0 by default.
    float rolling_resistance;
    // Half the thickness of its segments or triangles, whose borders are round. 0 by default.
    float radius;
    // Whether a polygon or a closed mesh is filled. It then puts out a body that is found inside.
    bool solid;
    // A sensor reports what overlaps it as events, and stops nothing.
    bool sensor;
} MarblesSurface;

// At rest, with restitution 1 and friction 1, so that a body's own values rule; on layer 1, meeting all.
MarblesSurface marbles_surface_default(void);

// All of a shape but its outline. Start from marbles_surface_default.
typedef struct MarblesSurface3 {
    // From 0 to 1.
    float restitution;
    // Coulomb's coefficient.
    float friction;
    // The layers that it is on, a bit each. 1 by default.
    uint32_t layers;
    // The layers that it meets. All by default.
    uint32_t mask;
    // Yours. The engine only keeps it.
    uint64_t user;
    // How its restitution combines with that of what it touches. The smaller by default.
    MarblesCombine restitution_rule;
    // The same for its friction.
    MarblesCombine friction_rule;
    // The layers whose contacts with it are reported as events, if each side's mask has a layer
    // of the other. All by default, and 0 opts out.
    uint32_t event_mask;
    // The point of the outline's space that it turns about. The origin by default.
    MarblesVec3 pivot;
    // How far it has turned about the pivot. A step adds the spin.
    MarblesQuat angle;
    // How far it has moved, pivot and all. A step adds the velocity.
    MarblesVec3 offset;
    // In lengths a second.
    MarblesVec3 velocity;
    // As a body's, and at most 10,000 about any axis.
    MarblesVec3 spin;
    // How fast its surface runs, as a belt's does. In the plane it is a number: from each point
    // toward the next, to the right on a floor, and anticlockwise in a container. In space it is
    // a velocity that turns with the shape, of which the part along the surface counts.
    MarblesVec3 surface_speed;
    // Whether it stops only what comes from its front. That is to the left of a segment, so above
    // one that runs to the right, and the side from which a triangle's corners run anticlockwise.
    bool one_sided;
    // As a body's. 0 by default.
    float rolling_resistance;
    // Half the thickness of its segments or triangles, whose borders are round. 0 by default.
    float radius;
    // Whether a polygon or a closed mesh is filled. It then puts out a body that is found inside.
    bool solid;
    // A sensor reports what overlaps it as events, and stops nothing.
    bool sensor;
} MarblesSurface3;

// The same in 3D.
MarblesSurface3 marbles_surface_default_3d(void);

// Adds an endless floor, solid below `y`.
MarblesStatus marbles_level_add_floor(MarblesWorld *world, float y, const MarblesSurface *surface, MarblesShapeId *id);

// The same in 3D.
MarblesStatus marbles_level_add_floor_3d(
    MarblesWorld *world,
    float y,
    const MarblesSurface3 *surface,
    MarblesShapeId *id);

// Adds walls that keep bodies between two corners.
MarblesStatus marbles_level_add_container(
    MarblesWorld *world,
    MarblesVec2 min,
    MarblesVec2 max,
    const MarblesSurface *surface,
    MarblesShapeId *id);

// The same in 3D.
MarblesStatus marbles_level_add_container_3d(
    MarblesWorld *world,
    MarblesVec3 min,
    MarblesVec3 max,
    const MarblesSurface3 *surface,
    MarblesShapeId *id);

// Adds a segment.
MarblesStatus marbles_level_add_segment(
    MarblesWorld *world,
    MarblesVec2 start,
    MarblesVec2 end,
    const MarblesSurface *surface,
    MarblesShapeId *id);

// Adds segments through two or more points.
MarblesStatus marbles_level_add_chain(
    MarblesWorld *world,
    const MarblesVec2 *points,
    size_t count,
    const MarblesSurface *surface,
    MarblesShapeId *id);

// Adds the closed outline through three or more points.
MarblesStatus marbles_level_add_polygon(
    MarblesWorld *world,
    const MarblesVec2 *points,
    size_t count,
    const MarblesSurface *surface,
    MarblesShapeId *id);

// Adds an endless plane through `point`, which is open on the side that `normal` points to.
MarblesStatus marbles_level_add_plane(
    MarblesWorld *world,
    MarblesVec3 point,
    MarblesVec3 normal,
    const MarblesSurface3 *surface,
    MarblesShapeId *id);

// Adds triangles. `corners` holds three positions in `vertices` for each.
MarblesStatus marbles_level_add_mesh(
    MarblesWorld *world,
    const MarblesVec3 *vertices,
    size_t vertex_count,
    const uint32_t *corners,
    size_t triangle_count,
    const MarblesSurface3 *surface,
    MarblesShapeId *id);

// Reads a shape, and so where it is now.
MarblesStatus marbles_level_surface(const MarblesWorld *world, MarblesShapeId id, MarblesSurface *surface);

// The same in 3D.
MarblesStatus marbles_level_surface_3d(const MarblesWorld *world, MarblesShapeId id, MarblesSurface3 *surface);

// Replaces all of a shape but its outline. A new offset or angle does not pass through the space between.
MarblesStatus marbles_level_set_surface(MarblesWorld *world, MarblesShapeId id, const MarblesSurface *surface);

// The same in 3D.
MarblesStatus marbles_level_set_surface_3d(MarblesWorld *world, MarblesShapeId id, const MarblesSurface3 *surface);

// Gives a shape's offset and angle before the last step, to draw between steps.
MarblesStatus marbles_level_previous_pose(
    const MarblesWorld *world,
    MarblesShapeId id,
    MarblesVec2 *offset,
    float *angle);

// The same in 3D.
MarblesStatus marbles_level_previous_pose_3d(
    const MarblesWorld *world,
    MarblesShapeId id,
    MarblesVec3 *offset,
    MarblesQuat *angle);

// Gives the total force of the bodies on a shape, the last step's bounces included.
MarblesStatus marbles_level_force(const MarblesWorld *world, MarblesShapeId id, MarblesVec2 *force);

// The same in 3D.
MarblesStatus marbles_level_force_3d(const MarblesWorld *world, MarblesShapeId id, MarblesVec3 *force);

// Has a shape move, and spin about its pivot, from the next step on.
MarblesStatus marbles_level_set_velocity(MarblesWorld *world, MarblesShapeId id, MarblesVec2 velocity, float spin);

// The same in 3D.
MarblesStatus marbles_level_set_velocity_3d(
    MarblesWorld *world,
    MarblesShapeId id,
    MarblesVec3 velocity,
    MarblesVec3 spin);

// Has the next step take a shape to this offset and angle, and leave it at rest there.
MarblesStatus marbles_level_move_to(MarblesWorld *world, MarblesShapeId id, MarblesVec2 offset, float angle);

// The same in 3D.
MarblesStatus marbles_level_move_to_3d(MarblesWorld *world, MarblesShapeId id, MarblesVec3 offset, MarblesQuat angle);

// Removes a shape. Its handle is stale from then on.
MarblesStatus marbles_level_remove(MarblesWorld *world, MarblesShapeId id);

// A rod keeps its length, a rope only pulls, and a spring gives.
typedef uint32_t MarblesLinkKind;
#define MARBLES_LINK_ROD 0
#define MARBLES_LINK_ROPE 1
#define MARBLES_LINK_SPRING 2

// Ties the centre of a body to that of another, or to a point. Start from marbles_link_default.
typedef struct MarblesLink {
    MarblesBodyId a;
    // 0 ties `a` to `point`.
    MarblesBodyId b;
    MarblesVec2 point;
    // How it holds its length.
    MarblesLinkKind kind;
    // The distance that it holds its ends at.
    float length;
    // How many times a second a spring would swing its two ends alone. 2 by default.
    float frequency;
    // How soon that swing dies: never at 0, and without overshoot from 1. 0.5 by default.
    float damping_ratio;
    // It breaks if its mean force over a step is more. `FLT_MAX` by default.
    float breaking_force;
    // Yours. The engine only keeps it.
    uint64_t user;
} MarblesLink;

// A rod that never breaks.
MarblesLink marbles_link_default(MarblesBodyId a, MarblesBodyId b, float length);

// Ties the centre of a body to that of another, or to a point. Start from marbles_link_default.
typedef struct MarblesLink3 {
    MarblesBodyId a;
    // 0 ties `a` to `point`.
    MarblesBodyId b;
    MarblesVec3 point;
    // How it holds its length.
    MarblesLinkKind kind;
    // The distance that it holds its ends at.
    float length;
    // How many times a second a spring would swing its two ends alone. 2 by default.
    float frequency;
    // How soon that swing dies: never at 0, and without overshoot from 1. 0.5 by default.
    float damping_ratio;
    // It breaks if its mean force over a step is more. `FLT_MAX` by default.
    float breaking_force;
    // Yours. The engine only keeps it.
    uint64_t user;
} MarblesLink3;

// The same in 3D.
MarblesLink3 marbles_link_default_3d(MarblesBodyId a, MarblesBodyId b, float length);

// A link of a world. Never 0.
typedef uint64_t MarblesLinkId;

// Adds a link, and gives its handle.
MarblesStatus marbles_link_add(MarblesWorld *world, const MarblesLink *link, MarblesLinkId *id);

// The same in 3D.
MarblesStatus marbles_link_add_3d(MarblesWorld *world, const MarblesLink3 *link, MarblesLinkId *id);

// Reads a link.
MarblesStatus marbles_link_get(const MarblesWorld *world, MarblesLinkId id, MarblesLink *link);

// The same in 3D.
MarblesStatus marbles_link_get_3d(const MarblesWorld *world, MarblesLinkId id, MarblesLink3 *link);

// Replaces everything about a link but its handle.
MarblesStatus marbles_link_set(MarblesWorld *world, MarblesLinkId id, const MarblesLink *link);

// The same in 3D.
MarblesStatus marbles_link_set_3d(MarblesWorld *world, MarblesLinkId id, const MarblesLink3 *link);

// Removes a link. Its handle is stale from then on.
MarblesStatus marbles_link_remove(MarblesWorld *world, MarblesLinkId id);

// Gives a link's mean force in the last step that it was awake for. It is positive for a pull.
MarblesStatus marbles_link_force(const MarblesWorld *world, MarblesLinkId id, float *force);

// A link that has broken, with its handle, which is now stale.
typedef struct MarblesBrokenLink {
    MarblesLinkId id;
    MarblesLink link;
} MarblesBrokenLink;

// Lists the links that broke in the last step.
MarblesStatus marbles_world_broken_links(
    const MarblesWorld *world,
    MarblesBrokenLink *links,
    size_t capacity,
    size_t *count);

// A link that has broken, with its handle, which is now stale.
typedef struct MarblesBrokenLink3 {
    MarblesLinkId id;
    MarblesLink3 link;
} MarblesBrokenLink3;

// The same in 3D.
MarblesStatus marbles_world_broken_links_3d(
    const MarblesWorld *world,
    MarblesBrokenLink3 *links,
    size_t capacity,
    size_t *count);

// What a query may find. Start from marbles_filter_default.
typedef struct MarblesFilter {
    // Only what is on one of these layers.
    uint32_t mask;
    // Whether sensors are found.
    bool sensors;
    // Whether a cast passes whatever it starts in or on, and what it moves away from or along.
    bool ignores_start;
    bool ignores_leaving;
    // A body and a shape to leave out, or 0.
    MarblesBodyId ignored;
    MarblesShapeId ignored_shape;
} MarblesFilter;

// Every body and shape but the sensors.
MarblesFilter marbles_filter_default(void);

// Where a ray or a moving ball touches something. For a miss, it is all zero.
typedef struct MarblesHit {
    bool found;
    // The share of the motion that comes before the touch, from 0 to 1.
    float time;
    MarblesTarget target;
    // The point of the target's surface, and its outward unit normal there.
    MarblesVec2 point;
    MarblesVec2 normal;
} MarblesHit;

// Finds the first thing on the way from `origin` to `origin + delta`.
MarblesStatus marbles_cast_ray(
    const MarblesWorld *world,
    MarblesVec2 origin,
    MarblesVec2 delta,
    const MarblesFilter *filter,
    MarblesHit *hit);

// Where a ray or a moving ball touches something. For a miss, it is all zero.
typedef struct MarblesHit3 {
    bool found;
    // The share of the motion that comes before the touch, from 0 to 1.
    float time;
    MarblesTarget target;
    // The point of the target's surface, and its outward unit normal there.
    MarblesVec3 point;
    MarblesVec3 normal;
} MarblesHit3;

// The same in 3D.
MarblesStatus marbles_cast_ray_3d(
    const MarblesWorld *world,
    MarblesVec3 origin,
    MarblesVec3 delta,
    const MarblesFilter *filter,
    MarblesHit3 *hit);

// Finds the first thing that a ball touches as it is carried along by `motion`.
MarblesStatus marbles_cast_circle(
    const MarblesWorld *world,
    MarblesVec2 center,
    float radius,
    MarblesVec2 motion,
    const MarblesFilter *filter,
    MarblesHit *hit);

// The same in 3D.
MarblesStatus marbles_cast_sphere(
    const MarblesWorld *world,
    MarblesVec3 center,
    float radius,
    MarblesVec3 motion,
    const MarblesFilter *filter,
    MarblesHit3 *hit);

// Lists all that holds or touches a point.
MarblesStatus marbles_overlap_point(
    const MarblesWorld *world,
    MarblesVec2 point,
    const MarblesFilter *filter,
    MarblesTarget *targets,
    size_t capacity,
    size_t *count);

// The same in 3D.
MarblesStatus marbles_overlap_point_3d(
    const MarblesWorld *world,
    MarblesVec3 point,
    const MarblesFilter *filter,
    MarblesTarget *targets,
    size_t capacity,
    size_t *count);

// Lists all that overlaps or touches a ball.
MarblesStatus marbles_overlap_circle(
    const MarblesWorld *world,
    MarblesVec2 center,
    float radius,
    const MarblesFilter *filter,
    MarblesTarget *targets,
    size_t capacity,
    size_t *count);

// The same in 3D.
MarblesStatus marbles_overlap_sphere(
    const MarblesWorld *world,
    MarblesVec3 center,
    float radius,
    const MarblesFilter *filter,
    MarblesTarget *targets,
    size_t capacity,
    size_t *count);

// Lists all that overlaps or touches a box.
MarblesStatus marbles_overlap_box(
    const MarblesWorld *world,
    MarblesVec2 min,
    MarblesVec2 max,
    const MarblesFilter *filter,
    MarblesTarget *targets,
    size_t capacity,
    size_t *count);

// The same in 3D.
MarblesStatus marbles_overlap_box_3d(
    const MarblesWorld *world,
    MarblesVec3 min,
    MarblesVec3 max,
    const MarblesFilter *filter,
    MarblesTarget *targets,
    size_t capacity,
    size_t *count);

// How a slide ended.
typedef struct MarblesSlide {
    MarblesVec2 position;
    // The motion as the surfaces have turned it. Divided by dt, it is the new velocity.
    MarblesVec2 motion;
} MarblesSlide;

// Sweeps a ball by `motion`, and lists what it touched. At `bounce` 0 it slides along what it
// hits; up to 1 it is reflected. The world is not changed.
MarblesStatus marbles_move_and_slide(
    const MarblesWorld *world,
    MarblesVec2 center,
    float radius,
    MarblesVec2 motion,
    float bounce,
    const MarblesFilter *filter,
    MarblesSlide *slide,
    MarblesHit *hits,
    size_t capacity,
    size_t *count);

// How a slide ended.
typedef struct MarblesSlide3 {
    MarblesVec3 position;
    // The motion as the surfaces have turned it. Divided by dt, it is the new velocity.
    MarblesVec3 motion;
} MarblesSlide3;

// The same in 3D.
MarblesStatus marbles_move_and_slide_3d(
    const MarblesWorld *world,
    MarblesVec3 center,
    float radius,
    MarblesVec3 motion,
    float bounce,
    const MarblesFilter *filter,
    MarblesSlide3 *slide,
    MarblesHit3 *hits,
    size_t capacity,
    size_t *count);

// Lists what a body touches now. Each normal points at the body.
MarblesStatus marbles_body_contacts(
    const MarblesWorld *world,
    MarblesBodyId id,
    MarblesHit *contacts,
    size_t capacity,
    size_t *count);

// The same in 3D.
MarblesStatus marbles_body_contacts_3d(
    const MarblesWorld *world,
    MarblesBodyId id,
    MarblesHit3 *contacts,
    size_t capacity,
    size_t *count);

// A ball that walks, jumps and rides platforms, with up against the world's gravity. It is no body.
// Start from marbles_character_default.
typedef struct MarblesCharacter {
    MarblesVec2 position;
    // Its own, without that of the ground. On the ground, an upward part is a jump.
    MarblesVec2 velocity;
    float radius;
    // The steepest slope that it stands on and climbs, in radians.
    float max_slope;
    // The radii of drop that it follows the ground down.
    float snap;
    // The highest ledge that it walks up onto.
    float step_height;
    // Where on the ground it stands. Leave it as it is.
    MarblesVec2 foothold;
    // The world's count of steps when it last moved. Leave that too.
    uint64_t steps;
    MarblesFilter filter;
    // What it stands on, if that is `found`.
    MarblesHit ground;
} MarblesCharacter;

// At rest, and not yet on the ground.
MarblesCharacter marbles_character_default(MarblesVec2 position, float radius);

// A ball that walks, jumps and rides platforms, with up against the world's gravity. It is no body.
// Start from marbles_character_default.
typedef struct MarblesCharacter3 {
    MarblesVec3 position;
    // Its own, without that of the ground. On the ground, an upward part is a jump.
    MarblesVec3 velocity;
    float radius;
    // The steepest slope that it stands on and climbs, in radians.
    float max_slope;
    // The radii of drop that it follows the ground down.
    float snap;
    // The highest ledge that it walks up onto.
    float step_height;
    // Where on the ground it stands. Leave it as it is.
    MarblesVec3 foothold;
    // The world's count of steps when it last moved. Leave that too.
    uint64_t steps;
    MarblesFilter filter;
    // What it stands on, if that is `found`.
    MarblesHit3 ground;
} MarblesCharacter3;

// The same in 3D.
MarblesCharacter3 marbles_character_default_3d(MarblesVec3 position, float radius);

// Has a character ride the ground, and fall or walk for `dt` seconds. Call it after the world's step.
MarblesStatus marbles_character_step(const MarblesWorld *world, MarblesCharacter *character, float dt);

// The same in 3D.
MarblesStatus marbles_character_step_3d(const MarblesWorld *world, MarblesCharacter3 *character, float dt);

// A world at one moment.
typedef struct MarblesSnapshot MarblesSnapshot;

// Copies a world's state. Free the copy with marbles_snapshot_free.
MarblesStatus marbles_world_snapshot(const MarblesWorld *world, MarblesSnapshot **snapshot);

// Copies a world's state into the memory of an earlier snapshot of its dimension.
MarblesStatus marbles_world_snapshot_into(const MarblesWorld *world, MarblesSnapshot *snapshot);

// Puts any world of its dimension in a snapshot's state, from which it goes on bit for bit, with
// the same handles.
MarblesStatus marbles_world_restore(MarblesWorld *world, const MarblesSnapshot *snapshot);

// Lists the bytes of a snapshot, as `marbles run --save` writes them.
MarblesStatus marbles_snapshot_to_bytes(
    const MarblesSnapshot *snapshot,
    uint8_t *bytes,
    size_t capacity,
    size_t *count);

// Checks and opens the bytes of a snapshot. Free it with marbles_snapshot_free.
MarblesStatus marbles_snapshot_from_bytes(const uint8_t *bytes, size_t count, MarblesSnapshot **snapshot);

// Frees a snapshot. Null is allowed.
void marbles_snapshot_free(MarblesSnapshot *snapshot);

// Start from marbles_finder_settings_default.
typedef struct MarblesFinderSettings {
    // A name such as "sweep", or null for the default strategy.
    const char *strategy;
    // A search with more pairs of boxes is refused.
    size_t pair_limit;
    // 2 or 3.
    uint32_t dimensions;
    // Whether to sort the pairs. Otherwise they come in any order.
    bool sorted;
} MarblesFinderSettings;

// Two dimensions, the default strategy, 100 million pairs at most, in any order.
MarblesFinderSettings marbles_finder_settings_default(void);

// Finds touching pairs. Keep it from frame to frame: it reuses its memory and what it has learned.
typedef struct MarblesFinder MarblesFinder;

// Makes a finder. Free it with marbles_finder_free.
MarblesStatus marbles_finder_new(const MarblesFinderSettings *settings, MarblesFinder **finder);

// Frees a finder. Null is allowed.
void marbles_finder_free(MarblesFinder *finder);

// Two rows of the input, counted from 0, with i < j.
typedef struct MarblesPair {
    uint32_t i;
    uint32_t j;
} MarblesPair;

// The answer of a search. It is valid until the finder is next used or freed.
typedef struct MarblesPairs {
    const MarblesPair *items;
    size_t count;
    // The candidates that were examined.
    uint64_t tests;
} MarblesPairs;

// Finds the circles or spheres that are no more than `tolerance` apart. `centers` holds x, y
// (and z) of each in turn, and `radii` one number for each.
MarblesStatus marbles_finder_circles(
    MarblesFinder *finder,
    const float *centers,
    const float *radii,
    size_t count,
    float tolerance,
    MarblesPairs *pairs);

// Finds the boxes that are no more than `tolerance` apart on any axis. `min` and `max` hold x, y
// (and z) of each corner in turn.
MarblesStatus marbles_finder_boxes(
    MarblesFinder *finder,
    const float *min,
    const float *max,
    size_t count,
    float tolerance,
    MarblesPairs *pairs);

// Finds neighbours. Keep it from frame to frame; the cell may change between them.
typedef struct MarblesNeighbourFinder MarblesNeighbourFinder;

// Makes a finder of neighbours. Free it with marbles_neighbour_finder_free.
MarblesStatus marbles_neighbour_finder_new(const MarblesFinderSettings *settings, MarblesNeighbourFinder **made);

// Frees a finder of neighbours. Null is allowed.
void marbles_neighbour_finder_free(MarblesNeighbourFinder *finder);

// Circles or spheres. `centers` holds x, y (and z) of each in turn. `radii` is null for points.
typedef struct MarblesSpheres {
    const double *centers;
    const double *radii;
    size_t count;
} MarblesSpheres;

// A periodic cell. All zeros is open space.
typedef struct MarblesCell {
    // Each edge's x, y and z. In 2D, the third edge and each z are ignored.
    double edges[3][3];
    // Whether space repeats along each edge.
    bool periodic[3];
} MarblesCell;

// Body j, moved by `shift` edges of the cell, touches body i. In 2D, each z is 0.
typedef struct MarblesNeighbour {
    uint32_t i;
    uint32_t j;
    int32_t shift[3];
    // From the centre of i to that of the image of j, and its length.
    double vector[3];
    double distance;
} MarblesNeighbour;

// The answer of a search. It is valid until the finder is next used or freed.
typedef struct MarblesNeighbours {
    const MarblesNeighbour *items;
    size_t count;
} MarblesNeighbours;

// Finds the spheres that are no more than `tolerance` apart: those within `first` if `second` is
// null, and otherwise one from each. Every periodic image counts, a body's own too.
MarblesStatus marbles_neighbour_finder_find(
    MarblesNeighbourFinder *finder,
    const MarblesSpheres *first,
    const MarblesSpheres *second,
    double tolerance,
    const MarblesCell *cell,
    MarblesNeighbours *neighbours);

// It changes whenever a declaration does, and with it the name libmarbles.so.1.
#define MARBLES_ABI_VERSION 1

#ifdef __cplusplus
}
#endif

#endif  // MARBLES_H
