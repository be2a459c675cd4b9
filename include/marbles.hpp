// Worlds that free themselves and throw their errors, over marbles.h. C++17. MIT OR Apache-2.0.
// For whatever these classes leave out: marbles::check(marbles_...(world.get(), ...)).

#ifndef MARBLES_HPP
#define MARBLES_HPP

#include <memory>
#include <optional>
#include <stdexcept>
#include <type_traits>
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
template <int Dimensions>
class BasicWorld {
    // Of two types or functions, the one for this dimension.
    template <class Two, class Three>
    using Either = std::conditional_t<Dimensions == 2, Two, Three>;
    template <class Two, class Three>
    static constexpr Either<Two, Three> either([[maybe_unused]] Two two, [[maybe_unused]] Three three) {
        if constexpr (Dimensions == 2) return two;
        else return three;
    }

public:
    using Vector = Either<MarblesVec2, MarblesVec3>;
    using Settings = Either<MarblesSettings, MarblesSettings3>;
    using Body = Either<MarblesBody, MarblesBody3>;
    using Surface = Either<MarblesSurface, MarblesSurface3>;
    using Link = Either<MarblesLink, MarblesLink3>;
    using Event = Either<MarblesEvent, MarblesEvent3>;
    using Hit = Either<MarblesHit, MarblesHit3>;
    using Slide = Either<MarblesSlide, MarblesSlide3>;

    explicit BasicWorld(const Settings &settings = either(marbles_settings_default, marbles_settings_default_3d)()) {
        MarblesWorld *world = nullptr;
        check(either(marbles_world_new, marbles_world_new_3d)(&settings, &world));
        world_.reset(world);
    }
    MarblesWorld *get() noexcept { return world_.get(); }
    const MarblesWorld *get() const noexcept { return world_.get(); }

    MarblesStepReport step(float dt) { return call<MarblesStepReport>(marbles_world_step, dt); }
    uint64_t hash() const { return call<uint64_t>(marbles_world_hash); }
    Snapshot snapshot() const { return Snapshot(call<MarblesSnapshot *>(marbles_world_snapshot)); }
    void restore(const Snapshot &snapshot) { check(marbles_world_restore(get(), snapshot.get())); }

    void set_events(bool enabled) { check(marbles_world_set_events(get(), enabled)); }
    std::vector<Event> events() const {
        const auto list = either(marbles_world_events, marbles_world_events_3d);
        std::vector<Event> items(call<size_t>(list, nullptr, size_t{0}));
        call<size_t>(list, items.data(), items.size());
        return items;
    }

    MarblesBodyId add(const Body &body) {
        return call<MarblesBodyId>(either(marbles_body_add, marbles_body_add_3d), &body);
    }
    Body body(MarblesBodyId id) const { return call<Body>(either(marbles_body_get, marbles_body_get_3d), id); }
    void set_body(MarblesBodyId id, const Body &body) {
        check(either(marbles_body_set, marbles_body_set_3d)(get(), id, &body));
    }
    void apply_force(MarblesBodyId id, Vector force) {
        check(either(marbles_body_apply_force, marbles_body_apply_force_3d)(get(), id, force));
    }
    void apply_impulse(MarblesBodyId id, Vector impulse) {
        check(either(marbles_body_apply_impulse, marbles_body_apply_impulse_3d)(get(), id, impulse));
    }
    void remove(MarblesBodyId id) { check(marbles_body_remove(get(), id)); }

    MarblesShapeId add_floor(float y, const Surface &surface = plain()) {
        return call<MarblesShapeId>(either(marbles_level_add_floor, marbles_level_add_floor_3d), y, &surface);
    }
    MarblesShapeId add_container(Vector min, Vector max, const Surface &surface = plain()) {
        const auto function = either(marbles_level_add_container, marbles_level_add_container_3d);
        return call<MarblesShapeId>(function, min, max, &surface);
    }
    void remove_shape(MarblesShapeId id) { check(marbles_level_remove(get(), id)); }

    MarblesLinkId add_link(const Link &link) {
        return call<MarblesLinkId>(either(marbles_link_add, marbles_link_add_3d), &link);
    }
    void remove_link(MarblesLinkId id) { check(marbles_link_remove(get(), id)); }
    float link_force(MarblesLinkId id) const { return call<float>(marbles_link_force, id); }

    std::optional<Hit> cast_ray(Vector origin, Vector delta, const MarblesFilter &filter = marbles_filter_default()) const {
        const auto hit = call<Hit>(either(marbles_cast_ray, marbles_cast_ray_3d), origin, delta, &filter);
        return hit.found ? std::optional<Hit>(hit) : std::nullopt;
    }
    Slide move_and_slide(Vector center, float radius, Vector motion, float bounce = 0,
                         const MarblesFilter &filter = marbles_filter_default()) const {
        Slide slide;
        const auto function = either(marbles_move_and_slide, marbles_move_and_slide_3d);
        call<size_t>(function, center, radius, motion, bounce, &filter, &slide, nullptr, size_t{0});
        return slide;
    }

protected:
    static Surface plain() { return either(marbles_surface_default, marbles_surface_default_3d)(); }

    // Calls a function that takes the world first and gives its result last.
    template <class Result, class Function, class... Arguments>
    Result call(Function function, Arguments... arguments) const {
        Result result{};
        check(function(world_.get(), arguments..., &result));
        return result;
    }

private:
    std::unique_ptr<MarblesWorld, Deleter> world_;
};

// A world of circles.
class World : public BasicWorld<2> {
public:
    using BasicWorld::BasicWorld;

    MarblesCircles circles() const { return call<MarblesCircles>(marbles_world_circles); }

    MarblesShapeId add_chain(const std::vector<Vector> &points, const Surface &surface = plain()) {
        return call<MarblesShapeId>(marbles_level_add_chain, points.data(), points.size(), &surface);
    }
    MarblesShapeId add_polygon(const std::vector<Vector> &points, const Surface &surface = plain()) {
        return call<MarblesShapeId>(marbles_level_add_polygon, points.data(), points.size(), &surface);
    }
};

// A world of spheres.
class World3 : public BasicWorld<3> {
public:
    using BasicWorld::BasicWorld;

    MarblesSpheres3 spheres() const { return call<MarblesSpheres3>(marbles_world_spheres); }

    MarblesShapeId add_plane(Vector point, Vector normal, const Surface &surface = plain()) {
        return call<MarblesShapeId>(marbles_level_add_plane, point, normal, &surface);
    }
    // `corners` holds three positions in `vertices` for each triangle.
    MarblesShapeId add_mesh(const std::vector<Vector> &vertices, const std::vector<uint32_t> &corners,
                            const Surface &surface = plain()) {
        if (corners.size() % 3) throw Error(MARBLES_INVALID_ARGUMENT, "each triangle needs 3 corners");
        return call<MarblesShapeId>(marbles_level_add_mesh, vertices.data(), vertices.size(), corners.data(),
                                    corners.size() / 3, &surface);
    }
};

}  // namespace marbles

#endif  // MARBLES_HPP
