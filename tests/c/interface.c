// Calls every function of marbles.h, rightly and wrongly. scripts/check-c.sh runs it.

#define _POSIX_C_SOURCE 200809L
#include <math.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "expect.h"
#include "marbles.h"

#define OK(call) EXPECT((call) == MARBLES_OK)
#define REFUSED(call, status, words) EXPECT((call) == (status) && strstr(marbles_last_error(), words))
#define IS_NULL(call, name) REFUSED(call, MARBLES_NULL_POINTER, name " is null")
#define STALE(call) REFUSED(call, MARBLES_STALE_HANDLE, "stale")
#define NEAR(a, b) (fabsf((a) - (b)) < 1e-3f)
#define V(x, y) ((MarblesVec2){x, y})
#define V3(x, y, z) ((MarblesVec3){x, y, z})

static MarblesStepReport report;
static size_t count;

static MarblesWorld *weightless(void) {
    MarblesSettings settings = marbles_settings_default();
    settings.gravity = V(0, 0);
    MarblesWorld *world;
    OK(marbles_world_new(&settings, &world));
    return world;
}

static MarblesBodyId add_ball(MarblesWorld *world, float x, float y) {
    MarblesBody body = marbles_body_default(V(x, y), 0.5f);
    body.mass = 2;
    MarblesBodyId id;
    OK(marbles_body_add(world, &body, &id));
    return id;
}

static uint64_t hash_of(const MarblesWorld *world) {
    uint64_t hash;
    OK(marbles_world_hash(world, &hash));
    return hash;
}

static void settings(MarblesWorld *world) {
    MarblesSettings wanted = marbles_settings_default(), read;
    wanted.solver = MARBLES_SOLVER_SINGLE_PASS, wanted.slop = 0.25f, wanted.pair_limit = 0;
    OK(marbles_world_set_settings(world, &wanted));
    OK(marbles_world_set_strategy(world, "bvh"));
    REFUSED(marbles_world_set_strategy(world, "best"), MARBLES_INVALID_ARGUMENT, "tiled-sweep");
    wanted.solver = 9;
    REFUSED(marbles_world_set_settings(world, &wanted), MARBLES_INVALID_ARGUMENT, "solver is 9");
    OK(marbles_world_settings(world, &read));
    EXPECT(read.solver == MARBLES_SOLVER_SINGLE_PASS && read.slop == 0.25f && read.gravity.y == -10);

    add_ball(world, 0, 0), add_ball(world, 0.5f, 0);
    uint64_t before = hash_of(world);
    REFUSED(marbles_world_step(world, NAN, &report), MARBLES_INVALID_ARGUMENT, "dt");
    REFUSED(marbles_world_step(world, 0.1f, &report), MARBLES_LIMIT, "pair_limit");
    EXPECT(hash_of(world) == before);
}

static void bodies(MarblesWorld *world) {
    MarblesBodyId gone = add_ball(world, 9, 9), id = add_ball(world, 0, 0), ids[2] = {0, 7};
    OK(marbles_body_remove(world, gone));
    OK(marbles_body_set_position(world, id, V(1, 2)));
    OK(marbles_body_set_radius(world, id, 0.25f));
    OK(marbles_body_set_velocity(world, id, V(1, 0)));
    OK(marbles_body_apply_impulse(world, id, V(4, 0)));
    OK(marbles_body_apply_force(world, id, V(0, 8)));
    OK(marbles_body_wake(world, id));
    OK(marbles_world_step(world, 0.25f, &report));
    MarblesBody body;
    bool asleep = true;
    OK(marbles_body_get(world, id, &body));
    OK(marbles_body_is_asleep(world, id, &asleep));
    EXPECT(NEAR(body.position.x, 1.75f) && NEAR(body.velocity.y, 1) && !asleep && report.awake == 1);

    body.kind = MARBLES_KIND_ONE_WAY, body.user = UINT64_MAX;
    OK(marbles_body_set(world, id, &body));
    body.radius = -1;
    REFUSED(marbles_body_set(world, id, &body), MARBLES_INVALID_ARGUMENT, "radius");
    body.kind = 4;
    REFUSED(marbles_body_add(world, &body, &gone), MARBLES_INVALID_ARGUMENT, "kind is 4");
    OK(marbles_body_get(world, id, &body));
    EXPECT(body.kind == MARBLES_KIND_ONE_WAY && body.user == UINT64_MAX && body.radius == 0.25f);

    add_ball(world, 5, 5);
    STALE(marbles_body_get(world, gone, &body));
    STALE(marbles_body_remove(world, 0));
    STALE(marbles_body_apply_force(world, UINT64_MAX, V(0, 0)));
    MarblesCircles circles;
    OK(marbles_world_circles(world, &circles));
    OK(marbles_world_bodies(world, ids, 1, &count));
    OK(marbles_body_get(world, ids[0], &body));
    EXPECT(count == 2 && ids[1] == 7 && circles.count == 2 && circles.y[0] == body.position.y);
}

