// Edits of liquid, and readings of it. jounce/_core/liquid.pyi names their arguments.
#include "bindings/records.hpp"
#include "engine/edits.hpp"

namespace nb = nanobind;

namespace jounce::bindings {
namespace {

using namespace engine;

template <class Record, class Whole, class Any, class... Fields>
auto extra_maker_of(std::tuple<Fields&...>* /*types*/) {
  return [](Fields... fields) { return Whole{Extra<Any>(Record{std::move(fields)...})}; };
}

// As `def_maker`, for a record that only the full engine knows.
template <class Record, class Whole = Edit, class Any = liquid_edits::Any>
void def_extra(nb::module_ module, const char* name) {
  using Fields = decltype(fields_of(std::declval<Record&>()));
  module.def(name, extra_maker_of<Record, Whole, Any>(static_cast<Fields*>(nullptr)));
}

nb::list portraits_of(const Engine& engine, double lag) {
  nb::list portraits;
  if (!engine.liquids) return portraits;
  for (const LiquidPortrait& each : engine.liquids->portraits(lag)) {
    portraits.append(nb::make_tuple(each.liquid.id, rows_of<std::uint32_t, 1>(each.serials),
                                    rows_of<float, 2>(each.positions),
                                    rows_of<std::uint8_t, 4>(each.colors)));
  }
  return portraits;
}

std::vector<physics::Vec> velocities_of(const Engine& engine, Id id) {
  std::vector<physics::Vec> velocities;
  if (!engine.liquids) return velocities;
  const liquid::Pool& pool = engine.liquids->pool;
  for (const liquid::Drop& drop : pool.drops()) {
    if (pool.substances()[drop.substance].id == id) velocities.push_back(drop.velocity);
  }
  return velocities;
}

std::ptrdiff_t count_of(const Engine& engine, Id id) {
  if (!engine.liquids) return 0;
  const liquid::Pool& pool = engine.liquids->pool;
  return std::ranges::count(pool.drops(), id,
                            [&](const liquid::Drop& drop) { return pool.substances()[drop.substance].id; });
}

std::pair<Vec64, Vec64> mouth_of(const Engine& engine, Id id) {
  for (const Tap& tap : engine.liquids ? std::span(engine.liquids->taps) : std::span<const Tap>()) {
    if (tap.id != id) continue;
    const auto [position, velocity] = tap.mouth(engine.cast);
    return {position, velocity};
  }
  throw nb::key_error("no such id");
}

}  // namespace

void bind_liquid(nb::module_ module) {
  using namespace liquid_edits;
  def_maker<Spout>(module, "Spout");
  def_maker<liquid_deeds::Melt::Recipe>(module, "Recipe");
  def_extra<Put>(module, "put");
  def_extra<Limit>(module, "limit");
  def_extra<Fill>(module, "fill");
  def_extra<Melt>(module, "melt");
  def_extra<Pour>(module, "pour");
  def_extra<Steer>(module, "steer");
  def_extra<Stir>(module, "stir");
  def_extra<Drain>(module, "drain");
  def_extra<liquid_deeds::Melt, Deed, liquid_deeds::Any>(module, "melting");
  def_extra<liquid_deeds::Pour, Deed, liquid_deeds::Any>(module, "pouring");
  module.def("portraits", &portraits_of)
      .def("velocities",
           [](const Engine& engine, Id id) { return rows_of<float, 2>(velocities_of(engine, id)); })
      .def("mouth", &mouth_of)
      .def("count",
           [](const Engine& engine) { return engine.liquids ? engine.liquids->pool.drops().size() : 0; })
      .def("count_of", &count_of)
      .def("has_overflowed",
           [](const Engine& engine) { return engine.liquids && engine.liquids->has_overflowed; })
      .def("is_used", [](const Engine& engine) { return static_cast<bool>(engine.liquids); });
}

}  // namespace jounce::bindings
