// marbles: worlds of circles and spheres, and pair finding in 2D and 3D. MIT OR Apache-2.0.
//
// - A call that can fail returns a MarblesStatus. A refused call changes nothing, not even its
//   outputs, and marbles_last_error says why.
// - A null pointer is an error, except for an array of 0 items and in the _free functions.
// - A call that lists things stores up to `capacity` of them, and sets `count` to how many there
//   are in all, which may be more.
// - A call that passes vectors serves one dimension, and refuses a world of the other. Those for 3D
//   have _3d, sphere, plane or mesh in their names. All other calls serve both. Where one of
//   those has a MarblesVec3, a 2D world ignores its z, or uses only the z of a spin.
// - Start each struct from its _default function, and leave `reserved` zero: later releases put
//   new fields there.
// - Calls that take a const pointer to an object may run on several threads at once. Any other
//   call must have its object to itself.

#ifndef MARBLES_H
#define MARBLES_H

// Generated from src/ffi by `scripts/check-c.sh --write`. Do not edit.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Pushes and is pushed.
#define MARBLES_KIND_DYNAMIC 0

// Never moves.
#define MARBLES_KIND_STATIC 1

// Moves by its own velocity; pushes and is never pushed.
#define MARBLES_KIND_KINEMATIC 2

// Is pushed and never pushes back.
#define MARBLES_KIND_ONE_WAY 3

// The two touched in this step and not in the one before, or bounced off each other anew.
#define MARBLES_PHASE_BEGIN 0

// The two no longer touch, or one of them was removed.
#define MARBLES_PHASE_END 1

// Keeps its length.
#define MARBLES_LINK_ROD 0

// Only pulls.
#define MARBLES_LINK_ROPE 1

// Pushes and pulls in proportion to how far off its length it is.
#define MARBLES_LINK_SPRING 2

// A contact takes the smaller of its two sides. Where their rules differ, the greater number applies.
#define MARBLES_COMBINE_MIN 0

// It takes their mean.
#define MARBLES_COMBINE_AVERAGE 1

// It takes their product.
#define MARBLES_COMBINE_MULTIPLY 2

// It takes the larger.
#define MARBLES_COMBINE_MAX 3

// The solver that holds piles, sleeps and collides continuously.
#define MARBLES_SOLVER_SUBSTEP 0

// The solver that visits each pair once.
#define MARBLES_SOLVER_SINGLE_PASS 1

// Finds touching pairs. Keep it from frame to frame: it reuses its memory and what it has learned.
typedef struct MarblesFinder MarblesFinder;

// Finds neighbours. Keep it from frame to frame; the cell may change between them.
typedef struct MarblesNeighbourFinder MarblesNeighbourFinder;

// A world at one moment.
typedef struct MarblesSnapshot MarblesSnapshot;

// Bodies, a level and settings, in 2D or in 3D.
typedef struct MarblesWorld MarblesWorld;

// A point or a direction.
typedef struct MarblesVec2 {
  float x;
  float y;
} MarblesVec2;

// A solid disc. Start from marbles_body_default.
typedef struct MarblesBody {
  struct MarblesVec2 position;
  struct MarblesVec2 velocity;
  // Anticlockwise, in radians and radians a second.
  float angle;
  float spin;
  float radius;
  float mass;
  // By default, a contact takes the smaller restitution of its two sides, and the smaller friction.
  float restitution;
  float friction;
  // One of MARBLES_KIND_*.
  uint32_t kind;
  // Two things meet when each is on a layer in the other's mask.
  uint32_t layers;
  uint32_t mask;
  // A sensor reports overlaps as events, and neither pushes nor is pushed.
  bool sensor;
  // Yours.
  uint64_t user;
  uint64_t reserved[4];
} MarblesBody;

// MARBLES_OK, or why a call was refused. Later releases may add codes.
typedef int32_t MarblesStatus;

// A body of a world. Never 0.
typedef uint64_t MarblesBodyId;

// More of the world's own columns, in the order of marbles_world_bodies. They are valid until the world
// is next changed or freed. Each array has a column for each axis, and in 2D its last is null.
typedef struct MarblesColumns {
  const float *velocity[3];
  // The centres before the last step.
  const float *previous[3];
  const uint64_t *user;
  size_t count;
  uint64_t reserved[4];
} MarblesColumns;

// A point or a direction in space.
typedef struct MarblesVec3 {
  float x;
  float y;
  float z;
} MarblesVec3;

// What a query may find. Start from marbles_filter_default.
typedef struct MarblesFilter {
  // Only what is on one of these layers.
  uint32_t mask;
  // Whether sensors are found.
  bool sensors;
  // A body to leave out, or 0.
  MarblesBodyId ignored;
  uint64_t reserved[4];
} MarblesFilter;

