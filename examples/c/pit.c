// Drops 300 balls over a ridge, kicks one, and prints the hash that pit.rs prints.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "marbles.h"

static void check(MarblesStatus status) {
    if (status != MARBLES_OK) {
        fprintf(stderr, "marbles: %s\n", marbles_last_error());
        exit(1);
    }
}

int main(void) {
    MarblesSettings settings = marbles_settings_default();
    MarblesWorld *world;
    check(marbles_world_new(&settings, &world));

    MarblesSurface surface = marbles_surface_default();
    MarblesVec2 ridge[] = {{4, 2}, {10, 5}, {16, 2}};
    MarblesShapeId shape;
    check(marbles_level_add_container(world, (MarblesVec2){0, 0}, (MarblesVec2){20, 40}, &surface, &shape));
    check(marbles_level_add_chain(world, ridge, 3, &surface, &shape));

    MarblesBodyId last;
    for (int i = 0; i < 300; i++) {
        MarblesVec2 position = {1 + 1.25f * (float)(i % 15), 8 + 1.25f * (float)(i / 15)};
        MarblesBody ball = marbles_body_default(position, 0.5f);
        ball.restitution = 0.25f;
        check(marbles_body_add(world, &ball, &last));
    }
    check(marbles_body_apply_impulse(world, last, (MarblesVec2){-8, 2}));

    MarblesStepReport report;
    for (int step = 0; step < 240; step++) {
        check(marbles_world_step(world, 1.0f / 60, &report));
    }

    uint64_t hash;
    check(marbles_world_hash(world, &hash));
    printf("%zu contacts, hash %016" PRIx64 "\n", report.contacts, hash);
    marbles_world_free(world);
    return 0;
}
