// Worlds that free themselves and throw their errors, over marbles.h. C++17. MIT OR Apache-2.0.
// For whatever these classes leave out: marbles::check(marbles_...(world.get(), ...)).

#ifndef MARBLES_HPP
#define MARBLES_HPP

#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

#include "marbles.h"

namespace marbles {

class Error : public std::runtime_error {
public:
    Error(MarblesStatus status, const char *message) : runtime_error(message), status_(status) {}
    MarblesStatus status() const noexcept { return status_; }

private:
    MarblesStatus status_;
};

inline void check(MarblesStatus status) {
    if (status != MARBLES_OK) throw Error(status, marbles_last_error());
}

struct Deleter {
    void operator()(MarblesWorld *world) const noexcept { marbles_world_free(world); }
    void operator()(MarblesSnapshot *snapshot) const noexcept { marbles_snapshot_free(snapshot); }
};

using Snapshot = std::unique_ptr<MarblesSnapshot, Deleter>;

// What worlds of both dimensions have. One can be moved but not copied. Every call on a world that
// was moved from throws.
class BasicWorld {
public:
    MarblesWorld *get() noexcept { return world_.get(); }
    const MarblesWorld *get() const noexcept { return world_.get(); }

    MarblesStepReport step(float dt) { return call<MarblesStepReport>(marbles_world_step, dt); }
    uint64_t hash() const { return call<uint64_t>(marbles_world_hash); }
    void remove(MarblesBodyId id) { check(marbles_body_remove(get(), id)); }
    MarblesShapeId add_floor(float y, const MarblesSurface &surface = marbles_surface_default()) {
        return call<MarblesShapeId>(marbles_level_add_floor, y, &surface);
    }
    void remove_shape(MarblesShapeId id) { check(marbles_level_remove(get(), id)); }
    MarblesLinkId add_link(const MarblesLink &link) { return call<MarblesLinkId>(marbles_link_add, &link); }
    void remove_link(MarblesLinkId id) { check(marbles_link_remove(get(), id)); }
    float link_force(MarblesLinkId id) const { return call<float>(marbles_link_force, id); }

    void set_events(bool enabled) { check(marbles_world_set_events(get(), enabled)); }
    Snapshot snapshot() const { return Snapshot(call<MarblesSnapshot *>(marbles_world_snapshot)); }
    void restore(const Snapshot &snapshot) { check(marbles_world_restore(get(), snapshot.get())); }

protected:
    BasicWorld(decltype(marbles_world_new) *make, const MarblesSettings &settings) {
        MarblesWorld *world = nullptr;
        check(make(&settings, &world));
        world_.reset(world);
    }

    // Calls a function that takes the world first and gives its result last.
    template <class Result, class Function, class... Arguments>
    Result call(Function function, Arguments... arguments) const {
        Result result{};
        check(function(world_.get(), arguments..., &result));
        return result;
    }

    template <class Item, class Function>
    std::vector<Item> list(Function function) const {
        std::vector<Item> items(call<size_t>(function, nullptr, size_t{0}));
        call<size_t>(function, items.data(), items.size());
        return items;
    }

private:
    std::unique_ptr<MarblesWorld, Deleter> world_;
};

// A world of circles.
class World : public BasicWorld {
public:
    explicit World(const MarblesSettings &settings = marbles_settings_default())
        : BasicWorld(marbles_world_new, settings) {}

    MarblesCircles circles() const { return call<MarblesCircles>(marbles_world_circles); }
    std::vector<MarblesEvent> events() const { return list<MarblesEvent>(marbles_world_events); }

    MarblesBodyId add(const MarblesBody &body) { return call<MarblesBodyId>(marbles_body_add, &body); }
    MarblesBody body(MarblesBodyId id) const { return call<MarblesBody>(marbles_body_get, id); }
    void set_body(MarblesBodyId id, const MarblesBody &body) { check(marbles_body_set(get(), id, &body)); }
    void apply_force(MarblesBodyId id, MarblesVec2 force) {
        check(marbles_body_apply_force(get(), id, force));
    }
    void apply_impulse(MarblesBodyId id, MarblesVec2 impulse) {
        check(marbles_body_apply_impulse(get(), id, impulse));
    }

