// The C programs in the docs of the last release, with what they leave to the reader.

#include <stdio.h>

#include "marbles.h"

static int collisions;

static void collide(uint32_t i, uint32_t j) { collisions += i + j == 1; }

static float world(void) {
    MarblesSettings settings = marbles_settings_default();
    MarblesWorld *world;
    if (marbles_world_new(&settings, &world) != MARBLES_OK) puts(marbles_last_error());

    MarblesBody ball = marbles_body_default((MarblesVec2){0, 3}, 0.5f);
    MarblesBodyId id;
    marbles_body_add(world, &ball, &id);

    MarblesStepReport report;
    marbles_world_step(world, 1.0f / 60, &report);
    marbles_body_get(world, id, &ball);
    marbles_world_free(world);
    return ball.position.y;
}

static void pairs(const float *centers, const float *radii, size_t count) {
    MarblesFinderSettings settings = marbles_finder_settings_default();
    settings.dimensions = 3;
    MarblesFinder *finder;
    marbles_finder_new(&settings, &finder);

    MarblesPairs pairs;  // each frame; `centers` holds x, y and z of each sphere in turn
    marbles_finder_circles(finder, centers, radii, count, 0, &pairs);
    for (size_t k = 0; k < pairs.count; k++) collide(pairs.items[k].i, pairs.items[k].j);
}

int main(void) {
    pairs((float[]){0, 0, 0, 0, 0, 1, 5, 5, 5}, (float[]){1, 1, 1}, 3);
    return !(world() < 3 && collisions == 1);
}