// A shape of a world's level. Never 0.
typedef uint64_t MarblesShapeId;

// A body or a shape. The other is 0.
typedef struct MarblesTarget {
  MarblesBodyId body;
  MarblesShapeId shape;
} MarblesTarget;

// Where a ray or a moving sphere touches something. For a miss, it is all zero.
typedef struct MarblesHit3 {
  bool found;
  // The share of the motion that comes before the touch, from 0 to 1.
  float time;
  struct MarblesTarget target;
  // The point of the target's surface, and its outward unit normal there.
  struct MarblesVec3 point;
  struct MarblesVec3 normal;
  uint64_t reserved[2];
} MarblesHit3;

// A ball that walks, jumps and rides platforms, with up against the world's gravity. It is no body.
// Start from marbles_character_default.
typedef struct MarblesCharacter {
  struct MarblesVec3 position;
  // Its own, without that of the ground. On the ground, an upward part is a jump.
  struct MarblesVec3 velocity;
  float radius;
  // The steepest slope that it stands on and climbs, in radians.
  float max_slope;
  // The radii of drop that it follows the ground down.
  float snap;
  // Where on the ground it stands. Leave it as it is.
  struct MarblesVec3 foothold;
  struct MarblesFilter filter;
  // What it stands on, if that is `found`.
  struct MarblesHit3 ground;
  uint64_t reserved[4];
} MarblesCharacter;

// What a cast passes, besides what its filter leaves out. All zeros is nothing.
typedef struct MarblesPassed {
  MarblesShapeId shape;
  // Whatever it starts in or on.
  bool start;
  // What it moves away from or along.
  bool leaving;
  uint64_t reserved[2];
} MarblesPassed;

// Two things began or ceased to touch.
typedef struct MarblesEvent {
  MarblesBodyId body;
  struct MarblesTarget other;
  struct MarblesVec2 point;
  // The unit vector from `body` toward `other`.
  struct MarblesVec2 normal;
  // Along the normal, during the step.
  float impulse;
  // One of MARBLES_PHASE_*.
  uint32_t phase;
  // Whether one of the two is a sensor.
  bool sensor;
  uint64_t reserved[2];
} MarblesEvent;

// The `user` values of an event's two parties, even if they have been removed.
typedef struct MarblesEventUsers {
  uint64_t body;
  uint64_t other;
} MarblesEventUsers;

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
  uint64_t reserved[4];
} MarblesFinderSettings;

// Two rows of the input, counted from 0, with i < j.
typedef struct MarblesPair {
  uint32_t i;
  uint32_t j;
} MarblesPair;

// The answer of a search. It is valid until the finder is next used or freed.
typedef struct MarblesPairs {
  const struct MarblesPair *items;
  size_t count;
  // The candidates that were examined.
  uint64_t tests;
  uint64_t reserved[4];
} MarblesPairs;

// All of a shape but its outline. Start from marbles_surface_default.
typedef struct MarblesSurface {
  float restitution;
  float friction;
  uint32_t layers;
  uint32_t mask;
  // Yours.
  uint64_t user;
  uint64_t reserved[4];
} MarblesSurface;

// Ties the centre of a body to that of another, or to a point. Start from marbles_link_default.
typedef struct MarblesLink {
  MarblesBodyId a;
  // 0 ties `a` to `point`.
  MarblesBodyId b;
  struct MarblesVec3 point;
  // One of MARBLES_LINK_*.
  uint32_t kind;
  float length;
  // A spring's swings a second, and their damping, which is critical at 1.
  float frequency;
  float damping_ratio;
  // It breaks if its mean force over a step is more.
  float breaking_force;
  // Yours.
  uint64_t user;
  uint64_t reserved[4];
} MarblesLink;

// A link of a world. Never 0.
typedef uint64_t MarblesLinkId;

// A link that has broken, with its handle, which is now stale.
typedef struct MarblesBrokenLink {
  MarblesLinkId id;
  struct MarblesLink link;
} MarblesBrokenLink;

// The rest of a shape. Start from marbles_level_options.
typedef struct MarblesShapeOptions {
  // The outline is turned about `pivot` by `angle`, and then moved by `offset`.
  struct MarblesVec3 pivot;
  struct MarblesVec3 offset;
  // In 3D a unit quaternion's x, y, z and w. In 2D the first is in radians, and the rest are ignored.
  float angle[4];
  struct MarblesVec3 velocity;
  struct MarblesVec3 spin;
  // How fast its surface runs. In 3D it is a velocity. In 2D it is z, from each point toward the next.
  struct MarblesVec3 surface_speed;
  // Each is one of MARBLES_COMBINE_*.
  uint32_t restitution_rule;
  uint32_t friction_rule;
  // A contact has events if each side is on a layer in the other's event mask.
  uint32_t event_mask;
  // Whether it stops only what comes from the left of a segment, or from a triangle's anticlockwise side.
  bool one_sided;
  uint64_t reserved[4];
} MarblesShapeOptions;

