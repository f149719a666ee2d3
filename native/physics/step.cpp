#include "physics/step.hpp"

#include "base/threads.hpp"
#include "physics/bodies.hpp"
#include "physics/contact_passes.hpp"
#include "physics/crowds.hpp"
#include "physics/districts.hpp"
#include "physics/impacts.hpp"
#include "physics/laws.hpp"
#include "physics/mechanisms.hpp"
#include "physics/motion.hpp"
#include "physics/pairs.hpp"
#include "physics/ramps.hpp"
#include "physics/refresh.hpp"
#include "physics/sleep.hpp"
#include "physics/springs.hpp"
#include "physics/tempo.hpp"
#include "physics/touches.hpp"

namespace jounce::physics {
namespace {

constexpr int kPairsPerBlock = 256;
constexpr int kMostExtraSubsteps = 120;
// How many times in a substep bounces, or a mechanism, may send bodies towards contacts that are not yet
// found.
constexpr int kBouncingRounds = 16, kMechanismRounds = 3;
constexpr float kWakingSpeed = 1;  // In px/s. A waiting body that is pushed less stays put.

}  // namespace

class Stepper {
 public:
  explicit Stepper(World& world) : world_(world), passes_(world), impacts_(world, shifts_) {
    world.mechanisms_changed = true;
  }

  void run(Partner* partner) {
    partner_ = partner;
    least_rate_ = partner_ != nullptr ? partner_->begin(world_) : 0;
    begin();
    if (has_laws_) laws_.pull(world_, true);
    const bool needs_substeps = outset_.resists || partner_ != nullptr || world_.contacts.any_used() ||
                                !mechanisms_.joints().empty() || refresher_.has_short_lived() ||
                                is_any_sensor_near(world_);
    if (needs_substeps) {
      for (int left = world_.substeps - 1; left >= 0; --left) substep(left);
      ramps_.set(world_, 0.5f);
      if (world_.has_joints()) mechanisms_.set_leads(world_, leads_);
    } else {
      coast();
    }
    world_.now = 0;
    finish_bodies(world_, !needs_substeps);
    if (partner_ != nullptr) partner_->finish(world_);
    ++world_.steps;
    release_waiting();
    update_touches(world_);
    finish_joints();
    if (!has_laws_) put_islands_to_sleep(world_);  // A law may stir any body at any time.
  }

 private:
  void begin() {
    tend_crowds(world_);
    draw_districts(world_);
    world_.mechanisms_changed |= mechanisms_.has_split_heap();
    has_laws_ = has_laws(world_);
    strays_.clear();
    for (const int body : world_.edited) {
      if (world_.bodies[body].id != 0 && !world_.motions[body].awake()) strays_.push_back(body);
    }
    district_strays_.prepare(world_);
    outset_ = begin_bodies(world_, district_strays_);
    district_strays_.take(strays_);
    ramps_.begin(world_);
    world_.mechanisms_changed |= outset_.was_pinched;
    finder_.gather(world_, strays_, shifts_, pairs_);
    for (const int body : world_.edited) {
      world_.bodies[body].edited = false;
      mark_driven(world_, body);
    }
    world_.edited.clear();
    const bool new_tempo = choose_substeps();
    refresher_.refresh(world_, pairs_, shifts_, true);
    mark_pinched(world_, pairs_);
    link_if_changed();
    passes_.set_tempo();
    if (new_tempo) passes_.measure_all();
    passes_.measure_changed();
  }

  bool link_if_changed() {
    const bool changed = world_.mechanisms_changed;
    if (changed) mechanisms_.link(world_);
    return changed;
  }

  // Returns whether the number has changed.
  bool choose_substeps() {
    rates_.assign(pairs_.size() / kPairsPerBlock + 1, least_rate_);
    parallel_for(world_.threads, static_cast<int>(pairs_.size()), kPairsPerBlock, [&](int begin, int end) {
      float most = least_rate_;
      for (int i = begin; i < end; ++i) {
        prefetch_ahead(world_, pairs_, i);
        const Pair& pair = world_.pairs[pairs_[i]];
        if (!pair.sensing) most = max(most, substep_rate(world_, pair));
      }
      rates_[begin / kPairsPerBlock] = most;
    });
    const float rate = std::ranges::max(rates_);
    const int ordinary = world_.ordinary_substeps();
    const int count = static_cast<int>(
        std::clamp<double>(std::ceil(rate * world_.step_time), ordinary, ordinary + kMostExtraSubsteps));
    if (count == world_.substeps) return false;
    const float factor = static_cast<float>(world_.substeps) / static_cast<float>(count);
    world_.contacts.scale_impulses(factor);
    for (Joint& joint : world_.joints) joint.load.scale(factor);
    for (const int body : world_.awake) {
      world_.supports[body] = world_.supports[body] * factor;
      // Its velocity lags by half a substep. On a spring, a change of that would be a change of energy.
      if (!world_.motions[body].free && !world_.motions[body].jointed && !world_.joints_of[body].empty())
        world_.velocities[body] +=
            smooth_acceleration(world_, body) * (0.5f * world_.substep_time * (1 - factor));
    }
    world_.substeps = count;
    world_.substep_time = static_cast<float>(world_.step_time / count);
    return true;
  }

  // Nothing but gravity and applied forces acts, so finish_bodies takes the whole step in closed form.
  void coast() {
    for (const int body : world_.awake) {
      Motion& motion = world_.motions[body];
      motion.strayed += (expected_velocity(world_, body) - motion.plan) * world_.time_left();
    }
  }