static void level_and_queries(MarblesWorld *world) {
    MarblesSurface surface = marbles_surface_default();
    MarblesVec2 points[] = {{-8, 4}, {-6, 4}, {-7, 6}};
    MarblesShapeId ground, wall, other;
    MarblesBodyId ball = add_ball(world, 0, 3);
    OK(marbles_level_add_floor(world, 0, &surface, &ground));
    OK(marbles_level_add_container(world, V(-50, -50), V(50, 50), &surface, &other));
    OK(marbles_level_add_polygon(world, points, 3, &surface, &other));
    OK(marbles_level_remove(world, other));
    STALE(marbles_level_remove(world, other));
    REFUSED(marbles_level_add_chain(world, points, 1, &surface, &other), MARBLES_INVALID_ARGUMENT, "2 points");
    surface.user = 42;
    OK(marbles_level_add_segment(world, V(4, 0), V(4, 20), &surface, &wall));
    OK(marbles_level_surface(world, ground, &surface));
    EXPECT(surface.user == 0);

    MarblesFilter filter = marbles_filter_default();
    MarblesHit hit;
    OK(marbles_cast_ray(world, V(0, 10), V(0, -20), &filter, &hit));
    EXPECT(hit.found && hit.target.body == ball && !hit.target.shape && NEAR(hit.point.y, 3.5f));
    filter.ignored = ball;
    OK(marbles_cast_circle(world, V(0, 10), 2, V(0, -20), &filter, &hit));
    EXPECT(hit.target.shape == ground && NEAR(hit.time, 0.4f) && hit.normal.y == 1);
    OK(marbles_cast_ray(world, V(0, 10), V(0, 1), &filter, &hit));
    EXPECT(!hit.found);

    MarblesTarget targets[3];
    filter.ignored = 0;
    OK(marbles_overlap_point(world, V(0, 3), &filter, targets, 3, &count));
    EXPECT(count == 1 && targets[0].body == ball);
    OK(marbles_overlap_circle(world, V(2, 3), 2.5f, &filter, targets, 3, &count));
    EXPECT(count == 2 && targets[1].shape == wall);
    OK(marbles_overlap_box(world, V(-1, -1), V(5, 5), &filter, NULL, 0, &count));
    EXPECT(count == 3);

    MarblesSlide slide;
    OK(marbles_move_and_slide(world, V(2, 5), 0.5f, V(3, 3), 0, &filter, &slide, &hit, 1, &count));
    EXPECT(NEAR(slide.position.x, 3.5f) && NEAR(slide.position.y, 8) && count == 1);
    OK(marbles_level_surface(world, hit.target.shape, &surface));
    EXPECT(surface.user == 42);
}