// A rotation, as a unit quaternion.
typedef struct MarblesQuat {
  float x;
  float y;
  float z;
  float w;
} MarblesQuat;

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
  uint64_t reserved[4];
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
  const struct MarblesNeighbour *items;
  size_t count;
  uint64_t reserved[4];
} MarblesNeighbours;

// The rest of a body. Start from marbles_body_options.
typedef struct MarblesBodyOptions {
  // Rates of decay, per second, added to the world's.
  float linear_damping;
  float angular_damping;
  float gravity_scale;
  float max_speed;
  // It acts in every step, and lets the body sleep.
  struct MarblesVec3 steady_force;
  // Each is one of MARBLES_COMBINE_*.
  uint32_t restitution_rule;
  uint32_t friction_rule;
  // A contact has events if each side is on a layer in the other's event mask.
  uint32_t event_mask;
  bool fixed_rotation;
  uint64_t reserved[4];
} MarblesBodyOptions;

// Where a ray or a moving circle touches something. For a miss, it is all zero.
typedef struct MarblesHit {
  bool found;
  // The share of the motion that comes before the touch, from 0 to 1.
  float time;
  struct MarblesTarget target;
  // The point of the target's surface, and its outward unit normal there.
  struct MarblesVec2 point;
  struct MarblesVec2 normal;
  uint64_t reserved[2];
} MarblesHit;

// How a slide ended.
typedef struct MarblesSlide {
  struct MarblesVec2 position;
  // The motion as the surfaces have turned it. Divided by dt, it is the new velocity.
  struct MarblesVec2 motion;
  uint64_t reserved[4];
} MarblesSlide;

// The physics of a world. Start from marbles_settings_default.
typedef struct MarblesSettings {
  // In a 3D world, its x and y.
  struct MarblesVec2 gravity;
  // One of MARBLES_SOLVER_*.
  uint32_t solver;
  uint32_t substeps;
  uint32_t iterations;
  // Slower impacts do not bounce.
  float bounce_threshold;
  // Rates of decay, per second.
  float linear_damping;
  float angular_damping;
  // The share of an overlap that the single-pass solver removes, and the overlap that it leaves.
  float correction;
  float slop;
  // A step with more pairs is refused.
  size_t pair_limit;
  bool sleep;
  bool continuous;
  uint64_t reserved[8];
} MarblesSettings;

// A solid sphere, whose fields mean what those of MarblesBody do.
// Start from marbles_body_default_3d.
typedef struct MarblesBody3 {
  struct MarblesVec3 position;
  struct MarblesVec3 velocity;
  struct MarblesQuat angle;
  // Along the axis, by the right hand, in radians a second.
  struct MarblesVec3 spin;
  float radius;
  float mass;
  float restitution;
  float friction;
  uint32_t kind;
  uint32_t layers;
  uint32_t mask;
  bool sensor;
  uint64_t user;
  uint64_t reserved[4];
} MarblesBody3;

// How a slide ended.
typedef struct MarblesSlide3 {
  struct MarblesVec3 position;
  // The motion as the surfaces have turned it. Divided by dt, it is the new velocity.
  struct MarblesVec3 motion;
  uint64_t reserved[4];
} MarblesSlide3;

// The world's own columns, for drawing. They are valid until the world is next changed or freed.
// Their order is the world's, and changes; the first `awake` rows are those that move.
typedef struct MarblesSpheres3 {
  const float *x;
  const float *y;
  const float *z;
  const float *radius;
  // The orientations: a column for each of a quaternion's x, y, z and w.
  const float *angle[4];
  size_t count;
  size_t awake;
  uint64_t reserved[4];
} MarblesSpheres3;

// Two things began or ceased to touch.
typedef struct MarblesEvent3 {
  MarblesBodyId body;
  struct MarblesTarget other;
  struct MarblesVec3 point;
  // The unit vector from `body` toward `other`.
  struct MarblesVec3 normal;
  // Along the normal, during the step.
  float impulse;
  // One of MARBLES_PHASE_*.
  uint32_t phase;
  // Whether one of the two is a sensor.
  bool sensor;
  uint64_t reserved[2];
} MarblesEvent3;

// What a step did.
typedef struct MarblesStepReport {
  size_t awake;
  size_t pairs;
  size_t contacts;
  double seconds;
  uint64_t reserved[8];
} MarblesStepReport;