  void substep(int left_after) {
    ramps_.set(world_, 1 - (static_cast<float>(left_after) + 0.5f) / static_cast<float>(world_.substeps));
    for (int round = 0; round < kBouncingRounds && impacts_.resolve(strays_); ++round) look_again();
    if (partner_ != nullptr) partner_->look(world_);
    if (link_if_changed() || partner_ != nullptr) passes_.measure_changed();
    impacts_.allow_for_bounces();

    if (left_after == 0 && world_.has_joints()) leads_.note_start(world_);
    passes_.warm_start(
        [&world = world_, resists = outset_.resists](int district) { accelerate(world, district, resists); });
    mechanisms_.ease_border(world_);
    mechanisms_.lend_support(world_);
    pull_springs(world_, mechanisms_.springs());
    if (outset_.scrapes) scrape_ground(world_);
    if (partner_ != nullptr) partner_->push(world_);
    passes_.push_all([&](int district) { district_strays_.list(world_, district); });
    strays_.clear();
    district_strays_.take(strays_);
    look_again();
    push_new_contacts();
    if (!mechanisms_.empty() || world_.mechanisms_changed) solve_mechanisms();

    impacts_.end_substep();
    watch_sensors(world_, shifts_);
    advance_poses(world_, shifts_);
    world_.now = static_cast<float>(world_.step_time) - static_cast<float>(left_after) * world_.substep_time;
    if (has_laws_) laws_.pull(world_, false);
    renew_expiring();
    mechanisms_.note_velocities(world_);
    passes_.relax(left_after == 0);
    mechanisms_.spread_changes(world_);
  }

  // Before relaxing, which so meets a curve where a body now is, and flags the impacts of what is found.
  void renew_expiring() {
    if (!refresher_.has_short_lived()) return;
    refresher_.list_expiring(world_, pairs_);
    refresher_.refresh(world_, pairs_, shifts_, false);
  }

  // Brings the contacts of the strays up to date.
  void look_again() {
    if (!strays_.empty()) {
      for (const int body : strays_) world_.motions[body].due = true;
      finder_.gather(world_, strays_, shifts_, pairs_);
      refresher_.refresh(world_, pairs_, shifts_, false);
    }
    passes_.measure_changed();
  }

  void push_new_contacts() {
    if (!passes_.any_changed()) return;
    if (world_.is_violent()) {
      passes_.measure_all();
      impacts_.allow_for_bounces();
      passes_.push_all([](int) {});
    } else {
      impacts_.allow_for_bounces();
      passes_.push_changed();
    }
  }

  void solve_mechanisms() {
    for (int round = 1;; ++round) {
      mechanisms_.withdraw_support(world_);
      if (link_if_changed()) {
        passes_.measure_changed();
        impacts_.allow_for_bounces();
        passes_.push_changed();
      }
      mechanisms_.solve(world_, shifts_, strays_);
      if (strays_.empty() || round == kMechanismRounds) break;
      look_again();
      push_new_contacts();
      const bool disturbed = mechanisms_.has_border() ? passes_.any_changed() : passes_.any_coupled_changed();
      if (!world_.mechanisms_changed && !disturbed) break;
    }
    mechanisms_.commit(world_, shifts_);
  }

  void release_waiting() {
    for (std::size_t i = 0; i < world_.awake.size(); ++i) {  // The list may grow.
      const int index = world_.awake[i];
      Body& body = world_.bodies[index];
      if (!body.settings.waiting) continue;
      if (squared_size(world_.velocities[index], world_.shapes[index]->radius) >
          kWakingSpeed * kWakingSpeed) {
        set_velocity(world_, index, body.velocity, body.spin);
      } else {
        world_.velocities[index] = Move{};
        body.stop();
      }
    }
  }

  // Reports the joints that have broken in this step, and removes them.
  void finish_joints() {
    for (const int index : mechanisms_.joints()) {
      const Joint& joint = world_.joints[index];
      // However slowly a motor turns, it keeps its bodies awake until it stalls.
      if (joint.settings.motor_speed != 0 && joint.settings.motor_strength > 0 && !joint.load.stalled) {
        world_.bodies[joint.settings.a].still_time = world_.bodies[joint.settings.b].still_time = 0;
      }
      if (length(joint.reaction.linear) <= joint.settings.breaking_force) continue;
      world_.events.push_back({EventType::kBreak, joint.id, 0, {}, {}, 0});
      remove_joint(world_, index);
    }
  }

  World& world_;
  Partner* partner_ = nullptr;
  float least_rate_ = 0;
  PairFinder finder_;
  Refresher refresher_;
  Shifts shifts_;
  ContactPasses passes_;
  Impacts impacts_;
  Mechanisms mechanisms_;
  Leads leads_;
  Ramps ramps_;
  Laws laws_;
  bool has_laws_ = false;
  Outset outset_;
  Strays district_strays_;
  // These are written often, so they share no cache line with what other cores read.
  alignas(64) std::vector<int> strays_;  // The bodies whose contacts must be looked at.
  std::vector<int> pairs_;               // Their pairs.
  std::vector<float> rates_;             // The substeps a second that each block of those needs.
};

void step(World& world, Partner* partner) { world.stepper.get(world).run(partner); }

}  // namespace jounce::physics
