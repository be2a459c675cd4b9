// The C++ program in the docs of the last release.

#include "marbles.hpp"

int main() {
    marbles::World world;
    world.add_floor(0);
    MarblesBodyId id = world.add(marbles_body_default({0, 3}, 0.5f));
    world.step(1.0f / 60);
    float height = world.body(id).position.y;
    marbles::check(marbles_body_wake(world.get(), id));
    return !(height < 3);
}
