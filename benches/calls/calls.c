// The cost of the calls on a world from C, on the worlds of `cargo bench --bench calls`. After `make install`:
// cc -O2 benches/calls/calls.c $(pkg-config --cflags --libs marbles) -o calls && ./calls

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "marbles.h"

enum { STAGES = 4, ROUNDS = 21, ROOM = 400000 };

typedef struct {
    MarblesWorld *world;
    MarblesBodyId body, other;
    MarblesShapeId shape;
    MarblesSnapshot *snapshot;
    size_t bodies;
} Stage;

static MarblesStepReport report;

static void check(MarblesStatus status) {
    if (status != MARBLES_OK) {
        fprintf(stderr, "marbles: %s\n", marbles_last_error());
        exit(1);
    }
}

static MarblesShapeId add_tile(MarblesWorld *world, float x, float y) {
    MarblesSurface surface = marbles_surface_default();
    MarblesVec2 corners[] = {{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}};
    MarblesShapeId id;
    surface.solid = true;
    check(marbles_level_add_polygon(world, corners, 4, &surface, &id));
    return id;
}

static Stage stage(int bodies, int tiles) {
    Stage it = {.bodies = (size_t)bodies};
    MarblesSettings settings = marbles_settings_default();
    MarblesSurface surface = marbles_surface_default();
    int columns = bodies / 10;
    settings.sleep = false;
    check(marbles_world_new(&settings, &it.world));
    check(marbles_level_add_container(it.world, (MarblesVec2){0, -1}, (MarblesVec2){(float)columns, 99}, &surface, &it.shape));
    for (int k = tiles - 1; k >= 0; k--) it.shape = add_tile(it.world, (float)k, -1);
    for (int k = 0; k < bodies; k++) {
        MarblesBody ball = marbles_body_default((MarblesVec2){0.5f + (float)(k % columns), 0.5f + (float)(k / columns)}, 0.49f);
        it.other = it.body;
        check(marbles_body_add(it.world, &ball, &it.body));
    }
    for (int step = 0; step < 30; step++) check(marbles_world_step(it.world, 1.0f / 60, &report));
    check(marbles_world_snapshot(it.world, &it.snapshot));
    return it;
}

static double now(void) {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return 1e6 * (double)(time.tv_sec % 100000) + 1e-3 * (double)time.tv_nsec;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Prints a row: the median time of the calls, each the first after a step.
#define ROW(name, ...)                                                                  \
    printf("| %s |", name);                                                             \
    for (Stage *it = stages; it < stages + STAGES; it++) {                              \
        double times[ROUNDS];                                                           \
        for (int round = 0; round < ROUNDS; round++) {                                  \
            MarblesWorld *world = it->world;                                            \
            check(marbles_world_step(world, 1.0f / 60, &report));                       \
            double start = now();                                                       \
            MarblesStatus all[] = {__VA_ARGS__};                                        \
            times[round] = now() - start;                                               \
            for (size_t call = 0; call < sizeof all / sizeof *all; call++) check(all[call]); \
        }                                                                               \
        qsort(times, ROUNDS, sizeof *times, ascending);                                 \
        printf(" %.2f |%s", times[ROUNDS / 2], it + 1 == stages + STAGES ? "\n" : "");  \
    }

int main(void) {
    static float zeros[ROOM];
    static MarblesBodyId ids[ROOM];
    static MarblesContactForce forces[ROOM];
    static MarblesTarget targets[99];
    static MarblesHit hits[99];
    MarblesVec2 spot = {5, 12}, down = {3, -20}, vector;
    MarblesBody ball = marbles_body_default(spot, 0.5f), body;
    MarblesCharacter hero = marbles_character_default(spot, 0.5f);
    MarblesFilter any = marbles_filter_default();
    MarblesSurface surface;
    MarblesCircles circles;
    MarblesSlide slide;
    MarblesBodyId id;
    uint64_t hash;
    size_t count;
    check(marbles_set_threads(1));
    Stage stages[] = {stage(200, 20), stage(200, 50000), stage(100000, 20), stage(100000, 50000)};
    puts("| µs | 200 bodies | among 50,000 tiles | 100,000 bodies | among 50,000 tiles |\n|---|--:|--:|--:|--:|");
    ROW("step", marbles_world_step(world, 1.0f / 60, &report))
    ROW("add, remove", (check(marbles_body_add(world, &ball, &id)), marbles_body_remove(world, id)))
    ROW("get, set", (check(marbles_body_get(world, it->body, &body)), marbles_body_set(world, it->body, &body)))
    ROW("set_velocity, apply_force", marbles_body_set_velocity(world, it->body, (MarblesVec2){0, 0}), marbles_body_apply_force(world, it->other, down))
    ROW("apply_forces", marbles_world_apply_forces(world, zeros, it->bodies))
    ROW("set_velocities", marbles_world_set_velocities(world, zeros, it->bodies))
    ROW("circles", marbles_world_circles(world, &circles))
    ROW("bodies", marbles_world_bodies(world, ids, ROOM, &count))
    ROW("hash", marbles_world_hash(world, &hash))
    ROW("add_polygon, remove", marbles_level_remove(world, add_tile(world, 5, 20)))
    ROW("surface, set_surface", (check(marbles_level_surface(world, it->shape, &surface)), marbles_level_set_surface(world, it->shape, &surface)))
    ROW("cast_ray", marbles_cast_ray(world, spot, down, &any, hits))
    ROW("cast_circle", marbles_cast_circle(world, spot, 0.5f, down, &any, hits))
    ROW("overlap_circle", marbles_overlap_circle(world, (MarblesVec2){5, 1}, 2, &any, targets, 99, &count))
    ROW("move_and_slide", marbles_move_and_slide(world, spot, 0.5f, down, 0, &any, &slide, hits, 99, &count))
    ROW("character_step", marbles_character_step(world, &hero, 1.0f / 60))
    ROW("body_contacts", marbles_body_contacts(world, it->body, hits, 99, &count))
    ROW("level_force", marbles_level_force(world, it->shape, &vector))
    ROW("contact_forces", marbles_world_contact_forces(world, forces, ROOM, &count))
    ROW("restore", marbles_world_restore(world, it->snapshot))
    return 0;
}
