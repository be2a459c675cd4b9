// The parts of marbles.hpp that the example leaves out. scripts/check-c.sh runs it.

#include <cmath>
#include <utility>

#include "expect.h"
#include "marbles.hpp"

template <class Call>
static MarblesStatus thrown(Call call) {
    try {
        call();
        return MARBLES_OK;
    } catch (const marbles::Error &error) {
        EXPECT(*error.what());
        return error.status();
    }
}

int main() {
    marbles::World first;
    const MarblesShapeId ground = first.add_floor(0);
    const MarblesBodyId ball = first.add(marbles_body_default({0, 3}, 0.5f));
    marbles::World world = std::move(first);
    EXPECT(thrown([&] { first.step(0.1f); }) == MARBLES_NULL_POINTER);

    MarblesBody body = world.body(ball);
    body.position.y = 0.5f;
    world.set_body(ball, body);
    world.apply_force(ball, {0, -1});
    world.set_events(true);
    world.step(1.0f / 60);
    EXPECT(world.events().size() == 1 && world.events()[0].other.shape == ground);
    EXPECT(world.circles().count == 1);

    const MarblesShapeId wedge = world.add_polygon({{4, 0}, {4, 9}, {6, 0}});
    EXPECT(std::fabs(world.move_and_slide({2, 2}, 0.5f, {5, 0}).position.x - 3.5f) < 1e-3f);
    EXPECT(world.cast_ray({2, 2}, {5, 0})->target.shape == wedge);
    world.remove_shape(wedge);
    EXPECT(!world.cast_ray({2, 2}, {5, 0}));
    world.remove(ball);
    EXPECT(thrown([&] { world.body(ball); }) == MARBLES_STALE_HANDLE);

    marbles::World3 space;
    space.add_container({-9, -9, -9}, {9, 9, 9});
    space.add_plane({0, 0, 2}, {0, 0, -1});
    const MarblesShapeId table = space.add_mesh({{-5, 0, -5}, {5, 0, -5}, {0, 0, 5}}, {0, 1, 2});
    EXPECT(thrown([&] { space.add_mesh({{0, 0, 0}}, {0, 0}); }) == MARBLES_INVALID_ARGUMENT);
    const MarblesBodyId sphere = space.add(marbles_body_default_3d({0, 3, 0}, 0.5f));
    space.set_body(sphere, marbles_body_default_3d({0, 0.5f, 0}, 0.5f));
    space.apply_force(sphere, {0, -1, 0});
    space.apply_impulse(sphere, {0, 0, 0.1f});
    space.set_events(true);
    space.step(1.0f / 60);
    EXPECT(space.events().at(0).other.shape == table && space.spheres().z[0] == space.body(sphere).position.z);
    EXPECT(space.cast_ray({1, 2, 0}, {0, -4, 0})->time == 0.5f);
    EXPECT(std::fabs(space.move_and_slide({2, 2, 0}, 0.5f, {0, 0, 5}).position.z - 1.5f) < 1e-3f);
}
