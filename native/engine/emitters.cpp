#include "engine/emitters.hpp"

#include "particles/system.hpp"
#include "physics/loads.hpp"

namespace jounce::engine {
namespace {

using particles::Swarm;
using particles::Traits;

constexpr double kSoon = 1e-9;  // In seconds. Times this close count as the same.
constexpr int kDropSteps = 30;  // How often kinds that are no longer used are dropped.
// Of the diagonal. A body that is put further away has jumped, and leaves no particles on the way.
constexpr double kLongestLead = 1.0 / 6;

particles::Pose pose_of(const Stance& stance) {
  return {narrow(stance.position), static_cast<float>(stance.turn), static_cast<float>(stance.direction),
          static_cast<float>(stance.scale)};
}

// The short way round, from -180 to 180.
double swing_of(double degrees) {
  const double rest = std::fmod(degrees + 180, 360);
  return (rest < 0 ? rest + 360 : rest) - 180;
}

void list_family(const Traits& kind, std::vector<int>& numbers) {
  if (std::ranges::find(numbers, kind.number) != numbers.end()) return;
  numbers.push_back(kind.number);
  kind.for_each_child([&](const auto& child) { list_family(*child, numbers); });
}

}  // namespace

Stance Source::stance(const Cast& cast) const {
  const Body* host = cast.body(body);
  if (host == nullptr) return {offset, 0, angle, 1};
  return {scene_point(*host, offset), host->degrees, angle + host->degrees, host->settings.scale};
}

void Emitters::add(Cast& cast, Id id, const Source& source, Vec64 boost) {
  Emitter emitter{id, source, cast.time() + source.delay, source.stance(cast), boost};
  if (!run(cast, emitter, 0)) emitters.put(std::move(emitter));
}

void Emitters::after_step(Cast& cast) {
  if (emitters.all.empty() && swarms.empty()) return;
  for (Swarm& swarm : swarms) swarm.has_burst = false;
  has_overflowed |= !particles::step(cast.world, swarms, limit);
  for (Emitter& emitter : emitters.all) {
    if (run(cast, emitter, 1 / cast.step_rate)) emitter.id = 0;
  }
  std::erase_if(emitters.all, [](const Emitter& emitter) { return emitter.id == 0; });
  if (cast.world.steps % kDropSteps == 0) drop_unused_swarms();
}

bool Emitters::is_at_rest() const {
  const auto is_busy = [](const Emitter& each) { return each.source.rate != 0 || each.source.count != 0; };
  return particles::population(swarms) == 0 && std::ranges::none_of(emitters.all, is_busy);
}

std::vector<int> Emitters::kinds_in_use() const {
  std::vector<int> numbers;
  for (const Emitter& emitter : emitters.all) list_family(*emitter.source.kind, numbers);
  for (const Swarm& swarm : swarms) {
    if (swarm.count > 0) list_family(*swarm.traits, numbers);
  }
  return numbers;
}

bool Emitters::run(Cast& cast, Emitter& emitter, double seconds) {
  Source& source = emitter.source;
  const double time = cast.time();
  const double step = 1 / cast.step_rate;
  const double end = emitter.start + source.duration;
  Stance before = std::exchange(emitter.stance, source.stance(cast));
  const Stance& after = emitter.stance;
  if (time < emitter.start - kSoon) return false;

  double count = std::exchange(source.count, 0);
  double born = emitter.start;
  double interval = 0;
  if (count == 0) {
    const double opened = std::max(time - seconds, emitter.start);
    const double due = emitter.owed + source.rate * std::max(std::min(time, end) - opened, 0.0);
    count = std::floor(due);
    born = opened + (1 - emitter.owed) / source.rate;
    interval = 1 / source.rate;
    emitter.owed = due - count;
  }
  if (count > 0) {
    const Body* host = cast.body(source.body);
    const Vec64 velocity = host != nullptr ? velocity_at(*host, after.position)
                                           : divided(after.position - before.position, step);
    if (host != nullptr) {
      const Vec64 start = host->previous_centre +
                          turned(after.position - host->centre, host->previous_degrees - host->degrees);
      if (length(start - before.position) > kLongestLead * length(cast.size)) before.position = start;
    }
    const bool is_smooth = host != nullptr && host->settings.kind == physics::Kind::kDynamic &&
                           !has_had_blow(cast.world, cast.actors.find(source.body)->slot);
    before.direction = after.direction - swing_of(after.direction - before.direction);
    const particles::Emission emission{
        .key = source.key,
        .first = emitter.emitted,
        .count = static_cast<int>(std::min<double>(count, std::numeric_limits<int>::max())),
        .age = (time - born) / step,
        .interval = interval / step,
        .from = pose_of(before),
        .to = pose_of(after),
        .line = narrow(source.line),
        .sites = source.sites,
        .spread = static_cast<float>(source.spread),
        .color = source.color,
        .velocity = narrow(velocity + emitter.boost),
        .gain = is_smooth ? narrow(host->last_gain.linear) : particles::Point{},
        .spin = host != nullptr ? static_cast<float>(host->spin) : 0};
    emitter.emitted += static_cast<std::uint64_t>(count);
    const int swarm = index_of(source.kind);
    has_overflowed |= !particles::emit(cast.world, swarms, limit, swarm, emission);
  }
  const bool is_over = time >= end - kSoon;
  if (is_over && emitter.id != 0) cast.gone.push_back(emitter.id);
  return is_over;
}

int Emitters::index_of(const std::shared_ptr<const Traits>& kind) {
  const auto is_of_kind = [&](const Swarm& swarm) { return swarm.traits->number == kind->number; };
  const auto found = std::ranges::find_if(swarms, is_of_kind);
  if (found != swarms.end()) return static_cast<int>(found - swarms.begin());
  Swarm swarm;
  swarm.traits = kind;
  kind->for_each_child([&](const auto& child) { swarm.offspring.push_back(index_of(child)); });
  swarms.push_back(std::move(swarm));
  return static_cast<int>(swarms.size()) - 1;
}

void Emitters::drop_unused_swarms() {
  const std::vector<int> used = kinds_in_use();
  const auto is_unused = [&](const Swarm& swarm) {
    return std::ranges::count(used, swarm.traits->number) == 0;
  };
  if (std::erase_if(swarms, is_unused) == 0) return;
  for (Swarm& swarm : swarms) {
    swarm.offspring.clear();
    swarm.traits->for_each_child([&](const auto& child) { swarm.offspring.push_back(index_of(child)); });
  }
}

}  // namespace jounce::engine