// The world's own columns, for drawing. They are valid until the world is next changed or freed.
// Their order is the world's, and changes; the first `awake` rows are those that move.
typedef struct MarblesCircles {
  const float *x;
  const float *y;
  const float *radius;
  size_t count;
  size_t awake;
  uint64_t reserved[4];
} MarblesCircles;

// The call did its work.
#define MARBLES_OK 0

// A pointer is null.
#define MARBLES_NULL_POINTER 1

// A number, a name or a shape is not valid.
#define MARBLES_INVALID_ARGUMENT 2

// The body, shape or link is not in this world.
#define MARBLES_STALE_HANDLE 3

// There are too many bodies or pairs, or a body is too fast.
#define MARBLES_LIMIT 4

// The bytes are damaged, or from a later release.
#define MARBLES_INVALID_SNAPSHOT 5

// A bug in the library. The object that was in use can only be freed.
#define MARBLES_INTERNAL_ERROR 6

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// A dynamic body at rest: density 1, restitution 0, friction 0.5, on layer 1, meeting all.
struct MarblesBody marbles_body_default(struct MarblesVec2 position, float radius);

// Adds a body, and gives its handle.
MarblesStatus marbles_body_add(struct MarblesWorld *world,
                               const struct MarblesBody *body,
                               MarblesBodyId *id);

// Reads a body.
MarblesStatus marbles_body_get(const struct MarblesWorld *world,
                               MarblesBodyId id,
                               struct MarblesBody *body);

// Replaces everything about a body but its handle and its options.
MarblesStatus marbles_body_set(struct MarblesWorld *world,
                               MarblesBodyId id,
                               const struct MarblesBody *body);

// Tells whether a body has left the step.
MarblesStatus marbles_body_is_asleep(const struct MarblesWorld *world,
                                     MarblesBodyId id,
                                     bool *asleep);

// Removes a body. Its handle is stale from then on.
MarblesStatus marbles_body_remove(struct MarblesWorld *world, MarblesBodyId id);

// Wakes a body and its island.
MarblesStatus marbles_body_wake(struct MarblesWorld *world, MarblesBodyId id);

// Moves a body at once.
MarblesStatus marbles_body_set_position(struct MarblesWorld *world,
                                        MarblesBodyId id,
                                        struct MarblesVec2 position);

// Sets a body's velocity.
MarblesStatus marbles_body_set_velocity(struct MarblesWorld *world,
                                        MarblesBodyId id,
                                        struct MarblesVec2 velocity);

// Resizes a body. Its mass stays.
MarblesStatus marbles_body_set_radius(struct MarblesWorld *world, MarblesBodyId id, float radius);

// Adds a force that acts during the next step.
MarblesStatus marbles_body_apply_force(struct MarblesWorld *world,
                                       MarblesBodyId id,
                                       struct MarblesVec2 force);

// Changes a body's momentum at once.
MarblesStatus marbles_body_apply_impulse(struct MarblesWorld *world,
                                         MarblesBodyId id,
                                         struct MarblesVec2 impulse);

// Lends every body's velocity, previous position and `user` value, without a copy.
MarblesStatus marbles_world_columns(const struct MarblesWorld *world,
                                    struct MarblesColumns *columns);

// Adds a force to every body. `forces` holds x, y (and z) for each of `count` bodies, in the order of
// marbles_world_bodies.
MarblesStatus marbles_world_apply_forces(struct MarblesWorld *world,
                                         const float *forces,
                                         size_t count);

// Sets every velocity. `velocities` holds x, y (and z) for each of `count` bodies, in the order of
// marbles_world_bodies.
MarblesStatus marbles_world_set_velocities(struct MarblesWorld *world,
                                           const float *velocities,
                                           size_t count);

// At rest, and not yet on the ground.
struct MarblesCharacter marbles_character_default(struct MarblesVec3 position, float radius);

// Has a character ride the ground, and fall or walk for `dt` seconds. Call it after the world's step.
MarblesStatus marbles_character_step(const struct MarblesWorld *world,
                                     struct MarblesCharacter *character,
                                     float dt);

// Lists what a body touches now. Each normal points at the body.
MarblesStatus marbles_body_contacts(const struct MarblesWorld *world,
                                    MarblesBodyId id,
                                    struct MarblesHit3 *contacts,
                                    size_t capacity,
                                    size_t *count);

// Casts a circle or a sphere, or with a radius of 0 a ray, past some things.
MarblesStatus marbles_cast_past(const struct MarblesWorld *world,
                                struct MarblesVec3 center,
                                float radius,
                                struct MarblesVec3 motion,
                                const struct MarblesFilter *filter,
                                const struct MarblesPassed *passed,
                                struct MarblesHit3 *hit);

// Turns events on or off. They start off, and cost nothing then.
MarblesStatus marbles_world_set_events(struct MarblesWorld *world, bool enabled);