static void slices(MarblesWorld *world) {
    MarblesSettings settings = marbles_settings_default();
    MarblesSurface surface = marbles_surface_default();
    MarblesBody body = marbles_body_default(V(0, 0.001f), 0.001f);
    MarblesShapeId ground;
    MarblesBodyId grain;
    OK(marbles_world_set_settings(world, &settings));
    OK(marbles_level_add_floor(world, 0, &surface, &ground));
    OK(marbles_body_add(world, &body, &grain));
    REFUSED(marbles_world_step(world, 100, &report), MARBLES_LIMIT, "too long");
    OK(marbles_world_step(world, 1.0f / 60, &report));
    EXPECT(report.refined == 1 && report.capped == 0 && report.finest == grain);
    EXPECT(report.slices == 12 && report.cause == MARBLES_CAUSE_SIZE);
    settings.max_slices = 2;
    OK(marbles_world_set_settings(world, &settings));
    OK(marbles_world_step(world, 1.0f / 60, &report));
    EXPECT(report.capped == 1 && report.slices == 2);
}

static void events(MarblesWorld *world) {
    MarblesBodyId left = add_ball(world, 0, 0), right = add_ball(world, 1.0625f, 0);
    MarblesEvent event;
    OK(marbles_world_set_events(world, true));
    OK(marbles_body_set_velocity(world, left, V(8, 0)));
    OK(marbles_world_step(world, 1.0f / 60, &report));
    OK(marbles_world_events(world, &event, 1, &count));
    EXPECT(count == 1 && event.phase == MARBLES_PHASE_BEGIN && event.body == left && event.other.body == right);
    EXPECT(NEAR(event.normal.x, 1) && event.impulse > 7 && event.impulse < 9);
    OK(marbles_body_remove(world, right));
    OK(marbles_world_step(world, 1.0f / 60, &report));
    OK(marbles_world_events(world, &event, 1, &count));
    EXPECT(count == 1 && event.phase == MARBLES_PHASE_END);
}

static void snapshots(MarblesWorld *world) {
    MarblesBodyId id = add_ball(world, 1, 2);
    MarblesSnapshot *taken, *opened = NULL;
    OK(marbles_world_snapshot(world, &taken));
    OK(marbles_snapshot_to_bytes(taken, NULL, 0, &count));
    uint8_t *bytes = malloc(count);
    OK(marbles_snapshot_to_bytes(taken, bytes, count, &count));
    REFUSED(marbles_snapshot_from_bytes(bytes, count - 1, &opened), MARBLES_INVALID_SNAPSHOT, "snapshot");
    EXPECT(!opened);
    OK(marbles_snapshot_from_bytes(bytes, count, &opened));
    MarblesWorld *copy = weightless();
    OK(marbles_world_restore(copy, opened));
    EXPECT(hash_of(copy) == hash_of(world));
    OK(marbles_body_remove(copy, id));
    free(bytes), marbles_snapshot_free(taken), marbles_snapshot_free(opened), marbles_world_free(copy);
}

static void null_pointers(MarblesWorld *world) {
    MarblesSettings defaults = marbles_settings_default();
    MarblesSurface surface = marbles_surface_default();
    MarblesFilter filter = marbles_filter_default();
    MarblesBody body = marbles_body_default(V(0, 0), 1);
    MarblesHit hit;
    uint64_t id, before = hash_of(world);
    IS_NULL(marbles_world_new(NULL, &world), "settings");
    IS_NULL(marbles_world_new(&defaults, NULL), "world");
    IS_NULL(marbles_world_step(NULL, 1, &report), "world");
    IS_NULL(marbles_world_step(world, 1, NULL), "report");
    IS_NULL(marbles_world_set_strategy(world, NULL), "strategy");
    IS_NULL(marbles_world_bodies(world, NULL, 1, &count), "results");
    IS_NULL(marbles_world_events(world, NULL, 0, NULL), "count");
    IS_NULL(marbles_world_restore(world, NULL), "snapshot");
    IS_NULL(marbles_body_add(world, &body, NULL), "id");
    IS_NULL(marbles_body_wake(NULL, 1), "world");
    IS_NULL(marbles_level_add_chain(world, NULL, 2, &surface, &id), "points");
    IS_NULL(marbles_level_add_floor(world, 0, NULL, &id), "surface");
    IS_NULL(marbles_cast_ray(world, V(0, 0), V(1, 1), NULL, &hit), "filter");
    IS_NULL(marbles_overlap_point(NULL, V(0, 0), &filter, NULL, 0, &count), "world");
    IS_NULL(marbles_finder_boxes(NULL, NULL, NULL, 0, 0, NULL), "finder");
    EXPECT(hash_of(world) == before);
    marbles_world_free(NULL), marbles_snapshot_free(NULL), marbles_finder_free(NULL);
}

