// The Python layer checks every value. These functions check only what could corrupt memory.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "physics/archive.hpp"
#include "physics/bodies.hpp"
#include "physics/queries.hpp"
#include "physics/sleep.hpp"
#include "physics/step.hpp"
#include "physics/touches.hpp"

namespace nb = nanobind;

namespace jounce::bindings {
namespace {

using namespace physics;

template <class T, class... Shape>
using Array = nb::ndarray<T, Shape..., nb::c_contig, nb::device::cpu>;
using Slots = Array<const std::int32_t, nb::ndim<1>>;
using XY = std::array<double, 2>;

struct SharedShape {
  std::shared_ptr<const Shape> shape;
};

Vec64 vec(XY pair) { return {pair[0], pair[1]}; }

int body_in(const World& world, int slot) {
  if (slot <= 0 || slot >= std::ssize(world.bodies) || world.bodies[slot].id == 0)
    throw nb::index_error("no such body");
  return slot;
}

int joint_in(const World& world, int slot) {
  if (slot < 0 || slot >= std::ssize(world.joints) || world.joints[slot].id == 0)
    throw nb::index_error("no such joint");
  return slot;
}

template <class T>
std::vector<T> column(nb::handle record, const char* name) {
  const auto array = nb::cast<Array<const T>>(record.attr(name));
  return std::vector<T>(array.data(), array.data() + array.size());
}

std::vector<Vec64> points(nb::handle record, const char* name) {
  const auto array = nb::cast<Array<const double, nb::shape<-1, 2>>>(record.attr(name));
  std::vector<Vec64> result;
  for (std::size_t i = 0; i < array.shape(0); ++i) result.push_back({array(i, 0), array(i, 1)});
  return result;
}

void read_arcs(nb::handle arcs, Blueprint& blueprint) {
  const auto starts = points(arcs, "starts");
  const auto start_normals = points(arcs, "start_normals");
  const auto end_normals = points(arcs, "end_normals");
  const auto curvatures = column<double>(arcs, "curvatures");
  const auto following = column<int>(arcs, "following");
  const auto plain = column<bool>(arcs, "plain");
  for (std::size_t i = 0; i < starts.size(); ++i) {
    blueprint.arcs.push_back(
        {starts[i], start_normals.at(i), end_normals.at(i), curvatures.at(i), following.at(i), plain.at(i)});
  }
  blueprint.arc_of_vertex = column<int>(arcs, "of_vertex");
  blueprint.bulge = nb::cast<double>(arcs.attr("bulge"));
  blueprint.dent = nb::cast<double>(arcs.attr("dent"));
  const auto exists = [&](int arc) { return arc >= 0 && arc < std::ssize(starts); };
  if (!std::ranges::all_of(following, exists) || !std::ranges::all_of(blueprint.arc_of_vertex, exists) ||
      blueprint.arc_of_vertex.size() != blueprint.vertices.size()) {
    throw nb::value_error("no such arc");
  }
}

// From a Collider of jounce/_geometry/collider.py.
void make_shape(SharedShape* self, nb::handle collider) {
  Blueprint blueprint;
  blueprint.vertices = points(collider, "vertices");
  blueprint.starts = column<int>(collider, "starts");
  blueprint.radii = column<double>(collider, "radii");
  blueprint.area = nb::cast<double>(collider.attr("area"));
  blueprint.moment = nb::cast<double>(collider.attr("moment"));
  blueprint.wobble = nb::cast<double>(collider.attr("wobble"));
  blueprint.centroid = vec(nb::cast<XY>(collider.attr("centroid")));
  if (const nb::object arcs = collider.attr("arcs"); !arcs.is_none()) read_arcs(arcs, blueprint);
  const std::vector<int>& starts = blueprint.starts;
  const int most = blueprint.arcs.empty() ? 1 : Piece::kMostVertices;
  bool valid = starts.size() == blueprint.radii.size() + 1 && starts[0] == 0 &&
               starts.back() == std::ssize(blueprint.vertices);
  for (std::size_t i = 1; valid && i < starts.size(); ++i)
    valid = starts[i] > starts[i - 1] && starts[i] <= starts[i - 1] + most;
  if (!valid) throw nb::value_error("a piece must have one vertex, or up to 8 and arcs");
  new (self) SharedShape{std::make_shared<Shape>(std::move(blueprint))};
}

// Rows of BODY_STATE, in jounce/_frames/layers/bodies.py, at the fraction `lag` of a step before now.
void read_rows(const World& world, Slots slots, double lag, Array<double, nb::shape<-1, 10>> rows) {
  if (rows.shape(0) != slots.size()) throw nb::value_error("one row is needed for each body");
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const Body& body = world.bodies[body_in(world, slots(i))];
    const Shape& shape = *world.shapes[slots(i)];
    const double look_lag = body.look_changed_at == world.steps - 1 ? lag : 0;
    const double scale = std::lerp(body.settings.scale, body.previous_scale, look_lag);
    const double degrees = std::lerp(body.degrees, body.previous_degrees, lag);
    const Vec64 moved = (body.previous_centre - body.centre) * lag, centre = body.centre + moved;
    const Vec64 origin = degrees == body.degrees ? body.origin + moved
                                                 : centre - rotate(turn_of_degrees(degrees),
                                                                   shape.blueprint.centroid * shape.scale);
    const double opacity = std::lerp(body.settings.opacity, body.previous_opacity, look_lag);
    const double row[] = {origin.x,        origin.y,        degrees,   scale,    opacity,
                          body.velocity.x, body.velocity.y, body.spin, centre.x, centre.y};
    std::ranges::copy(row, &rows(i, 0));
  }
}

struct BodyState {
  Body body;
  bool awake;
};

// A place on a body's outline, and its distance from where a query began.
struct Found {
  std::int64_t id;
  Vec point, normal;
  float distance;
};

template <class T>
std::pair<T, T> pair_of(Vector<T> vector) {
  return {vector.x, vector.y};
}

void bind_records(nb::module_ module) {
  nb::class_<BodyState>(module, "BodyState")
      .def_prop_ro("position", [](const BodyState& state) { return pair_of(state.body.origin); })
      .def_prop_ro("angle", [](const BodyState& state) { return state.body.degrees; })
      .def_prop_ro("velocity", [](const BodyState& state) { return pair_of(state.body.velocity); })
      .def_prop_ro("angular_velocity", [](const BodyState& state) { return state.body.spin; })
      .def_prop_ro("center_of_mass", [](const BodyState& state) { return pair_of(state.body.centre); })
      .def_prop_ro("mass", [](const BodyState& state) { return state.body.mass; })
      .def_prop_ro("inertia", [](const BodyState& state) { return state.body.inertia; })
      .def_ro("awake", &BodyState::awake);
  nb::class_<Found>(module, "Found")
      .def_ro("id", &Found::id)
      .def_prop_ro("point", [](const Found& found) { return pair_of(found.point); })
      .def_prop_ro("normal", [](const Found& found) { return pair_of(found.normal); })
      .def_ro("distance", &Found::distance);
  nb::class_<Event>(module, "Event")
      .def_prop_ro("type",
                   [](const Event& event) {
                     constexpr std::array kNames{"collision", "separation", "enter", "leave", "break"};
                     return kNames.at(static_cast<std::size_t>(event.type));
                   })
      .def_ro("a", &Event::a)
      .def_ro("b", &Event::b)
      .def_prop_ro("point", [](const Event& event) { return pair_of(event.point); })
      .def_prop_ro("normal", [](const Event& event) { return pair_of(event.normal); })
      .def_ro("speed", &Event::speed);
  nb::class_<Field>(module, "Field")
      .def_static(
          "wind",
          [](XY velocity, float strength, std::optional<std::array<float, 4>> region) {
            const auto [left, top, right, bottom] = region.value_or(std::array{-kFar, -kFar, kFar, kFar});
            return Field{
                Field::Type::kWind, narrow(vec(velocity)), strength, 1, {{left, top}, {right, bottom}}};
          },
          nb::arg("velocity"), nb::arg("strength"), nb::arg("region").none())
      .def_static("attractor", [](XY position, float strength, float radius) {
        return Field{Field::Type::kAttractor, narrow(vec(position)), strength, radius, {}};
      });
}

void bind_settings(nb::module_ module) {
  nb::enum_<Kind>(module, "Kind")
      .value("dynamic", Kind::kDynamic)
      .value("kinematic", Kind::kKinematic)
      .value("static", Kind::kStatic);
  nb::class_<BodySettings>(module, "BodySettings")
      .def(nb::init<>())
      .def_rw("kind", &BodySettings::kind)
      .def_rw("density", &BodySettings::density)
      .def_rw("friction", &BodySettings::friction)
      .def_rw("restitution", &BodySettings::restitution)
      .def_rw("drag", &BodySettings::drag)
      .def_rw("angular_drag", &BodySettings::angular_drag)
      .def_rw("gravity_scale", &BodySettings::gravity_scale)
      .def_rw("scale", &BodySettings::scale)
      .def_rw("opacity", &BodySettings::opacity)
      .def_rw("group", &BodySettings::group)
      .def_rw("fixed_rotation", &BodySettings::fixed_rotation)
      .def_rw("sensor", &BodySettings::sensor)
      .def_rw("solid", &BodySettings::solid)
      .def_rw("waiting", &BodySettings::waiting);
  nb::enum_<JointType>(module, "JointType")
      .value("hinge", JointType::kHinge)
      .value("slider", JointType::kSlider)
      .value("weld", JointType::kWeld)
      .value("wheel", JointType::kWheel)
      .value("rod", JointType::kRod)
      .value("rope", JointType::kRope)
      .value("spring", JointType::kSpring)
      .value("grab", JointType::kGrab);
  nb::class_<JointSettings>(module, "JointSettings")
      .def("__init__",
           [](JointSettings* self, JointType type, int a, int b, XY anchor_a, XY anchor_b, XY axis,
              double rest_angle) {
             new (self) JointSettings{type, a, b, vec(anchor_a), vec(anchor_b), vec(axis), rest_angle};
           })
      .def_rw("length", &JointSettings::length)
      .def_rw("lower", &JointSettings::lower)
      .def_rw("upper", &JointSettings::upper)
      .def_rw("motor_speed", &JointSettings::motor_speed)
      .def_rw("motor_strength", &JointSettings::motor_strength)
      .def_rw("motor_adapts", &JointSettings::motor_adapts)
      .def_rw("frequency", &JointSettings::frequency)
      .def_rw("damping", &JointSettings::damping)
      .def_rw("breaking_force", &JointSettings::breaking_force)
      .def_rw("collide", &JointSettings::collide);
}

void bind_bodies(nb::class_<World>& world_class) {
  world_class
      .def("add_body",
           [](World& world, std::int64_t id, const SharedShape& shape, const BodySettings& settings) {
             return add_body(world, id, shape.shape, settings);
           })
      .def("remove_body", [](World& world, int slot) { remove_body(world, body_in(world, slot)); })
      .def("settings",
           [](const World& world, int slot) { return world.bodies[body_in(world, slot)].settings; })
      .def("configure",
           [](World& world, int slot, const BodySettings& settings) {
             configure_body(world, body_in(world, slot), settings);
           })
      .def("place", [](World& world, int slot, double x, double y,
                       double degrees) { place_body(world, body_in(world, slot), {x, y}, degrees); })
      .def("set_velocity", [](World& world, int slot, double x, double y,
                              double spin) { set_velocity(world, body_in(world, slot), {x, y}, spin); })
      .def("add_force",
           [](World& world, int slot, double x, double y, double torque) {
             Body& body = world.bodies[body_in(world, slot)];
             if (body.settings.kind != Kind::kDynamic) return;
             body.force += {x, y}, body.torque += torque;
             wake(world, slot);
           })
      .def("state",
           [](const World& world, int slot) {
             const Body& body = world.bodies[body_in(world, slot)];
             return BodyState{body, world.motions[slot].awake()};
           })
      .def("read", &read_rows)
      .def("read_masses", [](const World& world, Slots slots, Array<double, nb::shape<-1, 2>> rows) {
        for (std::size_t i = 0; i < std::min(slots.size(), rows.shape(0)); ++i) {
          const Body& body = world.bodies[body_in(world, slots(i))];
          const bool dynamic = body.settings.kind == Kind::kDynamic;
          rows(i, 0) = dynamic ? body.mass : 0, rows(i, 1) = dynamic ? body.inertia : 0;
        }
      });
}

void bind_joints(nb::class_<World>& world_class) {
  world_class
      .def("add_joint",
           [](World& world, std::int64_t id, const JointSettings& settings) {
             body_in(world, settings.a);
             if (settings.b != 0 && body_in(world, settings.b) == settings.a)
               throw nb::value_error("one body");
             return add_joint(world, id, settings);
           })
      .def("configure_joint",
           [](World& world, int slot, const JointSettings& settings) {
             const JointSettings& old = world.joints[joint_in(world, slot)].settings;
             if (old.a != settings.a || old.b != settings.b) throw nb::value_error("other bodies");
             configure_joint(world, slot, settings);
           })
      .def("remove_joint", [](World& world, int slot) { remove_joint(world, joint_in(world, slot)); })
      .def("reaction", [](const World& world, int slot) {
        const Twist<double> reaction = world.joints[joint_in(world, slot)].reaction;
        return std::pair(pair_of(reaction.linear), reaction.angular);
      });
}

void bind_queries(nb::class_<World>& world_class) {
  world_class
      .def("cast_ray",
           [](const World& world, XY from, XY to) {
             const auto hit = cast_ray(world, narrow(vec(from)), narrow(vec(to)));
             if (!hit) return std::optional<Found>();
             const float distance = length(hit->point - narrow(vec(from)));
             return std::optional(Found{world.bodies[hit->body].id, hit->point, hit->normal, distance});
           })
      .def("near",
           [](const World& world, XY point, float within) {
             std::vector<Found> found;
             const Vec at = narrow(vec(point));
             world.grid.query(Box{at, at}.grown(within), [&](int body) {
               const auto [hit, distance] = nearest_on(world, body, at, within);
               if (distance <= within)
                 found.push_back({world.bodies[body].id, hit.point, hit.normal, distance});
             });
             return found;
           })
      .def("in_box", [](const World& world, XY low, XY high) {
        std::vector<std::int64_t> ids;
        world.grid.query({narrow(vec(low)), narrow(vec(high))},
                         [&](int body) { ids.push_back(world.bodies[body].id); });
        return ids;
      });
}

}  // namespace

