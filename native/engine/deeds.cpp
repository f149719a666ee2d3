#include "engine/deeds.hpp"

#include "engine/blasts.hpp"
#include "engine/edits.hpp"
#include "particles/random.hpp"
#include "physics/bodies.hpp"
#include "physics/queries.hpp"

namespace jounce::engine {
namespace {

using particles::derive_key;
using particles::Draw;
using particles::Range;
using physics::Kind;

class Performer {
 public:
  Performer(Engine& engine, const Occasion& occasion)
      : engine_(engine), cast_(engine.cast), world_(engine.cast.world), occasion_(occasion) {}

  void operator()(const deeds::Burst& deed) {
    const std::int64_t turn = take_turn(deed.maker);
    Source source = choice(deed.choices, turn);
    source.key = derive_key(source.key, chance(turn));
    source.offset = point(deed.position);
    Vec64 boost{};
    if (deed.launch) {
      const double aside = Range{-1, 1}.draw(chance(turn), Draw::kAlongLine) * deed.launch->sway;
      const Vec64 target =
          std::exchange(source.offset, {source.offset.x + aside, engine_.walls.in(cast_.size).bottom});
      boost = (target - source.offset) * deed.launch->briskness;
    }
    engine_.emitters.add(cast_, 0, source, boost);
  }

  void operator()(const deeds::Add& deed) {
    make_room(deed.maker, deed.limit);
    Mould mould = choice(deed.choices, take_turn(deed.maker));
    const Vec64 start = point(deed.position);
    if (deed.flight)
      mould.velocity = launch_velocity(start, point({}), *deed.flight, mould.settings.gravity_scale);
    add(mould, start, deed.maker);
  }

  // As on a typewriter, each is to the right of the last. They keep to the scene while the camera does.
  void operator()(const deeds::Drop& deed) {
    constexpr Range kSpins{-70, 70};  // In degrees a second.
    constexpr double kPitch = 0.9;    // Of the size.
    const auto letter = std::ranges::find(deed.letters, occasion_.word, &deeds::Drop::Letter::word);
    if (letter == deed.letters.end()) return;
    make_room(deed.maker, deed.limit);
    const std::int64_t turn = take_turn(deed.maker);
    const Sides walls = engine_.walls.in(cast_.size);
    const auto [centre, zoom] = engine_.camera.view(cast_, cast_.time());
    const Vec64 half = cast_.size * (0.5 / zoom);
    double left = centre.x - half.x, right = centre.x + half.x;
    const bool is_off_scene =
        engine_.walls.slots.empty() && (right < 0 || left > cast_.size.x || centre.y - half.y > cast_.size.y);
    if (!is_off_scene) {
      left = std::clamp(left, walls.left, std::max(walls.right - deed.size, walls.left));
      right = std::min(std::max(right, left + deed.size), walls.right);
    }
    const double columns = std::max(std::floor((right - left) / (kPitch * deed.size) - 0.5), 1.0);
    const double column = std::fmod(static_cast<double>(turn), columns);
    Vec64 start{(left + right) / 2 + (column - (columns - 1) / 2) * kPitch * deed.size,
                std::min(centre.y - half.y, is_off_scene ? centre.y : 0) - deed.size / 2};
    for (const Actor& actor : cast_.actors.all) {
      const Vec64 other = world_.bodies[actor.slot].origin;
      if (is_dynamic(actor.id) && std::abs(other.x - start.x) < deed.size) {
        start.y = std::min(start.y, other.y - deed.size);
      }
    }
    if (engine_.walls.top) start.y = walls.top + deed.size / 2;
    Mould mould = choice(letter->choices, turn);
    mould.spin += kSpins.draw(chance(turn), Draw::kSpin);
    add(mould, start, deed.maker);
  }

  void operator()(const deeds::Explode& deed) {
    explode(world_, point(deed.position), deed.speed, deed.radius);
  }