static void spheres(MarblesWorld *flat) {
    MarblesSettings3 defaults = marbles_settings_default_3d(), read;
    MarblesSurface3 surface = marbles_surface_default_3d();
    MarblesWorld *world;
    MarblesVec3 vertices[] = {{-9, -9, 4}, {9, -9, 4}, {0, 9, 4}};
    OK(marbles_world_new_3d(&defaults, &world));
    defaults.gravity = V3(0, 0, 4);
    OK(marbles_world_set_settings_3d(world, &defaults));
    OK(marbles_world_settings_3d(world, &read));
    EXPECT(read.gravity.y == 0 && read.gravity.z == 4);

    MarblesShapeId wall, ground, other;
    uint32_t corners[] = {0, 1, 2, 0, 1, 3};
    REFUSED(marbles_level_add_mesh(world, vertices, 3, corners, 2, &surface, &wall), MARBLES_INVALID_ARGUMENT, "triangle 1");
    IS_NULL(marbles_level_add_mesh(world, vertices, 3, NULL, 1, &surface, &wall), "corners");
    OK(marbles_level_add_mesh(world, vertices, 3, corners, 1, &surface, &wall));
    OK(marbles_level_add_plane(world, V3(0, -5, 0), V3(0, 2, 0), &surface, &ground));
    OK(marbles_level_add_container_3d(world, V3(-50, -50, -50), V3(50, 50, 50), &surface, &other));
    OK(marbles_level_add_floor_3d(world, -20, &surface, &other));

    MarblesBody3 body = marbles_body_default_3d(V3(9, 9, 9), 0.5f);
    MarblesBodyId id;
    OK(marbles_body_add_3d(world, &body, &id));
    body.mass = 2, body.spin = V3(0, 0, 1);
    OK(marbles_body_set_3d(world, id, &body));
    OK(marbles_body_set_position_3d(world, id, V3(0, 0, 0)));
    OK(marbles_body_set_velocity_3d(world, id, V3(0, 0, 1)));
    OK(marbles_body_apply_impulse_3d(world, id, V3(0, 0, 4)));
    OK(marbles_body_apply_force_3d(world, id, V3(0, 0, 8)));
    OK(marbles_world_step(world, 0.25f, &report));
    OK(marbles_body_get_3d(world, id, &body));
    MarblesSpheres3 all;
    OK(marbles_world_spheres(world, &all));
    EXPECT(NEAR(body.velocity.z, 5) && NEAR(body.angle.z, 0.1247f) && all.count == 1);
    EXPECT(all.z[0] == body.position.z && all.angle[3][0] == body.angle.w);

    MarblesFilter filter = marbles_filter_default();
    MarblesHit3 hit;
    MarblesSlide3 slide;
    MarblesTarget target;
    OK(marbles_cast_ray_3d(world, V3(2, 0, 0), V3(0, 0, 8), &filter, &hit));
    EXPECT(hit.target.shape == wall && hit.time == 0.5f && hit.normal.z == -1);
    OK(marbles_cast_sphere(world, V3(2, 0, 0), 1, V3(0, -8, 0), &filter, &hit));
    EXPECT(hit.target.shape == ground && hit.time == 0.5f);
    OK(marbles_overlap_point_3d(world, body.position, &filter, &target, 1, &count));
    EXPECT(count == 1 && target.body == id);
    OK(marbles_overlap_sphere(world, V3(0, 0, 5), 1.5f, &filter, &target, 1, &count));
    EXPECT(count == 1 && target.shape == wall);
    OK(marbles_overlap_box_3d(world, V3(-1, -6, -1), V3(1, 1, 5), &filter, NULL, 0, &count));
    EXPECT(count == 3);
    OK(marbles_move_and_slide_3d(world, V3(2, 0, 0), 0.5f, V3(0, -2, 8), 0, &filter, &slide, &hit, 1, &count));
    EXPECT(NEAR(slide.position.z, 3.5f) && NEAR(slide.position.y, -2) && count == 1);

    MarblesEvent3 event;
    OK(marbles_world_set_events(world, true));
    for (count = 0; !count;) {
        OK(marbles_world_step(world, 1.0f / 60, &report));
        OK(marbles_world_events_3d(world, &event, 1, &count));
    }
    EXPECT(event.body == id && event.other.shape == wall && NEAR(event.point.z, 4) && NEAR(event.normal.z, 1));

    MarblesSnapshot *taken, *opened;
    uint8_t bytes[4096];
    uint64_t before = hash_of(world);
    OK(marbles_world_snapshot(world, &taken));
    OK(marbles_snapshot_to_bytes(taken, bytes, sizeof bytes, &count));
    OK(marbles_snapshot_from_bytes(bytes, count, &opened));
    OK(marbles_body_remove(world, id));
    OK(marbles_world_restore(world, opened));
    EXPECT(hash_of(world) == before);

    REFUSED(marbles_world_restore(flat, opened), MARBLES_INVALID_ARGUMENT, "world is 2D");
    REFUSED(marbles_body_add_3d(flat, &body, &id), MARBLES_INVALID_ARGUMENT, "world is 2D");
    REFUSED(marbles_body_set_position(world, id, V(0, 0)), MARBLES_INVALID_ARGUMENT, "world is 3D");
    marbles_snapshot_free(taken), marbles_snapshot_free(opened), marbles_world_free(world);
}