// Lists the events of the last step, in an order that is the same on every run.
MarblesStatus marbles_world_events(const struct MarblesWorld *world,
                                   struct MarblesEvent *events,
                                   size_t capacity,
                                   size_t *count);

// Lists those of the last step's events, in the same order.
MarblesStatus marbles_world_event_users(const struct MarblesWorld *world,
                                        struct MarblesEventUsers *users,
                                        size_t capacity,
                                        size_t *count);

// Has events only for what is on one of these layers.
MarblesStatus marbles_world_set_event_layers(struct MarblesWorld *world, uint32_t layers);

// Two dimensions, the default strategy, 100 million pairs at most, in any order.
struct MarblesFinderSettings marbles_finder_settings_default(void);

// Makes a finder. Free it with marbles_finder_free.
MarblesStatus marbles_finder_new(const struct MarblesFinderSettings *settings,
                                 struct MarblesFinder **finder);

// Frees a finder. Null is allowed.
void marbles_finder_free(struct MarblesFinder *finder);

// Finds the circles or spheres that are no more than `tolerance` apart. `centers` holds x, y
// (and z) of each in turn, and `radii` one number for each.
MarblesStatus marbles_finder_circles(struct MarblesFinder *finder,
                                     const float *centers,
                                     const float *radii,
                                     size_t count,
                                     float tolerance,
                                     struct MarblesPairs *pairs);

// Finds the boxes that are no more than `tolerance` apart on any axis. `min` and `max` hold x, y
// (and z) of each corner in turn.
MarblesStatus marbles_finder_boxes(struct MarblesFinder *finder,
                                   const float *min,
                                   const float *max,
                                   size_t count,
                                   float tolerance,
                                   struct MarblesPairs *pairs);

// Restitution 1 and friction 1, so that a body's own values rule; on layer 1, meeting all.
struct MarblesSurface marbles_surface_default(void);

// Adds an endless floor, solid below `y`.
MarblesStatus marbles_level_add_floor(struct MarblesWorld *world,
                                      float y,
                                      const struct MarblesSurface *surface,
                                      MarblesShapeId *id);

// Adds four walls that keep bodies between two corners.
MarblesStatus marbles_level_add_container(struct MarblesWorld *world,
                                          struct MarblesVec2 min,
                                          struct MarblesVec2 max,
                                          const struct MarblesSurface *surface,
                                          MarblesShapeId *id);

// Adds a two-sided segment of no thickness.
MarblesStatus marbles_level_add_segment(struct MarblesWorld *world,
                                        struct MarblesVec2 start,
                                        struct MarblesVec2 end,
                                        const struct MarblesSurface *surface,
                                        MarblesShapeId *id);

// Adds segments through two or more points.
MarblesStatus marbles_level_add_chain(struct MarblesWorld *world,
                                      const struct MarblesVec2 *points,
                                      size_t count,
                                      const struct MarblesSurface *surface,
                                      MarblesShapeId *id);

// Adds the closed, hollow outline through three or more points.
MarblesStatus marbles_level_add_polygon(struct MarblesWorld *world,
                                        const struct MarblesVec2 *points,
                                        size_t count,
                                        const struct MarblesSurface *surface,
                                        MarblesShapeId *id);

// Reads a shape's surface.
MarblesStatus marbles_level_surface(const struct MarblesWorld *world,
                                    MarblesShapeId id,
                                    struct MarblesSurface *surface);

// Removes a shape. Its handle is stale from then on.
MarblesStatus marbles_level_remove(struct MarblesWorld *world, MarblesShapeId id);

// A rod that never breaks.
struct MarblesLink marbles_link_default(MarblesBodyId a, MarblesBodyId b, float length);

// Adds a link, and gives its handle.
MarblesStatus marbles_link_add(struct MarblesWorld *world,
                               const struct MarblesLink *link,
                               MarblesLinkId *id);

// Reads a link.
MarblesStatus marbles_link_get(const struct MarblesWorld *world,
                               MarblesLinkId id,
                               struct MarblesLink *link);

// Replaces everything about a link but its handle.
MarblesStatus marbles_link_set(struct MarblesWorld *world,
                               MarblesLinkId id,
                               const struct MarblesLink *link);

// Removes a link. Its handle is stale from then on.
MarblesStatus marbles_link_remove(struct MarblesWorld *world, MarblesLinkId id);

// Gives a link's mean force in the last step that it was awake for. It is positive for a pull.
MarblesStatus marbles_link_force(const struct MarblesWorld *world, MarblesLinkId id, float *force);

// Lists the links that broke in the last step.
MarblesStatus marbles_world_broken_links(const struct MarblesWorld *world,
                                         struct MarblesBrokenLink *links,
                                         size_t capacity,
                                         size_t *count);

