// The Python layer checks every value. These functions check only what could corrupt memory.
#include "bindings/records.hpp"
#include "engine/cast.hpp"
#include "physics/loads.hpp"
#include "physics/shape_cast.hpp"
#include "physics/touches.hpp"

namespace nb = nanobind;

namespace jounce::bindings {
namespace {

using namespace physics;

template <class T, class... Shape>
using Array = nb::ndarray<T, Shape..., nb::c_contig, nb::device::cpu>;
using Slots = Array<const std::int32_t, nb::ndim<1>>;

using SharedShape = Shared<Shape>;

int body_in(const World& world, int slot) {
  if (slot <= 0 || slot >= std::ssize(world.bodies) || world.bodies[slot].id == 0)
    throw nb::index_error("no such body");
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

std::shared_ptr<const Mesh> read_mesh(nb::handle source) {
  Mesh mesh{{}, {}, nb::cast<int>(source.attr("solid")), column<int>(source, "following")};
  for (const Vec64 node : points(source, "nodes")) mesh.nodes.push_back(narrow(node));
  const std::vector<int> nodes = column<int>(source, "elements");
  mesh.elements.resize(nodes.size() / 6);
  for (std::size_t i = 0; i < 6 * mesh.elements.size(); ++i) mesh.elements[i / 6][i % 6] = nodes[i];
  const auto exists = [&](int node) { return node >= 0 && node < std::ssize(mesh.nodes); };
  if (!std::ranges::all_of(nodes, exists) || mesh.following.size() != mesh.nodes.size() ||
      !std::ranges::all_of(mesh.following, [&](int node) { return node == -1 || exists(node); }) ||
      mesh.solid < 1 || mesh.solid > std::ssize(mesh.elements)) {
    throw nb::value_error("no such node");
  }
  return std::make_shared<Mesh>(std::move(mesh));
}

// From a Collider of jounce/_geometry/collider.py, and a Mesh of mesh.py there or None.
void make_shape(SharedShape* self, nb::handle collider, nb::handle mesh) {
  Blueprint blueprint;
  if (!mesh.is_none()) blueprint.mesh = read_mesh(mesh);
  blueprint.vertices = points(collider, "vertices");
  blueprint.starts = column<int>(collider, "starts");
  blueprint.radii = column<double>(collider, "radii");
  blueprint.area = nb::cast<double>(collider.attr("area"));
  blueprint.moment = nb::cast<double>(collider.attr("moment"));
  blueprint.wobble = nb::cast<double>(collider.attr("wobble"));
  blueprint.centroid = nb::cast<Vec64>(collider.attr("centroid"));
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

// At the fraction `lag` of a step before now. Round a blow, it is that of the nearer step.
std::pair<Vec64, double> velocity_of(const World& world, int slot, double lag) {
  const Body& body = world.bodies[slot];
  if (lag == 0 || body.edited || !world.motions[slot].moving()) return {body.velocity, body.spin};
  const double back = has_had_blow(world, slot) ? std::round(lag) : lag;
  return {body.velocity - body.last_gain.linear * back, body.spin - body.last_gain.angular / kRadian * back};
}

// Rows of BODY_STATE, in jounce/_frames/layers/bodies.py, at the fraction `lag` of a step before now.
void read_rows(const World& world, Slots slots, double lag, Array<double, nb::shape<-1, 12>> rows) {
  if (rows.shape(0) != slots.size()) throw nb::value_error("one row is needed for each body");
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const int slot = body_in(world, slots(i));
    const auto [origin, centre, degrees, scale, opacity] = engine::appearance_of(world, slot, lag);
    const auto [velocity, spin] = velocity_of(world, slot, lag);
    const auto motion_restart = static_cast<double>(world.bodies[slot].motion_restarted_at);
    const auto look_restart = static_cast<double>(world.bodies[slot].look_restarted_at);
    const double row[] = {origin.x,   origin.y, degrees,  scale,    opacity,        velocity.x,
                          velocity.y, spin,     centre.x, centre.y, motion_restart, look_restart};
    std::ranges::copy(row, &rows(i, 0));
  }
}

// `function` is given the bodies' centres and velocities and the time within the step, and must not raise.
// The world does not own it, so it must outlive the steps that call it.
void set_law(World& world, nb::handle function, std::vector<int> slots) {
  world.law.get() = nullptr;
  if (function.is_none()) return;
  for (const int slot : slots) body_in(world, slot);
  world.law.get() = [function, slots = std::move(slots)](const World& now, std::span<Vec64> pulls) {
    std::vector<Vec64> states;
    for (const int slot : slots) states.push_back(now.poses[slot].exact_centre());
    for (const int slot : slots) states.push_back(widen(now.velocities[slot].linear));
    const nb::gil_scoped_acquire acquire;
    const nb::object given =
        nb::ndarray<nb::numpy, double>(states.data(), {2, slots.size(), 2}).cast(nb::rv_policy::copy);
    const auto found = nb::cast<Array<const double, nb::shape<-1, 2>>>(function(given, now.now));
    for (std::size_t i = 0; i < std::min(slots.size(), found.shape(0)); ++i)
      pulls[slots[i]] += {found(i, 0), found(i, 1)};
  };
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

std::optional<Found> found_on(const World& world, const std::optional<Hit>& hit, Vec64 way) {
  if (!hit) return std::nullopt;
  return Found{world.bodies[hit->body].id, hit->point, hit->normal,
               hit->fraction * static_cast<float>(length(way))};
}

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
      .def_ro("speed", &Event::speed)
      .def_ro("impulse", &Event::impulse);
  nb::class_<Field>(module, "Field")
      .def_static(
          "wind",
          [](Vec64 velocity, float strength, std::optional<std::array<float, 4>> region) {
            const auto [left, top, right, bottom] = region.value_or(std::array{-kFar, -kFar, kFar, kFar});
            return Field{Field::Type::kWind, narrow(velocity), strength, 1, {{left, top}, {right, bottom}}};
          },
          nb::arg("velocity"), nb::arg("strength"), nb::arg("region").none())
      .def_static("attractor",
                  [](Vec64 position, float strength, float radius) {
                    return Field{Field::Type::kAttractor, narrow(position), strength, radius, {}};
                  })
      .def_static("vortex",
                  [](Vec64 position, float strength, float radius, float pull, float speed) {
                    return Field{Field::Type::kVortex, narrow(position), strength, radius, {}, {pull, speed}};
                  })
      .def_static("attraction", [](float strength) { return Field{Field::Type::kAttraction, {}, strength}; })
      .def_static("force", [] { return Field{Field::Type::kForce}; });
}

void bind_settings(nb::module_ module) {
  nb::enum_<Kind>(module, "Kind")
      .value("dynamic", Kind::kDynamic)
      .value("kinematic", Kind::kKinematic)
      .value("static", Kind::kStatic);
  nb::enum_<Staging>(module, "Staging")
      .value("none", Staging::kNone)
      .value("unseen", Staging::kUnseen)
      .value("seen", Staging::kSeen);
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
      .def_rw("squash", &BodySettings::squash)
      .def_rw("tint", &BodySettings::tint)
      .def_rw("upright", &BodySettings::upright)
      .def_rw("group", &BodySettings::group)
      .def_rw("fixed_rotation", &BodySettings::fixed_rotation)
      .def_rw("sensor", &BodySettings::sensor)
      .def_rw("solid", &BodySettings::solid)
      .def_rw("waiting", &BodySettings::waiting)
      .def_rw("layer", &BodySettings::layer)
      .def_rw("hits", &BodySettings::hits)
      .def_rw("one_way", &BodySettings::solid_side, nb::arg().none())
      .def_rw("drop_through", &BodySettings::drops_through)
      .def_rw("surface_speed", &BodySettings::surface_speed)
      .def_rw("softness", &BodySettings::softness)
      .def_rw("staging", &BodySettings::staging)
      .def_rw("ground_friction", &BodySettings::ground_friction)
      .def("__copy__", [](const BodySettings& settings) { return settings; });
  nb::enum_<JointType>(module, "JointType")
      .value("hinge", JointType::kHinge)
      .value("slider", JointType::kSlider)
      .value("weld", JointType::kWeld)
      .value("wheel", JointType::kWheel)
      .value("rod", JointType::kRod)
      .value("rope", JointType::kRope)
      .value("spring", JointType::kSpring)
      .value("grab", JointType::kGrab)
      .value("gear", JointType::kGear)
      .value("rack", JointType::kRack)
      .value("pulley", JointType::kPulley);
  nb::class_<JointSettings>(module, "JointSettings")
      .def("__init__",
           [](JointSettings* self, JointType type, Vec64 anchor_a, Vec64 anchor_b, Vec64 axis,
              double rest_angle) {
             new (self) JointSettings{type, 0, 0, anchor_a, anchor_b, axis, rest_angle};
           })
      .def_rw("length", &JointSettings::length)
      .def_rw("lower", &JointSettings::lower)
      .def_rw("upper", &JointSettings::upper)
      .def_rw("motor_speed", &JointSettings::motor_speed)
      .def_rw("motor_strength", &JointSettings::motor_strength)
      .def_rw("motor_adapts", &JointSettings::motor_adapts)
      .def_rw("frequency", &JointSettings::frequency)
      .def_rw("damping", &JointSettings::damping)
      .def_rw("stiffness", &JointSettings::stiffness)
      .def_rw("friction", &JointSettings::friction)
      .def_rw("ratchet", &JointSettings::ratchet)
      .def_rw("ratio", &JointSettings::ratio)
      .def_rw("pulleys", &JointSettings::pulleys)
      .def_rw("breaking_force", &JointSettings::breaking_force)
      .def_rw("collide", &JointSettings::collide);
}

void bind_bodies(nb::class_<World>& world_class) {
  world_class
      .def("settings",
           [](const World& world, int slot) { return world.bodies[body_in(world, slot)].settings; })
      .def("state",
           [](const World& world, int slot) {
             const Body& body = world.bodies[body_in(world, slot)];
             return BodyState{body, world.motions[slot].awake()};
           })
      .def("contacts",
           [](const World& world, int slot) {
             std::vector<std::pair<std::int64_t, std::array<Vec64, 3>>> contacts;
             for (const auto& [other, point, normal, force] : bearings_of(world, body_in(world, slot)))
               contacts.push_back({world.bodies[other].id, {point, normal, force}});
             return contacts;
           })
      .def("set_law", &set_law, nb::arg("function").none(), nb::arg("slots"))
      .def("read", &read_rows)
      .def("read_masses", [](const World& world, Slots slots, Array<double, nb::shape<-1, 2>> rows) {
        for (std::size_t i = 0; i < std::min(slots.size(), rows.shape(0)); ++i) {
          const Body& body = world.bodies[body_in(world, slots(i))];
          const bool dynamic = body.settings.kind == Kind::kDynamic;
          rows(i, 0) = dynamic ? body.mass : 0, rows(i, 1) = dynamic ? body.inertia : 0;
        }
      });
}

void bind_queries(nb::class_<World>& world_class) {
  world_class
      .def("cast_ray",
           [](const World& world, Vec64 from, Vec64 to, Layers hits) {
             return found_on(world, cast_ray(world, narrow(from), narrow(to), hits), to - from);
           })
      .def("cast_shape",
           [](const World& world, const SharedShape& shape, Vec64 from, Vec64 to, double angle, Layers hits) {
             return found_on(world, cast_shape(world, *shape.pointer, from, to, angle, hits), to - from);
           })
      .def("near",
           [](const World& world, Vec64 point, float within) {
             std::vector<Found> found;
             for (const auto& [hit, distance] : bodies_near(world, narrow(point), within))
               found.push_back({world.bodies[hit.body].id, hit.point, hit.normal, distance});
             return found;
           })
      .def("in_box", [](const World& world, Vec64 low, Vec64 high) {
        std::vector<std::int64_t> ids;
        world.grid.query({narrow(low), narrow(high)},
                         [&](int body) { ids.push_back(world.bodies[body].id); });
        return ids;
      });
}

}  // namespace

void bind_physics(nb::module_ module) {
  bind_settings(module);
  bind_records(module);
  nb::class_<SharedShape>(module, "Shape")
      .def("__init__", &make_shape, nb::arg("collider"), nb::arg("mesh").none() = nb::none());

  nb::class_<World> world_class(module, "World");
  world_class.def("take_events", [](World& world) { return std::exchange(world.events, {}); })
      .def("report_touches", &report_touches);
  bind_bodies(world_class);
  bind_queries(world_class);
}

}  // namespace jounce::bindings