static void pair_finder(void) {
    MarblesFinderSettings wanted = marbles_finder_settings_default();
    MarblesFinder *finder;
    MarblesPairs pairs;
    float centers[200], radii[100];
    for (int i = 0; i < 100; i++) {
        centers[2 * i] = (float)(i % 10), centers[2 * i + 1] = (float)(i / 10), radii[i] = 0.5f;
    }
    wanted.sorted = true;
    OK(marbles_finder_new(&wanted, &finder));
    OK(marbles_finder_circles(finder, centers, radii, 100, 0, &pairs));
    EXPECT(pairs.count == 180 && pairs.items[1].i == 0 && pairs.items[1].j == 10 && pairs.items[179].i == 98);
    OK(marbles_finder_boxes(finder, centers, centers, 100, 1, &pairs));
    EXPECT(pairs.count == 342);
    OK(marbles_finder_circles(finder, NULL, NULL, 0, 0, &pairs));
    EXPECT(pairs.count == 0);
    IS_NULL(marbles_finder_circles(finder, centers, NULL, 1, 0, &pairs), "radii");
    REFUSED(marbles_finder_circles(finder, centers, radii, SIZE_MAX, 0, &pairs), MARBLES_LIMIT, "limit");
    radii[7] = NAN;
    REFUSED(marbles_finder_circles(finder, centers, radii, 100, 0, &pairs), MARBLES_INVALID_ARGUMENT, "row 7");
    marbles_finder_free(finder);

    float balls[] = {0, 0, 0, 0, 0, 5, 0, 0, 1};
    wanted.dimensions = 3, wanted.strategy = "sweep";
    OK(marbles_finder_new(&wanted, &finder));
    OK(marbles_finder_circles(finder, balls, radii, 3, 0, &pairs));
    EXPECT(pairs.count == 1 && pairs.items[0].j == 2);
    marbles_finder_free(finder);
    wanted.dimensions = 4;
    REFUSED(marbles_finder_new(&wanted, &finder), MARBLES_INVALID_ARGUMENT, "2 or 3");
}

