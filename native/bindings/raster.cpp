#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>

#include "raster/compositor.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace jounce::bindings {
namespace {

using namespace raster;

template <class T, nb::ssize_t... shape>
using Array = nb::ndarray<const T, nb::shape<shape...>, nb::c_contig, nb::device::cpu>;
using Colors = Array<std::uint8_t, -1, 4>;
using Texels = Array<std::uint8_t, -1, -1, 4>;
using Channels = std::array<std::uint8_t, 4>;

void require(bool condition, const char* message) {
  if (!condition) throw nb::value_error(message);
}

template <class First, class... Rest>
int common_length(const First& first, const Rest&... rest) {
  require(((rest.shape(0) == first.shape(0)) && ...), "the arrays differ in length");
  require(first.shape(0) <= INT_MAX, "the arrays are too long");
  return static_cast<int>(first.shape(0));
}

const Color* packed(const Colors& colors) {
  require(reinterpret_cast<std::uintptr_t>(colors.data()) % alignof(Color) == 0,
          "the colours are not aligned");
  return reinterpret_cast<const Color*>(colors.data());
}

using Liquids = std::vector<std::tuple<Array<float, -1, 2>, Colors, double>>;

std::vector<Drops> drops_of(const Liquids& liquids) {
  std::vector<Drops> all;
  for (const auto& [positions, colors, size] : liquids) {
    require(size > 0 && std::isfinite(size), "a drop needs a size");
    all.push_back({common_length(positions, colors), positions.data(), packed(colors), size});
  }
  return all;
}

void make_field(Field* self, const Liquids& liquids, std::array<double, 4> window) {
  Field field;
  field.fill(drops_of(liquids), std::bit_cast<Bounds>(window), 0);
  new (self) Field(std::move(field));
}

// A view of a field's array, with `channels` numbers for each node.
template <std::size_t... channels>
auto nodes_of(const Field& field, const void* numbers) {
  return nb::ndarray<nb::numpy, const float>(
      static_cast<const float*>(numbers),
      {static_cast<std::size_t>(field.rows), static_cast<std::size_t>(field.columns), channels...});
}

struct OwnedTexture {
  Texels texels;
  Texture texture;
};

struct OwnedFigure {
  Figure figure;
  std::vector<Texels> arrays;
  int veils = 0;
  std::uint16_t veil_opacity = 0;  // Of the veil that is open.

  void add(const Array<double, -1, 4>& edges, Color color, const Shade& shade) {
    Area area{{}, {color, shade, veil_opacity == 0 ? 0 : veils, veil_opacity}};
    for (int i = 0; i < common_length(edges); ++i)
      area.edges.push_back({edges(i, 0), edges(i, 1), edges(i, 2), edges(i, 3)});
    figure.areas.push_back(std::move(area));
  }

  void add_flat(Array<double, -1, 4> edges, Channels color) { add(edges, std::bit_cast<Color>(color), {}); }

  // `matrix` leads from the art to the texels, in SVG's order.
  void add_shaded(Array<double, -1, 4> edges, Texels texels, std::array<double, 6> matrix, bool is_radial) {
    const auto [shorter, longer] = std::minmax({texels.shape(0), texels.shape(1)});
    require(shorter >= 2 && longer <= kMaxShadeSide, "the shade is too small or too large");
    const auto [a, b, c, d, e, f] = matrix;
    const int width = static_cast<int>(texels.shape(1)), height = static_cast<int>(texels.shape(0));
    add(edges, 0, {texels.data(), width, height, {e, a, c}, {f, b, d}, is_radial});
    arrays.push_back(texels);
  }