  void operator()(const deeds::Push& deed) {
    for (const Id id : subjects(deed.bodies)) {
      if (const Body* body = cast_.body(id))
        apply(engine_, {edits::SetVelocity{id, body->velocity + deed.velocity, {}}});
    }
  }

  void operator()(const deeds::Remove& deed) {
    for (const Id id : subjects(deed.things)) engine_.remove(id);
  }

  void operator()(const deeds::Shatter& deed) {
    std::vector<Id> chosen = subjects(deed.bodies);
    if (deed.radius) {
      chosen.clear();
      for (const auto& near :
           bodies_near(world_, narrow(point(deed.position)), static_cast<float>(*deed.radius))) {
        const Id id = world_.bodies[near.first.body].id;
        if (deed.bodies.empty() ? is_dynamic(id) : std::ranges::count(deed.bodies, id) > 0)
          chosen.push_back(id);
      }
    }
    for (const Id id : chosen) {
      if (const Actor* actor = cast_.actors.find(id)) shatter(deed, *actor);
    }
  }

  void operator()(const deeds::Throw& deed) {
    const Body* body = cast_.body(deed.body);
    if (body == nullptr || (!deed.position && occasion_.body == deed.body)) return;
    const double weight = is_dynamic(deed.body) ? body->settings.gravity_scale : 0;
    const Vec64 velocity = launch_velocity(body->origin, point(deed.position), deed.flight, weight);
    apply(engine_, {edits::SetVelocity{deed.body, velocity, {}}});
  }

  void operator()(const deeds::Aim& deed) {
    const Vec64 velocity = launch_velocity(deed.pivot, point(deed.position), deed.flight, 1);
    if (const Body* body = cast_.body(deed.body)) {
      const double angle = elementary::atan2(velocity.y, velocity.x) / physics::kRadian;
      const Vec64 position = deed.pivot + turned(body->origin - deed.pivot, angle - body->degrees);
      apply(engine_, {edits::Place{deed.body, position, angle}});
    }
    Stroke* guide = engine_.strokes.find(deed.guide);
    for (std::size_t i = 0; guide != nullptr && i < guide->points.size(); ++i) {
      const double time =
          deed.flight * static_cast<double>(i + 1) / static_cast<double>(guide->points.size());
      guide->points[i] = deed.pivot + (velocity + world_.gravity * (time / 2)) * time;
    }
  }

  void operator()(const deeds::Move& deed) {
    apply(engine_, {edits::Steer{deed.thing, point(deed.position), {}, {}, {}}});
    apply(engine_, {edits::Place{deed.thing, point(deed.position), {}}});
    if (engine_.liquids)
      engine_.liquids->apply(cast_, liquid_edits::Steer{deed.thing, point(deed.position), {}, {}, {}});
  }

  void operator()(const deeds::Restart& deed) {
    engine_.restart_step =
        world_.steps + static_cast<std::int64_t>(std::nearbyint(deed.delay * cast_.step_rate));
  }

  void operator()(const Extra<liquid_deeds::Any>& deed) {
    if (deed && engine_.liquids) std::visit(*this, *deed);
  }

  void operator()(const liquid_deeds::Melt& deed) {
    for (const Id id : subjects(deed.bodies)) {
      const Actor* actor = cast_.actors.find(id);
      if (actor == nullptr) continue;
      const auto recipe = std::ranges::find(deed.recipes, actor->look, &liquid_deeds::Melt::Recipe::look);
      if (recipe == deed.recipes.end()) continue;
      if (engine_.liquids->apply(cast_, liquid_edits::Melt{deed.liquid, id, recipe->portion, 1}) != 0)
        engine_.remove(id);
    }
  }

  void operator()(const liquid_deeds::Pour& deed) {
    Spout spout = choice(deed.choices, take_turn(deed.maker));
    spout.offset = point(deed.position);
    engine_.liquids->apply(cast_, liquid_edits::Pour{0, spout});
  }