static void neighbour_finder(void) {
    MarblesFinderSettings wanted = marbles_finder_settings_default();
    MarblesNeighbourFinder *finder;
    MarblesNeighbours found;
    MarblesCell cell = {0};
    double centers[] = {0.5, 5, 9.75, 5, 5, 5}, probe[] = {15, 4}, radius = 0.5;
    MarblesSpheres points = {centers, NULL, 3}, other = {probe, &radius, 1};
    OK(marbles_neighbour_finder_new(&wanted, &finder));
    OK(marbles_neighbour_finder_find(finder, &points, NULL, 1, &cell, &found));
    EXPECT(found.count == 0);
    cell.periodic[0] = true;
    REFUSED(marbles_neighbour_finder_find(finder, &points, NULL, 1, &cell, &found), MARBLES_INVALID_ARGUMENT, "edges");
    cell.edges[0][0] = 10;
    OK(marbles_neighbour_finder_find(finder, &points, NULL, 1, &cell, &found));
    EXPECT(found.count == 1 && found.items[0].j == 1 && found.items[0].shift[0] == -1 && found.items[0].distance == 0.75);
    OK(marbles_neighbour_finder_find(finder, &points, &other, 0.5, &cell, &found));
    EXPECT(found.count == 1 && found.items[0].i == 2 && found.items[0].j == 0 && found.items[0].vector[1] == -1);
    IS_NULL(marbles_neighbour_finder_find(finder, &points, NULL, 1, NULL, &found), "cell");
    points.count = SIZE_MAX;
    REFUSED(marbles_neighbour_finder_find(finder, &points, NULL, 1, &cell, &found), MARBLES_LIMIT, "limit");
    marbles_neighbour_finder_free(finder), marbles_neighbour_finder_free(NULL);
}

static void links(MarblesWorld *world) {
    MarblesBodyId ball = add_ball(world, 2, 0);
    MarblesBody body;
    OK(marbles_body_get(world, ball, &body));
    EXPECT(body.gravity_scale == 1 && body.event_mask == UINT32_MAX);
    body.steady_force = V(6, 0), body.friction_rule = 4;
    REFUSED(marbles_body_set(world, ball, &body), MARBLES_INVALID_ARGUMENT, "MARBLES_COMBINE");
    body.friction_rule = MARBLES_COMBINE_MAX;
    OK(marbles_body_set(world, ball, &body));

    MarblesLink link = marbles_link_default(ball, ball, 2);
    MarblesLinkId id;
    REFUSED(marbles_link_add(world, &link, &id), MARBLES_INVALID_ARGUMENT, "itself");
    link.b = 0, link.kind = MARBLES_LINK_ROPE, link.user = 5;
    OK(marbles_link_add(world, &link, &id));
    OK(marbles_body_set_spin(world, ball, 1));
    OK(marbles_body_apply_torque(world, ball, body.mass * 7.5f));
    for (int step = 0; step < 20; step++) OK(marbles_world_step(world, 1.0f / 60, &report));
    float force;
    OK(marbles_link_force(world, id, &force));
    OK(marbles_body_get(world, ball, &body));
    EXPECT(fabsf(force - 6) < 0.01f && NEAR(body.position.x, 2) && NEAR(body.spin, 2));

    OK(marbles_link_get(world, id, &link));
    link.breaking_force = 5;
    OK(marbles_link_set(world, id, &link));
    OK(marbles_world_step(world, 1.0f / 60, &report));
    MarblesBrokenLink broken;
    OK(marbles_world_broken_links(world, &broken, 1, &count));
    EXPECT(count == 1 && broken.id == id && broken.link.user == 5);
    STALE(marbles_link_remove(world, id));
}