  // The areas that are added from now on are faded as one.
  void veil(double opacity) {
    require(opacity > 0 && opacity <= 1, "a veil's opacity is above 0, and at most 1");
    ++veils;
    veil_opacity = opacity == 1 ? 0 : static_cast<std::uint16_t>(std::ceil(opacity * 65535));
  }
};

void make_drape(Drape* self, int nodes, Array<double, -1, 2> points, Array<std::int32_t, -1, 3> triangles,
                Array<std::int32_t, -1, 2> sloped, Array<double, -1, 2> slopes,
                Array<std::int32_t, -1, 2> tied, Array<double, -1> shares, bool is_loose) {
  const int count = common_length(points);
  const auto below = [](std::int32_t index, int limit) {
    require(index >= 0 && index < limit, "no such point");
    return index;
  };
  Drape drape{below(nodes - 1, count) + 1, {}, {}, {}, {}, is_loose};
  for (int i = 0; i < count; ++i) drape.points.push_back({points(i, 0), points(i, 1)});
  for (int i = 0; i < common_length(triangles); ++i) {
    drape.triangles.push_back(
        {below(triangles(i, 0), count), below(triangles(i, 1), count), below(triangles(i, 2), count)});
  }
  for (int i = 0; i < common_length(sloped, slopes); ++i)
    drape.slopes.push_back(
        {below(sloped(i, 0), nodes), below(sloped(i, 1), nodes), slopes(i, 0), slopes(i, 1)});
  for (int i = 0; i < common_length(tied, shares); ++i)
    drape.ties.push_back({below(tied(i, 0), count), below(tied(i, 1), nodes), shares(i)});
  new (self) Drape(std::move(drape));
}

// Layers, and the arrays that they point into.
struct Layers {
  std::vector<Layer> layers;
  std::vector<nb::ndarray<nb::ro>> arrays;
  std::vector<nb::object> owners;

  template <class... Arrays>
  void keep(const Arrays&... more) {
    (arrays.emplace_back(more), ...);
  }

  void add_sprites(const std::vector<nb::object>& looks, Array<std::int32_t, -1> indices,
                   Array<double, -1, 4> poses, Colors tints, bool additive,
                   std::optional<Array<double, -1, 6>> guises) {
    SpriteLayer layer{common_length(indices, poses, tints),
                      poses.data(),
                      packed(tints),
                      indices.data(),
                      {},
                      additive,
                      guises ? guises->data() : nullptr,
                      {}};
    if (guises) {
      common_length(indices, *guises);
      keep(*guises);
    }
    for (int i = 0; i < layer.count; ++i) {
      require(static_cast<std::size_t>(indices(i)) < looks.size(), "no such texture");
    }
    for (const nb::object& look : looks) {
      if (nb::isinstance<OwnedFigure>(look)) {
        layer.looks.emplace_back(&nb::cast<const OwnedFigure&>(look).figure);
      } else {
        require(nb::isinstance<OwnedTexture>(look), "no such texture");
        layer.looks.emplace_back(nb::cast<const OwnedTexture&>(look).texture);
      }
      owners.push_back(look);
    }
    keep(indices, poses, tints);
    layers.emplace_back(std::move(layer));
  }

  // Bends the sprites that were added last. Each has a drape or None, and a first row among the bends.
  void bend_sprites(const std::vector<nb::object>& each, Array<std::int64_t, -1> starts,
                    Array<float, -1, 2> bends) {
    auto* layer = layers.empty() ? nullptr : std::get_if<SpriteLayer>(&layers.back());
    require(layer != nullptr && common_length(starts) == layer->count && std::ssize(each) == layer->count,
            "each sprite needs a drape or None");
    std::vector<Bending> bendings(each.size());
    for (int i = 0; i < layer->count; ++i) {
      if (each[i].is_none()) continue;
      const Drape& drape = nb::cast<const Drape&>(each[i]);
      require(starts(i) >= 0 && starts(i) <= common_length(bends) - drape.nodes, "too few bends");
      const auto* texture = std::get_if<Texture>(&layer->looks[layer->look_indices[i]]);
      require(texture != nullptr, "only a texture can be bent");
      require(std::max(texture->width, texture->height) <= kMaxDrapedSide, "the texture is too large");
      bendings[i] = {&drape, bends.data() + 2 * starts(i)};
      owners.push_back(each[i]);
    }
    keep(bends);
    layer->bendings = std::move(bendings);
  }

  void add_particles(Array<float, -1, 2> positions, std::optional<Array<float, -1, 2>> tails,
                     Array<float, -1> sizes, Colors colors, bool glows, bool additive) {
    const int count = common_length(positions, tails.value_or(positions), sizes, colors);
    keep(positions, tails.value_or(positions), sizes, colors);
    layers.emplace_back(ParticleLayer{count, positions.data(), tails ? tails->data() : nullptr, sizes.data(),
                                      packed(colors), glows, additive});
  }

