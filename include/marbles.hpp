// A world that frees itself and throws its errors, over marbles.h. C++17. MIT OR Apache-2.0.
// For whatever this class leaves out: marbles::check(marbles_...(world.get(), ...)).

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

// Can be moved but not copied. Every call on a world that was moved from throws.
class World {
public:
    explicit World(const MarblesSettings &settings = marbles_settings_default()) {
        MarblesWorld *world = nullptr;
        check(marbles_world_new(&settings, &world));
        world_.reset(world);
    }

    MarblesWorld *get() noexcept { return world_.get(); }
    const MarblesWorld *get() const noexcept { return world_.get(); }

    MarblesStepReport step(float dt) { return call<MarblesStepReport>(marbles_world_step, dt); }
    uint64_t hash() const { return call<uint64_t>(marbles_world_hash); }
    MarblesCircles circles() const { return call<MarblesCircles>(marbles_world_circles); }

    MarblesBodyId add(const MarblesBody &body) { return call<MarblesBodyId>(marbles_body_add, &body); }
    MarblesBody body(MarblesBodyId id) const { return call<MarblesBody>(marbles_body_get, id); }
    void set_body(MarblesBodyId id, const MarblesBody &body) { check(marbles_body_set(get(), id, &body)); }
    void remove(MarblesBodyId id) { check(marbles_body_remove(get(), id)); }
    void apply_force(MarblesBodyId id, MarblesVec2 force) {
        check(marbles_body_apply_force(get(), id, force));
    }
    void apply_impulse(MarblesBodyId id, MarblesVec2 impulse) {
        check(marbles_body_apply_impulse(get(), id, impulse));
    }

    MarblesShapeId add_floor(float y, const MarblesSurface &surface = marbles_surface_default()) {
        return call<MarblesShapeId>(marbles_level_add_floor, y, &surface);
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
    void remove_shape(MarblesShapeId id) { check(marbles_level_remove(get(), id)); }

    void set_events(bool enabled) { check(marbles_world_set_events(get(), enabled)); }
    std::vector<MarblesEvent> events() const {
        std::vector<MarblesEvent> events(call<size_t>(marbles_world_events, nullptr, size_t{0}));
        call<size_t>(marbles_world_events, events.data(), events.size());
        return events;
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

    Snapshot snapshot() const { return Snapshot(call<MarblesSnapshot *>(marbles_world_snapshot)); }
    void restore(const Snapshot &snapshot) { check(marbles_world_restore(get(), snapshot.get())); }

private:
    // Calls a function that takes the world first and gives its result last.
    template <class Result, class Function, class... Arguments>
    Result call(Function function, Arguments... arguments) const {
        Result result{};
        check(function(world_.get(), arguments..., &result));
        return result;
    }

    std::unique_ptr<MarblesWorld, Deleter> world_;
};

}  // namespace marbles

#endif  // MARBLES_HPP