    MarblesShapeId add_container(MarblesVec2 min, MarblesVec2 max,
                                 const MarblesSurface &surface = marbles_surface_default()) {
        return call<MarblesShapeId>(marbles_level_add_container, min, max, &surface);
    }
    MarblesShapeId add_chain(const std::vector<MarblesVec2> &points,
                             const MarblesSurface &surface = marbles_surface_default()) {
        return call<MarblesShapeId>(marbles_level_add_chain, points.data(), points.size(), &surface);
    }
    MarblesShapeId add_polygon(const std::vector<MarblesVec2> &points,
                               const MarblesSurface &surface = marbles_surface_default()) {
        return call<MarblesShapeId>(marbles_level_add_polygon, points.data(), points.size(), &surface);
    }

    std::optional<MarblesHit> cast_ray(MarblesVec2 origin, MarblesVec2 delta,
                                       const MarblesFilter &filter = marbles_filter_default()) const {
        const auto hit = call<MarblesHit>(marbles_cast_ray, origin, delta, &filter);
        return hit.found ? std::optional<MarblesHit>(hit) : std::nullopt;
    }
    MarblesSlide move_and_slide(MarblesVec2 center, float radius, MarblesVec2 motion, float bounce = 0,
                                const MarblesFilter &filter = marbles_filter_default()) const {
        MarblesSlide slide;
        call<size_t>(marbles_move_and_slide, center, radius, motion, bounce, &filter, &slide, nullptr, size_t{0});
        return slide;
    }
};

// A world of spheres.
class World3 : public BasicWorld {
public:
    explicit World3(const MarblesSettings &settings = marbles_settings_default())
        : BasicWorld(marbles_world_new_3d, settings) {}

    MarblesSpheres3 spheres() const { return call<MarblesSpheres3>(marbles_world_spheres); }
    std::vector<MarblesEvent3> events() const { return list<MarblesEvent3>(marbles_world_events_3d); }

    MarblesBodyId add(const MarblesBody3 &body) { return call<MarblesBodyId>(marbles_body_add_3d, &body); }
    MarblesBody3 body(MarblesBodyId id) const { return call<MarblesBody3>(marbles_body_get_3d, id); }
    void set_body(MarblesBodyId id, const MarblesBody3 &body) { check(marbles_body_set_3d(get(), id, &body)); }
    void apply_force(MarblesBodyId id, MarblesVec3 force) {
        check(marbles_body_apply_force_3d(get(), id, force));
    }
    void apply_impulse(MarblesBodyId id, MarblesVec3 impulse) {
        check(marbles_body_apply_impulse_3d(get(), id, impulse));
    }

    MarblesShapeId add_container(MarblesVec3 min, MarblesVec3 max,
                                 const MarblesSurface &surface = marbles_surface_default()) {
        return call<MarblesShapeId>(marbles_level_add_container_3d, min, max, &surface);
    }
    MarblesShapeId add_plane(MarblesVec3 point, MarblesVec3 normal,
                             const MarblesSurface &surface = marbles_surface_default()) {
        return call<MarblesShapeId>(marbles_level_add_plane, point, normal, &surface);
    }
    // `corners` holds three positions in `vertices` for each triangle.
    MarblesShapeId add_mesh(const std::vector<MarblesVec3> &vertices, const std::vector<uint32_t> &corners,
                            const MarblesSurface &surface = marbles_surface_default()) {
        if (corners.size() % 3) throw Error(MARBLES_INVALID_ARGUMENT, "each triangle needs 3 corners");
        return call<MarblesShapeId>(marbles_level_add_mesh, vertices.data(), vertices.size(), corners.data(),
                                    corners.size() / 3, &surface);
    }

    std::optional<MarblesHit3> cast_ray(MarblesVec3 origin, MarblesVec3 delta,
                                        const MarblesFilter &filter = marbles_filter_default()) const {
        const auto hit = call<MarblesHit3>(marbles_cast_ray_3d, origin, delta, &filter);
        return hit.found ? std::optional<MarblesHit3>(hit) : std::nullopt;
    }
    MarblesSlide3 move_and_slide(MarblesVec3 center, float radius, MarblesVec3 motion, float bounce = 0,
                                 const MarblesFilter &filter = marbles_filter_default()) const {
        MarblesSlide3 slide;
        call<size_t>(marbles_move_and_slide_3d, center, radius, motion, bounce, &filter, &slide, nullptr, size_t{0});
        return slide;
    }
};

}  // namespace marbles

#endif  // MARBLES_HPP