 private:
  template <class T>
  static const T& choice(const std::vector<T>& choices, std::int64_t turn) {
    return choices[turn % std::ssize(choices)];
  }

  std::int64_t take_turn(int maker) {
    if (maker >= std::ssize(engine_.turns)) engine_.turns.resize(maker + 1);
    return engine_.turns[maker]++;
  }

  // A key for random numbers. It depends only on the state, so a restored scene goes on in the same way.
  std::uint32_t chance(std::int64_t salt) const {
    return derive_key(derive_key(engine_.seed, world_.steps), salt);
  }

  Vec64 point(std::optional<Vec64> position) const {
    return position.value_or(occasion_.point.value_or(cast_.size * 0.5));
  }

  bool is_dynamic(Id id) const {
    const Body* body = cast_.body(id);
    return body != nullptr && body->settings.kind == Kind::kDynamic;
  }

  std::vector<Id> subjects(const std::vector<Id>& named) const {
    return named.empty() && is_dynamic(occasion_.body) ? std::vector{occasion_.body} : named;
  }

  Vec64 launch_velocity(Vec64 start, Vec64 target, double flight, double gravity_scale) const {
    return divided(target - start, flight) - world_.gravity * (gravity_scale * flight / 2);
  }

  // The oldest fragments go first, and then the oldest whole bodies.
  void make_room(int maker, int limit) {
    const std::vector<Actor>& actors = cast_.actors.all;
    const auto is_debris = [&](const Actor& actor) { return actor.maker == maker && actor.is_fragment; };
    for (auto made = std::ranges::count(actors, maker, &Actor::maker); made >= limit; --made) {
      const auto debris = std::ranges::find_if(actors, is_debris);
      engine_.remove((debris != actors.end() ? debris : std::ranges::find(actors, maker, &Actor::maker))->id);
    }
  }

  Actor& add(const Mould& mould, Vec64 position, int maker) {
    Actor& actor =
        engine_.add_body(++cast_.last_id, mould.shape, mould.settings, position, mould.angle, mould.z_order);
    actor.look = mould.look;
    actor.maker = maker;
    set_velocity(world_, actor.slot, mould.velocity, mould.spin);
    return actor;
  }

  void shatter(const deeds::Shatter& deed, Actor whole) {
    const auto recipe = std::ranges::find(deed.recipes, whole.look, &deeds::Shatter::Recipe::look);
    if (recipe == deed.recipes.end()) return;
    const Body body = world_.bodies[whole.slot];
    physics::BodySettings settings = body.settings;
    settings.kind = Kind::kDynamic;
    settings.staging = physics::Staging::kNone;
    settings.fixed_rotation = settings.waiting = settings.upright = false;
    std::vector<int> slots;
    for (const auto& [shape, look, offset] : recipe->fragments) {
      const Vec64 place = engine_.jellies ? engine_.jellies->bent(whole.slot, offset) : offset;
      Actor& fragment = add({shape, look, settings, body.degrees, {}, 0, whole.z_order},
                            scene_point(body, place), whole.maker);
      fragment.is_fragment = true;
      slots.push_back(fragment.slot);
    }
    scatter(world_, whole.slot, slots, deed.position ? deed.position : occasion_.point, deed.speed,
            chance(whole.slot));
    engine_.remove(whole.id);
  }

  Engine& engine_;
  Cast& cast_;
  physics::World& world_;
  const Occasion& occasion_;
};

}  // namespace

void perform(Engine& engine, const Deed& deed, const Occasion& occasion) {
  std::visit(Performer(engine, occasion), deed.what);
}

Id subject_of(const Cast& cast, Id a, Id b) {
  const Body* body = cast.body(a);
  return body != nullptr && !body->settings.sensor && body->settings.kind == Kind::kDynamic ? a : b;
}

}  // namespace jounce::engine
