#include "engine/liquids.hpp"

namespace jounce::engine {
namespace {

using namespace liquid_edits;
using liquid::Drop;
using liquid::Substance;
using physics::Box;
using physics::Vec;
using Levels = std::array<float, 4>;

// On the screen, in px and px/s: how far a pointer reaches, and the fastest that it drags liquid along.
constexpr double kStirRadius = 36, kStirSpeed = 1200;
constexpr double kLeastStirRadius = 3;  // In drop sizes, so that it cannot slip between coarse drops.
constexpr double kMostDabs = 16;        // Along one stroke. Each visits every drop.

Levels premultiplied(Color color) {
  const auto level = [&](int channel) { return static_cast<float>(color >> (8 * channel) & 255) / 255; };
  return {level(0) * level(3), level(1) * level(3), level(2) * level(3), level(3)};
}

Color packed(const Levels& levels) {
  const auto byte = [](float level) {
    return static_cast<Color>(std::clamp(level * 255 + 0.5F, 0.0F, 255.0F));
  };
  const float gain = 1 / (levels[3] + physics::kTiny);
  return byte(levels[0] * gain) | byte(levels[1] * gain) << 8 | byte(levels[2] * gain) << 16 |
         byte(levels[3]) << 24;
}

// As it shows on a body.
Levels worn(Levels levels, const physics::BodySettings& settings) {
  for (int i = 0; i < 3; ++i) levels[i] = levels[i] * (1 - settings.tint[3]) + settings.tint[i] * levels[3];
  for (float& level : levels) level *= static_cast<float>(settings.opacity);
  return levels;
}

// The same shape, enlarged, on a lattice of the same spacing. It gives up once it has more than `most` drops.
Portion enlarged(const Portion& portion, double factor, double spacing, std::size_t most) {
  Portion result;
  const Vec64 first = widen(portion.points.front());
  const auto edge = [&](double cells) { return static_cast<std::int64_t>(std::ceil(cells * factor)); };
  for (std::size_t i = 0; i < portion.points.size(); ++i) {
    const Vec64 cell = divided(widen(portion.points[i]) - first, spacing);
    const double column = std::nearbyint(cell.x);
    const double row = std::nearbyint(cell.y);
    for (std::int64_t y = edge(row - 0.5); y < edge(row + 0.5); ++y) {
      for (std::int64_t x = edge(column - 0.5); x < edge(column + 0.5); ++x) {
        const Vec64 steps{static_cast<double>(x), static_cast<double>(y)};
        result.points.push_back(narrow(first * factor + steps * spacing));
        result.colors.push_back(portion.colors[i]);
        if (result.points.size() > most) return result;
      }
    }
  }
  return result;
}

}  // namespace

Id Liquids::apply(const Cast& cast, const Any& edit) {
  if (const auto* melt = std::get_if<Melt>(&edit)) return change(cast, *melt);
  std::visit([&](const auto& each) { change(cast, each); }, edit);
  return 0;
}

void Liquids::change(const Cast& /*cast*/, const Put& edit) {
  liquids_.put({edit.liquid, edit.z_order});
  pool.put({edit.liquid, static_cast<float>(edit.density), static_cast<float>(edit.viscosity),
            static_cast<float>(edit.drop_size)});
}

void Liquids::change(const Cast& /*cast*/, const Limit& edit) { limit_ = edit.drops; }

void Liquids::change(const Cast& /*cast*/, const Fill& edit) {
  const auto& [points, colors] = *edit.portion;
  if (substance_of(edit.liquid) == nullptr || !has_room_for(points.size())) return;
  std::vector<Drop> drops(points.size());
  for (std::size_t i = 0; i < points.size(); ++i)
    drops[i] = {narrow(edit.position + widen(points[i])), narrow(edit.velocity), premultiplied(colors[i])};
  pool.add(edit.liquid, drops);
}

Id Liquids::change(const Cast& cast, const Melt& edit) {
  const Substance* substance = substance_of(edit.liquid);
  const Body* body = cast.body(edit.body);
  if (substance == nullptr || body == nullptr) return 0;
  const auto [points, colors] =
      enlarged(*edit.portion, body->settings.scale / edit.scale, substance->drop_size, room());
  if (!has_room_for(points.size())) return 0;
  const Vec64 turn = physics::turn_of_degrees(body->degrees);
  std::vector<Drop> drops(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec64 point = body->origin + rotate(turn, widen(points[i]));
    drops[i] = {narrow(point), narrow(velocity_at(*body, point)),
                worn(premultiplied(colors[i]), body->settings)};
  }
  pool.add(edit.liquid, drops);
  return edit.body;
}

void Liquids::change(const Cast& cast, const Pour& edit) {
  const Spout& spout = edit.spout;
  if (substance_of(spout.liquid) == nullptr || (spout.body != 0 && cast.body(spout.body) == nullptr)) return;
  Tap tap{edit.tap, spout, cast.time() + spout.delay, {}};
  tap.last_position = tap.mouth(cast).position;
  taps.push_back(tap);
}

void Liquids::change(const Cast& cast, const Steer& edit) {
  const auto tap = std::ranges::find(taps, edit.tap, &Tap::id);
  if (tap == taps.end()) return;
  Spout& spout = tap->spout;
  const Body* host = cast.body(spout.body);
  if (edit.position) spout.offset = host != nullptr ? local_point(*host, *edit.position) : *edit.position;
  if (edit.velocity) spout.velocity = turned(*edit.velocity, host != nullptr ? -host->degrees : 0);
  spout.width = edit.width.value_or(spout.width);
  spout.color = edit.color.value_or(spout.color);
}

// A move that goes on from another is one stroke with it, so that its speed does not depend on how often a
// pointer reports.
void Liquids::change(const Cast& /*cast*/, const Stir& edit) {
  const auto earlier =
      std::ranges::find_if(strokes_, [&](const Stir& each) { return length(each.to - edit.from) == 0; });
  if (earlier != strokes_.end()) {
    earlier->to = edit.to;
  } else if (!pool.drops().empty()) {
    strokes_.push_back(edit);
  }
}

void Liquids::change(const Cast& cast, const Drain& edit) {
  if (const Actor* actor = cast.actors.find(edit.body)) pool.drain(cast.world, actor->slot);
}

void Liquids::remove(Cast& cast, Id id) {
  std::erase_if(
      taps, [&](const Tap& tap) { return tap.id == id || tap.spout.liquid == id || tap.spout.body == id; });
  liquids_.erase(id);
  pool.remove(cast.world, id);
}

void Liquids::before_step(Cast& cast, const View& view) {
  for (const auto& [from, to] : std::exchange(strokes_, {})) {
    const double distance = length(to - from);
    if (distance == 0 || pool.drops().empty()) continue;
    const double radius =
        std::max(kStirRadius / view.zoom, kLeastStirRadius * pool.substances()[0].drop_size);
    const Vec64 velocity = direction(to - from) * std::min(distance * cast.step_rate, kStirSpeed / view.zoom);
    const int dabs = static_cast<int>(std::min(std::ceil(distance / radius), kMostDabs));
    for (int dab = 1; dab <= dabs; ++dab)
      pool.stir(narrow(from + divided(to - from, dabs) * dab), static_cast<float>(radius), narrow(velocity));
  }
  pool.before_step(cast.world);
}

void Liquids::after_step(Cast& cast, const View& view) {
  const Box seen = Box::around(narrow(view.centre), narrow(divided(cast.size, 2 * view.zoom)));
  pool.after_step(cast.world, seen.joined({{}, narrow(cast.size)}));
  for (Tap& tap : taps) {
    run(cast, tap);
    if (tap.is_over(cast) && tap.id != 0) cast.gone.push_back(tap.id);
  }
  std::erase_if(taps, [&](const Tap& tap) { return tap.is_over(cast); });
}

void Liquids::run(const Cast& cast, Tap& tap) {
  // It is offered one more than there is room for, to learn whether the limit held it back.
  std::vector<Drop> born = tap.run(cast, pool.drops(), substance_of(tap.spout.liquid)->drop_size, room() + 1);
  if (!has_room_for(born.size())) born.pop_back();
  for (Drop& drop : born) drop.color = premultiplied(tap.spout.color);
  if (!born.empty()) pool.add(tap.spout.liquid, born);
}

bool Liquids::is_at_rest(const Cast& cast) const {
  const auto is_open = [](const Tap& tap) { return length(tap.spout.velocity) * tap.spout.width > 0; };
  return pool.is_at_rest(cast.world) && strokes_.empty() &&
         (room() == 0 || std::ranges::none_of(taps, is_open));
}

std::vector<LiquidPortrait> Liquids::portraits(double lag) const {
  std::vector<LiquidPortrait> all;
  for (const Substance& each : pool.substances())
    all.push_back({*liquids_.find(each.id), each.drop_size, {}, {}, {}});
  for (const Drop& drop : pool.drops()) {
    LiquidPortrait& portrait = all[drop.substance];
    portrait.serials.push_back(drop.serial);
    portrait.positions.push_back(drop.position + (drop.previous - drop.position) * static_cast<float>(lag));
    portrait.colors.push_back(packed(drop.color));
  }
  std::vector<LiquidPortrait> shown;
  const auto z_order_of = [](const LiquidPortrait& each) { return each.liquid.z_order; };
  for (LiquidPortrait& each : all) {
    const auto place = std::ranges::upper_bound(shown, each.liquid.z_order, {}, z_order_of);
    if (!each.serials.empty()) shown.insert(place, std::move(each));
  }
  return shown;
}

const Substance* Liquids::substance_of(Id id) const {
  const std::span<const Substance> all = pool.substances();
  const auto found = std::ranges::find(all, id, &Substance::id);
  return found != all.end() ? &*found : nullptr;
}

std::size_t Liquids::room() const { return limit_ - std::min<std::size_t>(pool.drops().size(), limit_); }

bool Liquids::has_room_for(std::size_t count) {
  has_overflowed |= count > room();
  return count <= room();
}

}  // namespace jounce::engine
