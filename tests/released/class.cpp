// Compiles only while marbles.hpp keeps all that was released. A release adds its new members here.

#include <type_traits>

#include "marbles.hpp"

using marbles::BasicWorld, marbles::Deleter, marbles::Error, marbles::Snapshot, marbles::World, marbles::World3;
using Points = std::vector<MarblesVec2>;

// The cast picks the overload with exactly this signature.
#define MEMBER(Class, Result, name, ...) static_assert(sizeof(static_cast<Result (Class::*) __VA_ARGS__>(&Class::name)))

MEMBER(World, MarblesWorld *, get, () noexcept);
MEMBER(World, const MarblesWorld *, get, () const noexcept);
MEMBER(World, MarblesStepReport, step, (float));
MEMBER(World, uint64_t, hash, () const);
MEMBER(World, MarblesCircles, circles, () const);
MEMBER(World, MarblesBodyId, add, (const MarblesBody &));
MEMBER(World, MarblesBody, body, (MarblesBodyId) const);
MEMBER(World, void, set_body, (MarblesBodyId, const MarblesBody &));
MEMBER(World, void, remove, (MarblesBodyId));
MEMBER(World, void, apply_force, (MarblesBodyId, MarblesVec2));
MEMBER(World, void, apply_impulse, (MarblesBodyId, MarblesVec2));
MEMBER(World, MarblesShapeId, add_floor, (float, const MarblesSurface &));
MEMBER(World, MarblesShapeId, add_container, (MarblesVec2, MarblesVec2, const MarblesSurface &));
MEMBER(World, MarblesShapeId, add_chain, (const Points &, const MarblesSurface &));
MEMBER(World, MarblesShapeId, add_polygon, (const Points &, const MarblesSurface &));
MEMBER(World, void, remove_shape, (MarblesShapeId));
MEMBER(World, void, set_events, (bool));
MEMBER(World, std::vector<MarblesEvent>, events, () const);
MEMBER(World, std::optional<MarblesHit>, cast_ray, (MarblesVec2, MarblesVec2, const MarblesFilter &) const);
MEMBER(World, MarblesSlide, move_and_slide, (MarblesVec2, float, MarblesVec2, float, const MarblesFilter &) const);
MEMBER(World, Snapshot, snapshot, () const);
MEMBER(World, void, restore, (const Snapshot &));
MEMBER(BasicWorld, MarblesWorld *, get, () noexcept);
MEMBER(BasicWorld, const MarblesWorld *, get, () const noexcept);
MEMBER(BasicWorld, MarblesStepReport, step, (float));
MEMBER(BasicWorld, uint64_t, hash, () const);
MEMBER(BasicWorld, void, remove, (MarblesBodyId));
MEMBER(BasicWorld, MarblesShapeId, add_floor, (float, const MarblesSurface &));
MEMBER(BasicWorld, void, remove_shape, (MarblesShapeId));
MEMBER(BasicWorld, MarblesLinkId, add_link, (const MarblesLink &));
MEMBER(BasicWorld, void, remove_link, (MarblesLinkId));
MEMBER(BasicWorld, float, link_force, (MarblesLinkId) const);
MEMBER(BasicWorld, void, set_events, (bool));
MEMBER(BasicWorld, Snapshot, snapshot, () const);
MEMBER(BasicWorld, void, restore, (const Snapshot &));
MEMBER(World3, MarblesSpheres3, spheres, () const);
MEMBER(World3, std::vector<MarblesEvent3>, events, () const);
MEMBER(World3, MarblesBodyId, add, (const MarblesBody3 &));
MEMBER(World3, MarblesBody3, body, (MarblesBodyId) const);
MEMBER(World3, void, set_body, (MarblesBodyId, const MarblesBody3 &));
MEMBER(World3, void, apply_force, (MarblesBodyId, MarblesVec3));
MEMBER(World3, void, apply_impulse, (MarblesBodyId, MarblesVec3));
MEMBER(World3, MarblesShapeId, add_container, (MarblesVec3, MarblesVec3, const MarblesSurface &));
MEMBER(World3, MarblesShapeId, add_plane, (MarblesVec3, MarblesVec3, const MarblesSurface &));
MEMBER(World3, MarblesShapeId, add_mesh,
       (const std::vector<MarblesVec3> &, const std::vector<uint32_t> &, const MarblesSurface &));
MEMBER(World3, std::optional<MarblesHit3>, cast_ray, (MarblesVec3, MarblesVec3, const MarblesFilter &) const);
MEMBER(World3, MarblesSlide3, move_and_slide, (MarblesVec3, float, MarblesVec3, float, const MarblesFilter &) const);
MEMBER(Error, MarblesStatus, status, () const noexcept);
MEMBER(Deleter, void, operator(), (MarblesWorld *) const noexcept);
MEMBER(Deleter, void, operator(), (MarblesSnapshot *) const noexcept);

static_assert(sizeof(static_cast<void (*)(MarblesStatus)>(&marbles::check)));
static_assert(std::is_same_v<Snapshot, std::unique_ptr<MarblesSnapshot, Deleter>>);
static_assert(std::is_default_constructible_v<World> && std::is_constructible_v<World, const MarblesSettings &>);
static_assert(std::is_nothrow_move_constructible_v<World> && std::is_nothrow_move_assignable_v<World>);
static_assert(std::is_constructible_v<Error, MarblesStatus, const char *> && std::is_copy_constructible_v<Error>);
static_assert(std::is_convertible_v<Error *, std::runtime_error *>);
static_assert(std::is_default_constructible_v<World3> && std::is_constructible_v<World3, const MarblesSettings &>);
static_assert(std::is_nothrow_move_constructible_v<World3> && std::is_nothrow_move_assignable_v<World3>);
static_assert(std::is_convertible_v<World *, BasicWorld *> && std::is_convertible_v<World3 *, BasicWorld *>);
static_assert(!std::is_final_v<World> && !std::is_final_v<World3> && !std::is_final_v<Error>);

// Default arguments, and braces that a new overload could make ambiguous.
void calls(World &world) {
    world.apply_force(1, {0, 1});
    world.apply_impulse(1, {0, 1});
    world.add_floor(0);
    world.add_container({0, 0}, {1, 1});
    world.add_chain({{0, 0}, {1, 1}});
    world.add_polygon({{0, 0}, {1, 1}, {2, 0}});
    world.cast_ray({0, 0}, {1, 1});
    world.move_and_slide({0, 0}, 1, {1, 1});
    world.move_and_slide({0, 0}, 1, {1, 1}, 1);
}

void calls(World3 &world) {
    world.apply_force(1, {0, 1, 0});
    world.apply_impulse(1, {0, 1, 0});
    world.add_container({0, 0, 0}, {1, 1, 1});
    world.add_plane({0, 0, 0}, {0, 1, 0});
    world.add_mesh({{0, 0, 0}, {1, 1, 0}, {2, 0, 0}}, {0, 1, 2});
    world.cast_ray({0, 0, 0}, {1, 1, 1});
    world.move_and_slide({0, 0, 0}, 1, {1, 1, 1});
    world.move_and_slide({0, 0, 0}, 1, {1, 1, 1}, 1);
}
