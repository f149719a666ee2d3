#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "bindings/records.hpp"
#include "particles/portrait.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace jounce::bindings {
namespace {

using namespace particles;

template <class T, nb::ssize_t... shape>
using Array = nb::ndarray<T, nb::shape<shape...>, nb::c_contig, nb::device::cpu>;
using Channels = std::array<std::uint8_t, 4>;
using Pair = std::array<float, 2>;
using Children = std::vector<std::pair<std::shared_ptr<const Traits>, double>>;

void make_sites(Shared<Sites>* self, Array<const float, -1, 2> points,
                Array<const std::uint8_t, -1, 4> colors) {
  const std::size_t count = points.shape(0);
  if (count == 0 || (colors.shape(0) != 0 && colors.shape(0) != count)) {
    throw nb::value_error("sites need points, and a colour for each or for none");
  }
  Sites sites{std::vector<Point>(count), std::vector<Color>(colors.shape(0))};
  std::memcpy(sites.points.data(), points.data(), points.nbytes());
  if (colors.size() > 0) std::memcpy(sites.colors.data(), colors.data(), colors.nbytes());
  new (self) Shared<Sites>{std::make_shared<Sites>(std::move(sites))};
}

void make_traits(Shared<Traits>* self, int number, std::array<Pair, 4> ranges,
                 const std::vector<Channels>& palette, Array<const float, kLifeMoments, 6> life,
                 float twinkle, float streak, float gravity_scale, float drag, float flutter, float inherit,
                 float restitution, float friction, bool glows, Collision collision,
                 std::shared_ptr<const Sites> pattern, float pattern_radius, const Children& trails,
                 const Children& bursts, std::uint64_t hits) {
  const auto range = [&](int i) { return Range{ranges[i][0], ranges[i][1]}; };
  Traits traits{
      number,    range(0),           range(1),       range(2), range(3), {},          {},       twinkle,
      streak,    gravity_scale,      drag,           flutter,  inherit,  restitution, friction, glows,
      collision, std::move(pattern), pattern_radius, {},       {},       hits};
  for (const Channels& color : palette) traits.palette.push_back(std::bit_cast<Color>(color));
  for (int i = 0; i < kLifeMoments; ++i) {
    // The shares of a colour are rounded down, so that their sum never carries into the next channel.
    const auto channel = [&](int column) { return static_cast<Color>(life(i, column)) << (8 * column); };
    const auto own = static_cast<std::uint16_t>(life(i, 3) * 256);
    const auto opacity = static_cast<std::uint16_t>(std::lround(life(i, 4) * 256));
    traits.life[i] = {{own, own, own, opacity}, channel(0) | channel(1) | channel(2), life(i, 5)};
  }
  for (const auto& [kind, rate] : trails) traits.trails.push_back({kind, rate});
  for (const auto& [kind, count] : bursts) traits.bursts.push_back({kind, count});
  new (self) Shared<Traits>{std::make_shared<Traits>(std::move(traits))};
}

void portray_into(const Swarm& swarm, float step, float lag, int threads, Array<std::uint32_t, -1> serials,
                  Array<float, -1, 2> positions, Array<float, -1> sizes, Array<std::uint8_t, -1, 4> colors,
                  std::optional<Array<float, -1, 2>> tails, std::optional<Array<float, -1>> angles) {
  const auto fit = [&](const auto&... arrays) {
    return ((std::cmp_equal(arrays.shape(0), swarm.count)) && ...);
  };
  if (!fit(serials, positions, sizes, colors, tails.value_or(positions), angles.value_or(sizes))) {
    throw nb::value_error("each array needs a row for each particle");
  }
  const Portrait portrait{serials.data(),
                          reinterpret_cast<Point*>(positions.data()),
                          sizes.data(),
                          reinterpret_cast<Color*>(colors.data()),
                          tails ? reinterpret_cast<Point*>(tails->data()) : nullptr,
                          angles ? angles->data() : nullptr};
  const nb::gil_scoped_release release;
  portray(swarm, step, lag, portrait, threads);
}

auto gather(const std::vector<Swarm*>& swarms, bool velocities) {
  using Values = std::vector<double>;
  auto values = std::make_unique<Values>();
  for (const Swarm* swarm : swarms) {
    for (int i = 0; i < swarm->count; ++i) {
      values->push_back((velocities ? swarm->velocity_x : swarm->x)[i]);
      values->push_back((velocities ? swarm->velocity_y : swarm->y)[i]);
    }
  }
  const nb::capsule owner(values.get(), [](void* held) noexcept { delete static_cast<Values*>(held); });
  Values& rows = *values.release();
  return nb::ndarray<nb::numpy, double>(rows.data(), {rows.size() / 2, 2}, owner);
}

}  // namespace

void bind_particles(nb::module_ module) {
  module.attr("LIFE_MOMENTS") = kLifeMoments;
  nb::enum_<Collision>(module, "Collision")
      .value("none", Collision::kNone)
      .value("bounce", Collision::kBounce)
      .value("die", Collision::kDie);
  nb::class_<Shared<Sites>>(module, "Sites").def("__init__", &make_sites);
  nb::class_<Shared<Traits>>(module, "Traits")
      .def("__init__", &make_traits, "number"_a, "ranges"_a, "palette"_a, "life"_a, "twinkle"_a, "streak"_a,
           "gravity_scale"_a, "drag"_a, "flutter"_a, "inherit"_a, "restitution"_a, "friction"_a, "glows"_a,
           "collision"_a, "pattern"_a.none(), "pattern_radius"_a, "trails"_a, "bursts"_a, "hits"_a);
  nb::class_<Swarm>(module, "Swarm")
      .def_prop_ro("number", [](const Swarm& swarm) { return swarm.traits->number; })
      .def("__len__", [](const Swarm& swarm) { return swarm.count; })
      .def("portray", &portray_into, "step"_a, "lag"_a, "threads"_a, "serials"_a.noconvert(),
           "positions"_a.noconvert(), "sizes"_a.noconvert(), "colors"_a.noconvert(),
           "tails"_a.noconvert().none(), "angles"_a.noconvert().none());
  module.def("gather", &gather, "swarms"_a, "velocities"_a);
}

}  // namespace jounce::bindings