// Reads a shape's options, and so where it is now.
MarblesStatus marbles_level_options(const struct MarblesWorld *world,
                                    MarblesShapeId id,
                                    struct MarblesShapeOptions *options);

// Replaces a shape's options. A new offset or angle does not pass through the space between.
MarblesStatus marbles_level_set_options(struct MarblesWorld *world,
                                        MarblesShapeId id,
                                        const struct MarblesShapeOptions *options);

// Has a shape move, and spin about its pivot, from the next step on.
MarblesStatus marbles_level_set_velocity(struct MarblesWorld *world,
                                         MarblesShapeId id,
                                         struct MarblesVec3 velocity,
                                         struct MarblesVec3 spin);

// Has the next step take a shape of a 2D world to this offset and angle, and leave it at rest there.
MarblesStatus marbles_level_move_to(struct MarblesWorld *world,
                                    MarblesShapeId id,
                                    struct MarblesVec2 offset,
                                    float angle);

// The same in a 3D world.
MarblesStatus marbles_level_move_to_3d(struct MarblesWorld *world,
                                       MarblesShapeId id,
                                       struct MarblesVec3 offset,
                                       struct MarblesQuat angle);

// Makes a finder of neighbours. Free it with marbles_neighbour_finder_free.
MarblesStatus marbles_neighbour_finder_new(const struct MarblesFinderSettings *settings,
                                           struct MarblesNeighbourFinder **made);

// Frees a finder of neighbours. Null is allowed.
void marbles_neighbour_finder_free(struct MarblesNeighbourFinder *finder);

// Finds the spheres that are no more than `tolerance` apart: those within `first` if `second` is
// null, and otherwise one from each. Every periodic image counts, a body's own too.
MarblesStatus marbles_neighbour_finder_find(struct MarblesNeighbourFinder *finder,
                                            const struct MarblesSpheres *first,
                                            const struct MarblesSpheres *second,
                                            double tolerance,
                                            const struct MarblesCell *cell,
                                            struct MarblesNeighbours *neighbours);

// Reads a body's options.
MarblesStatus marbles_body_options(const struct MarblesWorld *world,
                                   MarblesBodyId id,
                                   struct MarblesBodyOptions *options);

// Replaces a body's options, and wakes it.
MarblesStatus marbles_body_set_options(struct MarblesWorld *world,
                                       MarblesBodyId id,
                                       const struct MarblesBodyOptions *options);

// Sets a body's spin.
MarblesStatus marbles_body_set_spin(struct MarblesWorld *world,
                                    MarblesBodyId id,
                                    struct MarblesVec3 spin);

// Adds a torque that acts during the next step.
MarblesStatus marbles_body_apply_torque(struct MarblesWorld *world,
                                        MarblesBodyId id,
                                        struct MarblesVec3 torque);

// Every body and shape but the sensors.
struct MarblesFilter marbles_filter_default(void);

// Finds the first thing on the way from `origin` to `origin + delta`.
MarblesStatus marbles_cast_ray(const struct MarblesWorld *world,
                               struct MarblesVec2 origin,
                               struct MarblesVec2 delta,
                               const struct MarblesFilter *filter,
                               struct MarblesHit *hit);

// Finds the first thing that a circle touches as it is carried along by `motion`.
MarblesStatus marbles_cast_circle(const struct MarblesWorld *world,
                                  struct MarblesVec2 center,
                                  float radius,
                                  struct MarblesVec2 motion,
                                  const struct MarblesFilter *filter,
                                  struct MarblesHit *hit);

// Lists all that holds or touches a point.
MarblesStatus marbles_overlap_point(const struct MarblesWorld *world,
                                    struct MarblesVec2 point,
                                    const struct MarblesFilter *filter,
                                    struct MarblesTarget *targets,
                                    size_t capacity,
                                    size_t *count);

// Lists all that overlaps or touches a circle.
MarblesStatus marbles_overlap_circle(const struct MarblesWorld *world,
                                     struct MarblesVec2 center,
                                     float radius,
                                     const struct MarblesFilter *filter,
                                     struct MarblesTarget *targets,
                                     size_t capacity,
                                     size_t *count);

// Lists all that overlaps or touches a box.
MarblesStatus marbles_overlap_box(const struct MarblesWorld *world,
                                  struct MarblesVec2 min,
                                  struct MarblesVec2 max,
                                  const struct MarblesFilter *filter,
                                  struct MarblesTarget *targets,
                                  size_t capacity,
                                  size_t *count);