void bind_physics(nb::module_ module) {
  bind_settings(module);
  bind_records(module);
  nb::class_<SharedShape>(module, "Shape")
      .def("__init__",
           [](SharedShape* self) { new (self) SharedShape{std::make_shared<Shape>(Blueprint{})}; })
      .def("__init__", &make_shape);

  nb::class_<World> world_class(module, "World");
  world_class.def(nb::init<double, bool, int>())
      .def("copy", [](const World& world) { return World(world); })
      .def("assign", [](World& world, const World& other) { world = other; })
      .def("__getstate__",
           [](World& world) {
             const std::vector<char> bytes = save(world);
             return nb::bytes(bytes.data(), bytes.size());
           })
      .def("__setstate__",
           [](World* self, nb::bytes bytes) { new (self) World(load({bytes.c_str(), bytes.size()})); })
      .def("step",
           [](World& world) {
             const nb::gil_scoped_release release;
             step(world);
           })
      .def("take_events", [](World& world) { return std::exchange(world.events, {}); })
      .def("report_touches", &report_touches)
      .def("at_rest", &at_rest)
      .def("set_gravity",
           [](World& world, XY gravity) {
             if (world.gravity.x == gravity[0] && world.gravity.y == gravity[1]) return;
             world.gravity = vec(gravity);
             wake_all(world);
           })
      .def("set_fields", [](World& world, const std::vector<Field>& fields) {
        world.fields = fields;
        wake_all(world);
      });
  bind_bodies(world_class);
  bind_joints(world_class);
  bind_queries(world_class);
}

}  // namespace jounce::bindings