  void add_liquid(const Liquids& liquids) {
    layers.emplace_back(LiquidLayer{.liquids = drops_of(liquids)});
    for (const auto& [positions, colors, size] : liquids) keep(positions, colors);
  }

  void add_line(Array<double, -1, 2> points, double width, Channels color, bool dotted) {
    if (layers.empty() || !std::holds_alternative<LineLayer>(layers.back())) layers.emplace_back(LineLayer{});
    auto& layer = std::get<LineLayer>(layers.back());
    keep(points);
    layer.lines.push_back({common_length(points), points.data(), width, std::bit_cast<Color>(color), dotted});
    ++layer.count;
  }
};

void draw(Compositor& compositor, nb::ndarray<std::uint8_t, nb::shape<-1, -1, 4>, nb::device::cpu> pixels,
          bool blue_first, std::array<double, 3> view, Channels background, const Layers& layers,
          int threads) {
  require(pixels.shape(0) <= kMaxImageSide && pixels.shape(1) <= kMaxImageSide, "the image is too large");
  require(pixels.stride(2) == 1 && (pixels.stride(1) == 4 || pixels.shape(1) == 1),
          "the pixels of a row must lie side by side");
  const Image image{pixels.data(), static_cast<int>(pixels.shape(1)), static_cast<int>(pixels.shape(0)),
                    static_cast<std::ptrdiff_t>(pixels.stride(0)), blue_first};
  const nb::gil_scoped_release release;
  compositor.draw(image, {view[0], view[1], view[2]}, std::bit_cast<Color>(background), layers.layers,
                  threads);
}

}  // namespace

void bind_raster(nb::module_ module) {
  module.attr("MAX_SIDE") = kMaxImageSide;
  module.attr("MAX_SHADE_SIDE") = kMaxShadeSide;
  module.attr("SURFACE") = kSurface;
  nb::class_<Field>(module, "Field")
      .def("__init__", &make_field)
      .def_ro("cell", &Field::cell)
      .def_prop_ro("corner", [](const Field& self) { return std::tuple(self.left, self.top); })
      .def_prop_ro("densities", [](const Field& self) { return nodes_of(self, self.densities.data()); })
      .def_prop_ro("colors", [](const Field& self) { return nodes_of<4>(self, self.colors.data()); });
  nb::class_<OwnedTexture>(module, "Texture")
      .def("__init__", [](OwnedTexture* self, Texels texels, std::array<std::int64_t, 2> corner,
                          std::array<double, 2> origin, double density) {
        require(texels.shape(0) >= 2 && texels.shape(1) >= 2, "a texture needs two rows and two columns");
        new (self)
            OwnedTexture{texels,
                         {texels.data(), static_cast<int>(texels.shape(1)), static_cast<int>(texels.shape(0)),
                          corner[0], corner[1], origin[0], origin[1], density}};
      });
  nb::class_<OwnedFigure>(module, "Figure")
      .def(nb::init<>())
      .def("add_flat", &OwnedFigure::add_flat)
      .def("add_shaded", &OwnedFigure::add_shaded)
      .def("veil", &OwnedFigure::veil);
  nb::class_<Drape>(module, "Drape").def("__init__", &make_drape);
  nb::class_<Layers>(module, "Layers")
      .def(nb::init<>())
      .def("add_sprites", &Layers::add_sprites, "looks"_a, "indices"_a, "poses"_a, "tints"_a, "additive"_a,
           "guises"_a = nb::none())
      .def("bend_sprites", &Layers::bend_sprites)
      .def("add_particles", &Layers::add_particles, "positions"_a, "tails"_a.none(), "sizes"_a, "colors"_a,
           "glows"_a, "additive"_a)
      .def("add_liquid", &Layers::add_liquid)
      .def("add_line", &Layers::add_line);
  nb::class_<Compositor>(module, "Compositor")
      .def(nb::init<>())
      .def("draw", &draw, "pixels"_a.noconvert(), "blue_first"_a, "view"_a, "background"_a, "layers"_a,
           "threads"_a);
}

}  // namespace jounce::bindings