// Sweeps a circle by `motion`, and lists what it touched. At `bounce` 0 it slides along what it
// hits; up to 1 it is reflected. The world is not changed.
MarblesStatus marbles_move_and_slide(const struct MarblesWorld *world,
                                     struct MarblesVec2 center,
                                     float radius,
                                     struct MarblesVec2 motion,
                                     float bounce,
                                     const struct MarblesFilter *filter,
                                     struct MarblesSlide *slide,
                                     struct MarblesHit *hits,
                                     size_t capacity,
                                     size_t *count);

// Gravity (0, -10) and the substep solver, with sleep and continuous collision.
struct MarblesSettings marbles_settings_default(void);

// Copies a world's state. Free the copy with marbles_snapshot_free.
MarblesStatus marbles_world_snapshot(const struct MarblesWorld *world,
                                     struct MarblesSnapshot **snapshot);

// Puts any world of its dimension in a snapshot's state, from which it goes on bit for bit, with
// the same handles.
MarblesStatus marbles_world_restore(struct MarblesWorld *world,
                                    const struct MarblesSnapshot *snapshot);

// Lists the bytes of a snapshot, as `marbles run --save` writes them.
MarblesStatus marbles_snapshot_to_bytes(const struct MarblesSnapshot *snapshot,
                                        uint8_t *bytes,
                                        size_t capacity,
                                        size_t *count);

// Checks and opens the bytes of a snapshot. Free it with marbles_snapshot_free.
MarblesStatus marbles_snapshot_from_bytes(const uint8_t *bytes,
                                          size_t count,
                                          struct MarblesSnapshot **snapshot);

// Frees a snapshot. Null is allowed.
void marbles_snapshot_free(struct MarblesSnapshot *snapshot);

// Copies a world's state into the memory of an earlier snapshot of its dimension.
MarblesStatus marbles_world_snapshot_into(const struct MarblesWorld *world,
                                          struct MarblesSnapshot *snapshot);

// Why this thread's last refused call was refused, in UTF-8. Never null.
// It is valid until another call on this thread is refused.
const char *marbles_last_error(void);

// A dynamic body at rest: density 1, restitution 0, friction 0.5, on layer 1, meeting all.
struct MarblesBody3 marbles_body_default_3d(struct MarblesVec3 position, float radius);

// Adds a body, and gives its handle.
MarblesStatus marbles_body_add_3d(struct MarblesWorld *world,
                                  const struct MarblesBody3 *body,
                                  MarblesBodyId *id);

// Reads a body.
MarblesStatus marbles_body_get_3d(const struct MarblesWorld *world,
                                  MarblesBodyId id,
                                  struct MarblesBody3 *body);

// Replaces everything about a body but its handle and its options.
MarblesStatus marbles_body_set_3d(struct MarblesWorld *world,
                                  MarblesBodyId id,
                                  const struct MarblesBody3 *body);

// Moves a body at once.
MarblesStatus marbles_body_set_position_3d(struct MarblesWorld *world,
                                           MarblesBodyId id,
                                           struct MarblesVec3 position);

// Sets a body's velocity.
MarblesStatus marbles_body_set_velocity_3d(struct MarblesWorld *world,
                                           MarblesBodyId id,
                                           struct MarblesVec3 velocity);

// Adds a force that acts during the next step.
MarblesStatus marbles_body_apply_force_3d(struct MarblesWorld *world,
                                          MarblesBodyId id,
                                          struct MarblesVec3 force);

// Changes a body's momentum at once.
MarblesStatus marbles_body_apply_impulse_3d(struct MarblesWorld *world,
                                            MarblesBodyId id,
                                            struct MarblesVec3 impulse);

// Adds six walls that keep bodies between two corners.
MarblesStatus marbles_level_add_container_3d(struct MarblesWorld *world,
                                             struct MarblesVec3 min,
                                             struct MarblesVec3 max,
                                             const struct MarblesSurface *surface,
                                             MarblesShapeId *id);

// Adds an endless plane through `point`, which is open on the side that `normal` points to.
MarblesStatus marbles_level_add_plane(struct MarblesWorld *world,
                                      struct MarblesVec3 point,
                                      struct MarblesVec3 normal,
                                      const struct MarblesSurface *surface,
                                      MarblesShapeId *id);

// Adds two-sided triangles. `corners` holds three positions in `vertices` for each.
MarblesStatus marbles_level_add_mesh(struct MarblesWorld *world,
                                     const struct MarblesVec3 *vertices,
                                     size_t vertex_count,
                                     const uint32_t *corners,
                                     size_t triangle_count,
                                     const struct MarblesSurface *surface,
                                     MarblesShapeId *id);

// Finds the first thing on the way from `origin` to `origin + delta`.
MarblesStatus marbles_cast_ray_3d(const struct MarblesWorld *world,
                                  struct MarblesVec3 origin,
                                  struct MarblesVec3 delta,
                                  const struct MarblesFilter *filter,
                                  struct MarblesHit3 *hit);

