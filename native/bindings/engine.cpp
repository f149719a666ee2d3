// The engine, its easings, and the script of a page.
#include "bindings/records.hpp"
#include "engine/archive.hpp"
#include "engine/script.hpp"

namespace nb = nanobind;

namespace jounce::bindings {
namespace {

using namespace engine;

nb::bytes bytes_of(const std::vector<char>& bytes) { return nb::bytes(bytes.data(), bytes.size()); }

template <class T>
void def_pickling(nb::class_<T>& bound) {
  bound.def("__getstate__", [](const T& value) { return bytes_of(save(value)); });
  bound.def("__setstate__", [](T* self, const nb::bytes& bytes) {
    T value{};
    if (!load({bytes.c_str(), bytes.size()}, value)) {
      throw nb::value_error("The pickle is damaged, or was made by another version of Jounce.");
    }
    if constexpr (requires { value.revive(); }) value.revive();
    new (self) T(std::move(value));
  });
}

void bind_easings(nb::module_ module) {
  nb::class_<Easing> easing(module, "Easing");
  def_pickling(easing.def("__call__", &Easing::operator()));
  nb::enum_<Family>(module, "Family")
      .value("linear", Family::kLinear)
      .value("sine", Family::kSine)
      .value("quad", Family::kQuad)
      .value("cubic", Family::kCubic)
      .value("quart", Family::kQuart)
      .value("quint", Family::kQuint)
      .value("expo", Family::kExpo)
      .value("circ", Family::kCirc)
      .value("back", Family::kBack)
      .value("elastic", Family::kElastic)
      .value("bounce", Family::kBounce);
  def_maker<Oscillator>(module, "Oscillator");
  def_maker<Penner, Easing>(module, "penner");
  def_maker<Bezier, Easing>(module, "bezier");
  def_maker<Spring, Easing>(module, "spring");
  def_maker<Sampled, Easing>(module, "sampled");
  module.def("swing", [](const Oscillator& oscillator, double seconds) {
    const auto [offset, velocity] = oscillator.after(seconds, {1, 0});
    return std::pair(offset, velocity);
  });
}

void bind_script(nb::module_ module) {
  nb::class_<Edit>(module, "Edit").def_prop_ro("can_recur", &Edit::can_recur);
  nb::enum_<Trigger>(module, "Trigger")
      .value("collision", Trigger::kCollision)
      .value("separation", Trigger::kSeparation)
      .value("enter", Trigger::kEnter)
      .value("leave", Trigger::kLeave)
      .value("step", Trigger::kStep)
      .value("click", Trigger::kClick)
      .value("pointer", Trigger::kPointer)
      .value("key", Trigger::kKey)
      .value("text", Trigger::kText);
  def_maker<Reaction>(module, "Reaction");
  def_maker<Cue>(module, "Cue", "step", "owner", "edits", "reactions", "begun", "last_id", "is_fragile",
                 "period", "after");
  module.def("write_script", [](const Engine& start, std::vector<Reaction> reactions, std::vector<Cue> cues,
                                std::vector<Id> listeners, std::vector<int> particle_looks) {
    Script script{start, std::move(reactions), std::move(cues), std::move(listeners),
                  std::move(particle_looks)};
    script.start.cast.world.threads = 1;
    return bytes_of(save(script));
  });
}

template <class T>
const T& existing(const T* found) {
  if (found == nullptr) throw nb::key_error("no such id");
  return *found;
}

nb::object points_of(const Stroke& line) {
  const nb::ndarray<nb::numpy, const double> points(line.points.data(), {line.points.size(), 2});
  return nb::cast(points, nb::rv_policy::copy);
}

nb::list lines_of(const Engine& engine, double lag) {
  nb::list lines;
  for (const Stroke& line : draw_lines(engine.cast, engine.strokes, lag))
    lines.append(nb::make_tuple(line.id, points_of(line)));
  return lines;
}

nb::list marks_of(const Engine& engine, double lag) {
  std::vector<Stroke> strokes;
  engine.marks.draw(engine.cast, lag, strokes);
  nb::list lines;
  for (const Stroke& line : strokes)
    lines.append(nb::make_tuple(line.id, points_of(line), line.color, line.width, line.is_in_front));
  return lines;
}

// Rows of GUISE, in jounce/_frames/layers/bodies.py, or None if they would all be zero.
nb::object guises_of(const Engine& engine, nb::ndarray<const std::int32_t, nb::ndim<1>, nb::c_contig> slots,
                     double lag) {
  const physics::World& world = engine.cast.world;
  std::vector<std::array<double, 8>> rows;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const auto [strain, shift] = engine.squashes.warp_of(engine.cast, world.bodies.at(slots(i)).id, lag);
    const auto [red, green, blue, alpha] = tint_of(world, slots(i), lag);
    if (alpha == 0 && strain.x == 0 && strain.y == 0) continue;
    rows.resize(slots.size());
    rows[i] = {red, green, blue, alpha, strain.x, strain.y, shift.x, shift.y};
  }
  if (rows.empty()) return nb::none();
  return nb::cast(nb::ndarray<nb::numpy, double>(rows.data(), {rows.size(), 8}), nb::rv_policy::copy);
}

void bind_readings(nb::class_<Engine>& bound) {
  bound.def_prop_ro("world", [](Engine& engine) -> physics::World& { return engine.cast.world; })
      .def_prop_ro("last_id", [](const Engine& engine) { return engine.cast.last_id; })
      .def_prop_ro("swarms", [](Engine& engine) -> auto& { return engine.emitters.swarms; })
      .def_prop_ro("particle_limit", [](const Engine& engine) { return engine.emitters.limit; })
      .def_prop_ro("has_overflowed", [](const Engine& engine) { return engine.emitters.has_overflowed; })
      .def("kinds_in_use", [](const Engine& engine) { return engine.emitters.kinds_in_use(); })
      .def("is_at_rest", &Engine::is_at_rest)
      .def("is_restart_due", &Engine::is_restart_due)
      .def("subject_of", [](const Engine& engine, Id a, Id b) { return subject_of(engine.cast, a, b); })
      .def("slot_of", [](const Engine& engine, Id id) { return existing(engine.cast.actors.find(id)).slot; })
      .def("lines", &lines_of)
      .def("marks", &marks_of)
      .def("guises", &guises_of)
      .def("reaction",
           [](const Engine& engine, Id id) {
             const auto [force, torque] =
                 engine.cast.world.joints[existing(engine.cast.ties.find(id)).slot].reaction;
             return std::pair(force, torque);
           })
      .def("view",
           [](const Engine& engine, double time) {
             const auto [centre, zoom] = engine.camera.view(engine.cast, time);
             return std::pair(centre, zoom);
           })
      .def("stance",
           [](const Engine& engine, Id id) {
             const Stance stance = existing(engine.emitters.emitters.find(id)).source.stance(engine.cast);
             return std::pair(stance.position, stance.direction);
           })
      .def("actors_since", [](const Engine& engine, Id last_id) {
        nb::list actors;
        for (Id id = last_id + 1; id <= engine.cast.last_id; ++id) {
          if (const Actor* actor = engine.cast.actors.find(id))
            actors.append(nb::make_tuple(id, actor->look, actor->z_order));
        }
        return actors;
      });
}

// Each of `step` and `apply` returns the ids that are gone.
std::vector<Id> take_gone(Engine& engine) { return std::exchange(engine.cast.gone, {}); }

}  // namespace

void bind_engine(nb::module_ module) {
  bind_easings(module);
  bind_script(module);
  nb::class_<Engine> bound(module, "Engine");
  def_pickling(bound);
  bind_readings(bound);
  bound
      .def("__init__",
           [](Engine* self, double step_rate, bool sleep, int threads, std::uint64_t seed) {
             new (self) Engine{{{step_rate, sleep, threads}, step_rate}, seed};
           })
      .def("copy", [](const Engine& engine) { return Engine(engine); })
      .def("assign",
           [](Engine& engine, const Engine& other) {
             const Id last_id = engine.cast.last_id;  // No id is used twice.
             engine = other;
             engine.cast.last_id = last_id;
           })
      .def("new_id", [](Engine& engine) { return ++engine.cast.last_id; })
      .def("apply",
           [](Engine& engine, const Edit& edit) {
             apply(engine, edit);
             return take_gone(engine);
           })
      .def(
          "step",
          [](Engine& engine) {
            engine.step();
            return take_gone(engine);
          },
          nb::call_guard<nb::gil_scoped_release>());
}

}  // namespace jounce::bindings
