#include "soft/solver.hpp"

#include "base/threads.hpp"
#include "physics/grouping.hpp"
#include "physics/pairs.hpp"
#include "soft/bent_shape.hpp"
#include "soft/knots.hpp"
#include "soft/patch.hpp"
#include "soft/reports.hpp"

namespace jounce::soft {
namespace {

constexpr int kBodiesPerBlock = 10;
// Tangled bodies are parted at this speed, in px/s, and with no more than this acceleration, in px/s², or
// this many times gravity.
constexpr float kPartingSpeed = 100, kPartingAcceleration = 6000, kPartingWeights = 6;

// Less, and heavy jelly shakes a bridge of light planks ever harder. More costs time.
constexpr float kStifferTurns = 100;
// In px: how far that spring may give under the pull of a joint. It stores energy meanwhile.
constexpr float kMostGive = 0.005f;

bool is_held(const World& world, int body) {
  const auto is_contact = [&](physics::Neighbour each) { return world.pairs[each.pair].points > 0; };
  return world.motions[body].jointed || std::ranges::any_of(world.neighbours[body], is_contact);
}

// The two solvers take turns with a rigid body that both hold. That acts as a spring between them, whose
// stiffness is that body's mass over the square of a substep. It must be far stiffer than the soft body.
float rate_for(const World& world, const Flesh& flesh) {
  const int slot = flesh.jelly->slot;
  const auto yield_if_held = [&](int body) {
    const physics::Motion& motion = world.motions[body];
    const bool matters = !motion.soft && (motion.awake() || world.motions[slot].awake());
    return matters && is_held(world, body) ? world.poses[body].inverse_mass : 0;
  };
  float touched = 0, joined = 0;  // The greatest inverse masses.
  const Vec base = narrow(flesh.base),
            travel = flesh.bulk.velocity.linear * static_cast<float>(world.step_time);
  world.grid.query(Box{flesh.box.low + base, flesh.box.high + base}.swept(travel), [&](int body) {
    if (body != slot && physics::may_meet(world, slot, body)) touched = max(touched, yield_if_held(body));
  });
  float pull = 0;  // The greatest acceleration that a joint alone would give.
  for (const int index : world.joints_of[slot]) {
    const physics::Joint& joint = world.joints[index];
    const float yield = yield_if_held(joint.settings.other(slot));
    joined = max(joined, yield);
    pull = max(pull, yield * static_cast<float>(length(joint.reaction.linear)));
  }
  const float modulus = flesh.jelly->stuff.young * static_cast<float>(world.bodies[slot].settings.density);
  const float rate = std::sqrt(kStifferTurns * modulus * max(touched, joined));
  return joined > 0 ? max({rate, static_cast<float>(flesh.jelly->stuff.rate), std::sqrt(pull / kMostGive)})
                    : rate;
}

// The world's contacts are soft, so it would sink into the ground unless a mechanism solved them.
void mark_pinched(World& world, const Encounter& encounter) {
  physics::Motion& motion = world.motions[encounter.b];
  if (encounter.touches.empty() || motion.soft || motion.pinched || !motion.moving() ||
      !is_held(world, encounter.b))
    return;
  if (world.poses[encounter.b].inverse_mass < physics::kPinchingRatio * world.poses[encounter.a].inverse_mass)
    return;
  motion.pinched = world.mechanisms_changed = true;
}

}  // namespace

template <class Visit>
void Solver::for_each_awake(const World& world, const Visit& visit) {
  parallel_for(world.threads, static_cast<int>(awake_.size()), kBodiesPerBlock, [&](int begin, int end) {
    for (int i = begin; i < end; ++i) visit(*awake_[i]);
  });
}

float Solver::begin(World& world) {
  company_.load(world, *jellies_);
  ties_.list(world, company_);
  for (Encounter& encounter : *encounters_) {
    const physics::Body &a = world.bodies[encounter.a], &b = world.bodies[encounter.b];
    encounter.is_stale |= a.edited || b.edited;
    encounter.is_placed |= (a.edited && a.is_placed) || (b.edited && b.is_placed);
  }
  float rate = 0;
  for (const Flesh& flesh : company_.fleshes) rate = max(rate, rate_for(world, flesh));
  return rate;
}

void Solver::look(World& world) {
  lookout_.look(world, company_, *encounters_);
  if (world.awake.size() <= physics::kFewBodies) {
    for (const Encounter& encounter : *encounters_) mark_pinched(world, encounter);
  }
  awake_.clear();
  before_.clear();
  double rate = 0;
  for (Flesh& flesh : company_.fleshes) {
    if (!world.motions[flesh.jelly->slot].awake()) continue;
    awake_.push_back(&flesh);
    before_.push_back(world.velocities[flesh.jelly->slot]);
    rate = max(rate, flesh.jelly->rate());
  }
  constexpr double kRounding = 1e-3;
  slices_ = max(1, static_cast<int>(std::ceil(rate * world.substep_time - kRounding)));
  const float time = world.substep_time / static_cast<float>(slices_);
  contacts_.prepare(world, company_, *encounters_, time);
  ties_.begin_substep(world, company_, time);
}

void Solver::part_tangled(World& world) {
  const float most =
      max(kPartingAcceleration, kPartingWeights * length(narrow(world.gravity))) * world.substep_time;
  for (const Encounter& encounter : *encounters_) {
    if (!encounter.is_tangled || dot(encounter.escape, encounter.escape) == 0 || !is_active(world, encounter))
      continue;
    physics::Velocity &a = world.velocities[encounter.a], &b = world.velocities[encounter.b];
    const float yield_a = world.poses[encounter.a].inverse_mass,
                yield_b = world.poses[encounter.b].inverse_mass;
    const float lack = std::clamp(kPartingSpeed - dot(encounter.escape, a.linear - b.linear), 0.0f, most);
    a.linear += encounter.escape * (lack * yield_a / (yield_a + yield_b));
    b.linear -= encounter.escape * (lack * yield_b / (yield_a + yield_b));
  }
}

void Solver::push(World& world) {
  const float time = world.substep_time / static_cast<float>(slices_);
  part_tangled(world);
  company_.begin_substep(world, slices_);
  for (std::size_t i = 0; i < awake_.size(); ++i)
    awake_[i]->begin_substep(world, world.velocities[awake_[i]->jelly->slot] - before_[i], slices_);

  for (int slice = 0; slice < slices_; ++slice) {
    for_each_awake(world, [&](Flesh& flesh) {
      if (slice > 0) flesh.drift(time);
      flesh.kick(time);
      if (flesh.jelly->is_being_undone()) undo_knots(flesh, time);
    });
    ties_.warm_start(world, company_);
    contacts_.warm_start(company_);
    for (Guest& guest : company_.guests) {
      guest.velocity += guest.gain;
      guest.unpushed += guest.gain;
    }
    for (Flesh* flesh : awake_) flesh->hold();
    ties_.solve(company_);
    contacts_.solve(company_);
    for (Guest& guest : company_.guests) guest.moved += guest.velocity * time;
  }

  contacts_.finish(world, company_, *encounters_);
  ties_.finish(world);
  company_.dismiss(world);
  for_each_awake(world, [&](Flesh& flesh) {
    flesh.drift(time);
    flesh.end_substep();
    const int slot = flesh.jelly->slot;
    if (flesh.is_touched && world.motions[slot].dynamic())
      world.velocities[slot] = physics::bounded(
          {flesh.bulk.velocity.linear, flesh.keeps_angle() ? 0 : flesh.bulk.velocity.angular});
  });
}

void Solver::finish(World& world) {
  report_bearings(world, company_, *encounters_);
  for_each_awake(world, [&](Flesh& flesh) {
    flesh.store(world);
    if (watch_for_knots(flesh, *encounters_, static_cast<float>(world.step_time)))
      world.bodies[flesh.jelly->slot].still_time = 0;
    bend_shape(world, *flesh.jelly);
  });
  for (const Flesh* flesh : awake_) {
    const int slot = flesh->jelly->slot;
    physics::fit_box(world, slot);
    world.motions[slot].due = true;
    world.motions[slot].reach = world.shapes[slot]->reach;
    for (const int joint : world.joints_of[slot]) bend_anchors(*jellies_, world.joints[joint].settings);
  }
}

}  // namespace jounce::soft