static void moving_level(MarblesWorld *world) {
    MarblesSurface surface = marbles_surface_default();
    MarblesShapeId paddle;
    surface.user = 8;
    OK(marbles_level_add_segment(world, V(-1, -5), V(-1, 5), &surface, &paddle));
    MarblesBodyId ball = add_ball(world, 0, 0);
    OK(marbles_world_set_events(world, true));
    OK(marbles_level_move_to(world, paddle, V(3, 0), 0));
    REFUSED(marbles_level_move_to_3d(world, paddle, V3(0, 0, 0), (MarblesQuat){0, 0, 0, 1}), MARBLES_INVALID_ARGUMENT, "2D");
    MarblesSnapshot *snapshot;
    OK(marbles_world_snapshot(world, &snapshot));
    OK(marbles_world_step(world, 1, &report));
    OK(marbles_world_snapshot_into(world, snapshot));
    MarblesEvent event;
    OK(marbles_world_events(world, &event, 1, &count));
    EXPECT(count == 1 && event.other_user == 8);
    MarblesHit hit;
    OK(marbles_body_contacts(world, ball, &hit, 1, &count));
    EXPECT(count == 1 && hit.target.shape == paddle && NEAR(hit.point.x, 2));

    OK(marbles_world_restore(world, snapshot));
    marbles_snapshot_free(snapshot);
    MarblesCircles columns;
    OK(marbles_world_circles(world, &columns));
    EXPECT(columns.count == 1 && NEAR(columns.velocity[0][0], 3) && columns.previous[0][0] == 0);
    OK(marbles_world_set_velocities(world, (float[]){0, 1}, 1));
    REFUSED(marbles_world_apply_forces(world, (float[]){0, 1, 0, 1}, 2), MARBLES_INVALID_ARGUMENT, "one for each");

    OK(marbles_level_set_velocity(world, paddle, V(-1, 0), 0.5f));
    OK(marbles_level_surface(world, paddle, &surface));
    EXPECT(surface.offset.x == 3 && surface.velocity.x == -1 && surface.spin == 0.5f);
    MarblesFilter filter = marbles_filter_default();
    OK(marbles_cast_ray(world, V(2.5f, 0), V(-1, 0), &filter, &hit));
    EXPECT(hit.target.body == ball);
    filter.ignores_start = true;
    OK(marbles_cast_ray(world, V(2.5f, 0), V(-1, 0), &filter, &hit));
    EXPECT(hit.target.shape == paddle);
    surface.one_sided = true;
    OK(marbles_level_set_surface(world, paddle, &surface));
    OK(marbles_cast_ray(world, V(2.5f, 0), V(-1, 0), &filter, &hit));
    EXPECT(!hit.found);
}

static void characters(MarblesWorld *world) {
    MarblesSettings falling = marbles_settings_default();
    MarblesSurface surface = marbles_surface_default();
    MarblesShapeId lift;
    OK(marbles_world_set_settings(world, &falling));
    OK(marbles_level_add_floor(world, 0, &surface, &lift));
    OK(marbles_level_set_velocity(world, lift, V(1, 0), 0));
    MarblesCharacter hero = marbles_character_default(V(0, 0.5f), 0.5f);
    for (int step = 0; step < 11; step++) {
        OK(marbles_world_step(world, 0.1f, &report));
        OK(marbles_character_step(world, &hero, 0.1f));
    }
    EXPECT(hero.ground.target.shape == lift && NEAR(hero.position.x, 1));
}