// Finds the first thing that a sphere touches as it is carried along by `motion`.
MarblesStatus marbles_cast_sphere(const struct MarblesWorld *world,
                                  struct MarblesVec3 center,
                                  float radius,
                                  struct MarblesVec3 motion,
                                  const struct MarblesFilter *filter,
                                  struct MarblesHit3 *hit);

// Lists all that holds or touches a point.
MarblesStatus marbles_overlap_point_3d(const struct MarblesWorld *world,
                                       struct MarblesVec3 point,
                                       const struct MarblesFilter *filter,
                                       struct MarblesTarget *targets,
                                       size_t capacity,
                                       size_t *count);

// Lists all that overlaps or touches a sphere.
MarblesStatus marbles_overlap_sphere(const struct MarblesWorld *world,
                                     struct MarblesVec3 center,
                                     float radius,
                                     const struct MarblesFilter *filter,
                                     struct MarblesTarget *targets,
                                     size_t capacity,
                                     size_t *count);

// Lists all that overlaps or touches a box.
MarblesStatus marbles_overlap_box_3d(const struct MarblesWorld *world,
                                     struct MarblesVec3 min,
                                     struct MarblesVec3 max,
                                     const struct MarblesFilter *filter,
                                     struct MarblesTarget *targets,
                                     size_t capacity,
                                     size_t *count);

// Sweeps a sphere by `motion`, and lists what it touched. At `bounce` 0 it slides along what it
// hits; up to 1 it is reflected. The world is not changed.
MarblesStatus marbles_move_and_slide_3d(const struct MarblesWorld *world,
                                        struct MarblesVec3 center,
                                        float radius,
                                        struct MarblesVec3 motion,
                                        float bounce,
                                        const struct MarblesFilter *filter,
                                        struct MarblesSlide3 *slide,
                                        struct MarblesHit3 *hits,
                                        size_t capacity,
                                        size_t *count);

// Makes an empty 3D world, with no gravity along z. Free it with marbles_world_free.
MarblesStatus marbles_world_new_3d(const struct MarblesSettings *settings,
                                   struct MarblesWorld **world);

// Reads the gravity.
MarblesStatus marbles_world_gravity_3d(const struct MarblesWorld *world,
                                       struct MarblesVec3 *gravity);

// Sets the gravity. A change wakes every body.
MarblesStatus marbles_world_set_gravity_3d(struct MarblesWorld *world, struct MarblesVec3 gravity);

// Lends every body's centre, radius and orientation, without a copy.
MarblesStatus marbles_world_spheres(const struct MarblesWorld *world,
                                    struct MarblesSpheres3 *spheres);

// Lists the events of the last step, in an order that is the same on every run.
MarblesStatus marbles_world_events_3d(const struct MarblesWorld *world,
                                      struct MarblesEvent3 *events,
                                      size_t capacity,
                                      size_t *count);

// The library's version, such as "0.1.0".
const char *marbles_version(void);

// Sets the number of worker threads, from 1 to 1024, for the whole process. Call it once, before
// any other call. Without it there is one for each core. They do not survive fork.
MarblesStatus marbles_set_threads(uint32_t threads);

// Makes an empty 2D world. Free it with marbles_world_free.
MarblesStatus marbles_world_new(const struct MarblesSettings *settings,
                                struct MarblesWorld **world);

// Frees a world. Null is allowed.
void marbles_world_free(struct MarblesWorld *world);

// Advances the world by `dt` seconds.
MarblesStatus marbles_world_step(struct MarblesWorld *world,
                                 float dt,
                                 struct MarblesStepReport *report);

// Reads the settings.
MarblesStatus marbles_world_settings(const struct MarblesWorld *world,
                                     struct MarblesSettings *settings);

// Replaces the settings. A 3D world keeps its gravity along z.
MarblesStatus marbles_world_set_settings(struct MarblesWorld *world,
                                         const struct MarblesSettings *settings);

// Chooses the broad phase by its name, such as "sweep". It never changes a result.
MarblesStatus marbles_world_set_strategy(struct MarblesWorld *world, const char *strategy);

// A number that covers every body's state, bit for bit.
MarblesStatus marbles_world_hash(const struct MarblesWorld *world, uint64_t *hash);

// Lends every body's centre and radius, without a copy.
MarblesStatus marbles_world_circles(const struct MarblesWorld *world,
                                    struct MarblesCircles *circles);

// Lists the bodies, in the order of marbles_world_circles or marbles_world_spheres.
MarblesStatus marbles_world_bodies(const struct MarblesWorld *world,
                                   MarblesBodyId *ids,
                                   size_t capacity,
                                   size_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* MARBLES_H */
