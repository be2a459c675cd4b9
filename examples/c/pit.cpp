// The scene of pit.c in C++, rolled back once on the way. It prints the same hash.

#include <cinttypes>
#include <cstdio>

#include "marbles.hpp"

static MarblesStepReport advance(marbles::World &world, int steps) {
    MarblesStepReport report{};
    for (int step = 0; step < steps; step++) report = world.step(1.0f / 60);
    return report;
}

int main() try {
    marbles::World world;
    world.add_container({0, 0}, {20, 40});
    world.add_chain({{4, 2}, {10, 5}, {16, 2}});

    MarblesBodyId last = 0;
    for (int i = 0; i < 300; i++) {
        MarblesBody ball = marbles_body_default({1 + 1.25f * float(i % 15), 8 + 1.25f * float(i / 15)}, 0.5f);
        ball.restitution = 0.25f;
        last = world.add(ball);
    }
    world.apply_impulse(last, {-8, 2});

    advance(world, 100);
    const marbles::Snapshot earlier = world.snapshot();
    world.remove(last);
    advance(world, 30);
    world.restore(earlier);
    const MarblesStepReport report = advance(world, 140);

    std::printf("%zu contacts, hash %016" PRIx64 "\n", report.contacts, world.hash());
} catch (const marbles::Error &error) {
    std::fprintf(stderr, "marbles: %s\n", error.what());
    return 1;
}