static void machines_in_space(void) {
    MarblesSettings3 falling = marbles_settings_default_3d();
    MarblesSurface3 surface = marbles_surface_default_3d();
    MarblesBody3 body = marbles_body_default_3d(V3(0, 8, 0), 0.5f);
    MarblesWorld *world;
    MarblesShapeId lift;
    MarblesBodyId ball;
    body.mass = 2;
    OK(marbles_world_new_3d(&falling, &world));
    OK(marbles_body_add_3d(world, &body, &ball));
    OK(marbles_body_set_spin_3d(world, ball, V3(1, 0, 0)));
    OK(marbles_body_apply_torque_3d(world, ball, V3(0, 4, 0)));
    OK(marbles_level_add_floor_3d(world, 0, &surface, &lift));
    surface.user = 3;
    OK(marbles_level_set_surface_3d(world, lift, &surface));
    OK(marbles_level_set_velocity_3d(world, lift, V3(0, 0, 1), V3(0, 0, 0)));

    MarblesLink3 link = marbles_link_default_3d(ball, 0, 2);
    MarblesLinkId id;
    link.point = V3(0, 10, 0);
    OK(marbles_link_add_3d(world, &link, &id));
    MarblesCharacter3 hero = marbles_character_default_3d(V3(5, 0.5f, 0), 0.5f);
    for (int step = 0; step < 11; step++) {
        OK(marbles_world_step(world, 0.1f, &report));
        OK(marbles_character_step_3d(world, &hero, 0.1f));
    }
    OK(marbles_level_surface_3d(world, lift, &surface));
    OK(marbles_body_get_3d(world, ball, &body));
    EXPECT(hero.ground.target.shape == lift && NEAR(hero.position.z, 1) && NEAR(surface.offset.z, 1.1f));
    EXPECT(surface.user == 3 && fabsf(body.position.y - 8) < 0.05f && NEAR(body.spin.x, 1) && NEAR(body.spin.y, 2));

    MarblesBrokenLink3 broken;
    MarblesHit3 hit;
    OK(marbles_link_get_3d(world, id, &link));
    link.breaking_force = 5;
    OK(marbles_link_set_3d(world, id, &link));
    OK(marbles_world_step(world, 0.1f, &report));
    OK(marbles_world_broken_links_3d(world, &broken, 1, &count));
    EXPECT(count == 1 && broken.id == id && broken.link.point.y == 10);
    for (int step = 0; step < 30; step++) OK(marbles_world_step(world, 0.1f, &report));
    OK(marbles_body_contacts_3d(world, ball, &hit, 1, &count));
    EXPECT(count == 1 && hit.target.shape == lift && hit.normal.y == 1);

    MarblesContactForce3 contact;
    MarblesVec3 force, offset;
    MarblesQuat angle;
    OK(marbles_world_contact_forces_3d(world, &contact, 1, &count));
    OK(marbles_level_force_3d(world, lift, &force));
    OK(marbles_level_previous_pose_3d(world, lift, &offset, &angle));
    EXPECT(count == 1 && contact.force.y > 0 && force.y == -contact.force.y && angle.w == 1);
    marbles_world_free(world);
}

static void forces(MarblesWorld *world) {
    MarblesSettings usual = marbles_settings_default();
    MarblesSurface surface = marbles_surface_default();
    MarblesShapeId floor;
    MarblesContactForce contact;
    MarblesVec2 force, offset;
    MarblesBody body;
    float angle;
    surface.velocity.y = 1;
    OK(marbles_world_set_settings(world, &usual));
    OK(marbles_level_add_floor(world, 0, &surface, &floor));
    OK(marbles_body_get(world, add_ball(world, 0, 0.5f), &body));
    for (int step = 0; step < 60; step++) OK(marbles_world_step(world, 1.0f / 60, &report));
    OK(marbles_world_contact_forces(world, &contact, 1, &count));
    OK(marbles_level_force(world, floor, &force));
    OK(marbles_level_previous_pose(world, floor, &offset, &angle));
    EXPECT(count == 1 && contact.other.shape == floor && fabsf(contact.force.y / body.mass - 10) < 0.1f);
    EXPECT(force.y == -contact.force.y && fabsf(60 * offset.y - 59) < 0.01f && angle == 0);
}

// The world is large enough for the worker threads, which stay in the parent.
static void forked_child(MarblesWorld *world) {
    for (int i = 0; i < 40000; i++) add_ball(world, 0.99f * (float)(i % 200), 0.99f * (float)(i / 200));
    OK(marbles_world_step(world, 1.0f / 60, &report));
    pid_t child = fork();
    if (!child) alarm(120);
    OK(marbles_world_step(world, 1.0f / 60, &report));
    int digest = (int)(hash_of(world) % 200), status;
    if (!child) _exit(digest);
    EXPECT(waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == digest);
}

int main(void) {
    EXPECT(!*marbles_last_error() && strchr(marbles_version(), '.'));
    REFUSED(marbles_set_threads(0), MARBLES_INVALID_ARGUMENT, "from 1");
    OK(marbles_set_threads(2));
    REFUSED(marbles_set_threads(1), MARBLES_INVALID_ARGUMENT, "already");
    void (*tests[])(MarblesWorld *) = {settings, bodies, level_and_queries, events, snapshots, null_pointers, spheres,
                                       links, moving_level, characters, slices, forces, forked_child};
    for (size_t test = 0; test < sizeof tests / sizeof *tests; test++) {
        MarblesWorld *world = weightless();
        tests[test](world);
        marbles_world_free(world);
    }
    machines_in_space();
    pair_finder();
    neighbour_finder();
    return 0;
}
