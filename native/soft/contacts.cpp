#include "soft/contacts.hpp"

#include "physics/materials.hpp"
#include "soft/lookout.hpp"
#include "soft/reports.hpp"

namespace jounce::soft {
namespace {

// Overlap is undone at this rate in 1/s, but no faster than this many px/s, plus this many for each px of
// depth. A body keeps that speed, so more would throw it.
constexpr float kPushRate = 60, kPushSpeed = 20, kPushSpeedByDepth = 2;
// An encounter's rows are corrected again while one was wrong by more than this many px/s.
constexpr float kTolerableError = 30;
constexpr int kMostSweeps = 4;

}  // namespace

template <bool kIsRigid>
Vec Contacts::velocity_of(const Row& row, const Company& company) {
  const Vec other = kIsRigid ? company.guests[row.guest].velocity.at(row.arm) : *row.node;
  return unrotate(row.normal, row.spot.velocity() - other);
}

template <bool kIsRigid>
void Contacts::push(const Row& row, Company& company, Vec impulse) {
  const Vec turned = rotate(row.normal, impulse);
  row.spot.push(turned);
  if constexpr (kIsRigid) {
    Guest& guest = company.guests[row.guest];
    guest.velocity -= Move{turned * guest.inverse_mass, cross(row.arm, turned) * guest.inverse_inertia};
  } else {
    *row.node -= turned * row.node_yield;
  }
}

// Gives it the arm and normal of the middle of a substep, so that a spot which rides on a turning guest
// follows its chord exactly. Overlap is not mended under a heavy load, so the least error would gather.
void Contacts::take_halfway(Row& row, Vec arm, Move guest, float time) {
  Vec velocity = row.spot.velocity() - guest.linear;
  const float orbit = cross(arm, velocity) / (dot(arm, arm) + kTinyLength);  // None if it slips.
  const float turn = 0.5f * time * std::clamp(orbit, min(guest.angular, 0.0f), max(guest.angular, 0.0f));
  velocity = rotate(physics::turn_of(2 * turn), velocity);
  row.arm = (arm + velocity * (0.5f * time)) * (1 + turn * turn / 3);  // The series of tan(turn) / turn.
  row.normal = rotate(physics::turn_of(turn), row.normal);
}

void Contacts::prepare(const World& world, Company& company, std::span<Encounter> encounters, float time) {
  time_ = time;
  for (auto* rows : {&soft_, &loose_, &fixed_}) rows->clear();
  for (Encounter& encounter : encounters) {
    if (!encounter.touches.empty() && is_active(world, encounter)) add(world, company, encounter);
  }
}

void Contacts::add(const World& world, Company& company, Encounter& encounter) {
  Flesh* a = company.flesh(encounter.a);
  Flesh* b = company.flesh(encounter.b);
  a->is_unstrained = false;
  if (b != nullptr) b->is_unstrained = false;
  const physics::Material<float> material = material_of(world, {.a = encounter.a, .b = encounter.b});
  const bool slips = a->jelly->is_being_undone() || (b != nullptr && b->jelly->is_being_undone());
  const auto spot_on = [](Flesh& flesh, int start, int end, float share) {
    return Spot{&flesh.velocities[start], &flesh.velocities[end], share,
                flesh.inverse_mass(start) * (1 - share), flesh.inverse_mass(end) * share};
  };
  for (Touch& touch : encounter.touches) {
    Flesh* of_point = touch.point >= 0 ? a : b;
    Flesh* of_edge = touch.point >= 0 ? b : a;
    const int point = touch.point >= 0 ? touch.point : ~touch.point;
    const int next = of_edge != nullptr ? of_edge->jelly->tissue->rim.next[touch.edge] : kNone;
    Row row{.spot = of_edge != nullptr ? spot_on(*of_edge, touch.edge, next, touch.share)
                                       : spot_on(*a, point, point, 0),
            .normal = of_edge != nullptr ? -touch.normal : touch.normal,
            .impulse = touch.force * time_,
            .gap = touch.gap,
            .friction = slips ? 0 : material.friction,
            .belt = a != b ? material.belt : 0,
            .encounter = &encounter,
            .touch = &touch};
    const float yield = row.spot.start_yield * (1 - row.spot.share) + row.spot.end_yield * row.spot.share;
    if (b != nullptr) {
      row.node = &of_point->velocities[point];
      row.node_yield = of_point->inverse_mass(point);
      row.yield = yield + row.node_yield;
      row.mass = Vec{1, 1} * (1 / row.yield);
      touch.approach = -velocity_of<false>(row, company).x;
      soft_.push_back(row);
      continue;
    }
    row.guest = company.invite(world, encounter.b);
    const Guest& guest = company.guests[row.guest];
    take_halfway(row, narrow(a->base - world.poses[encounter.b].exact_centre()) + touch.place, guest.velocity,
                 world.substep_time);
    const auto mass = [&](float lever) {
      return 1 / (yield + guest.inverse_mass + guest.inverse_inertia * lever * lever);
    };
    row.mass = {mass(cross(row.arm, row.normal)), mass(dot(row.arm, row.normal))};
    row.yield = 1 / row.mass.x;
    touch.approach = -velocity_of<true>(row, company).x;
    (guest.inverse_mass > 0 ? loose_ : fixed_).push_back(row);
  }
}

template <bool kIsRigid>
void Contacts::warm_start(std::span<Row> rows, Company& company) const {
  for (Row& row : rows) {
    row.gap += row.speed * time_;
    const float depth = max(-row.gap - physics::kSlop, 0.0f);
    const float pushing = min(depth * kPushRate, kPushSpeed + depth * kPushSpeedByDepth);
    row.allowed = row.gap > 0 ? row.gap / time_ : -eased(pushing, row.impulse.x * row.yield);
    if (row.impulse.x > 0) push<kIsRigid>(row, company, row.impulse);
  }
}

void Contacts::warm_start(Company& company) {
  warm_start<false>(soft_, company);
  warm_start<true>(loose_, company);
  warm_start<true>(fixed_, company);
}

template <bool kIsRigid>
void Contacts::solve(std::span<Row> rows, Company& company) const {
  for (std::size_t first = 0, end = 0; first < rows.size(); first = end) {
    while (end < rows.size() && rows[end].encounter == rows[first].encounter) ++end;
    for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
      float worst = 0;
      for (Row& row : rows.subspan(first, end - first)) worst = max(worst, correct<kIsRigid>(row, company));
      if (worst < kTolerableError || end == first + 1) break;
    }
  }
}

template <bool kIsRigid>
float Contacts::correct(Row& row, Company& company) {
  const Vec velocity = velocity_of<kIsRigid>(row, company);
  row.speed = velocity.x;
  const float pressing = max(row.impulse.x - row.mass.x * (velocity.x + row.allowed), 0.0f);
  if (pressing == 0 && row.impulse.x == 0) return 0;
  const float grip = row.friction * pressing;
  const Vec impulse{pressing, max(min(row.impulse.y - row.mass.y * (velocity.y - row.belt), grip), -grip)};
  const Vec change = impulse - std::exchange(row.impulse, impulse);
  push<kIsRigid>(row, company, change);
  row.is_pressed = true;
  row.speed += change.x * row.yield;
  return std::abs(change.x) * row.yield;
}

void Contacts::solve(Company& company) {
  solve<false>(soft_, company);
  solve<true>(loose_, company);
  solve<true>(fixed_, company);
}

void Contacts::finish(World& world, Company& company, std::span<Encounter> encounters) {
  for (const auto* rows : {&soft_, &loose_, &fixed_}) {
    for (const Row& row : *rows) {
      row.touch->is_pressed = row.is_pressed;
      row.touch->force = std::isfinite(row.impulse.x + row.impulse.y) ? row.impulse * (1 / time_) : Vec{};
    }
  }
  for (Encounter& encounter : encounters) {
    if (encounter.a == encounter.b || !is_active(world, encounter)) continue;
    const Touch* fastest = nullptr;
    for (const Touch& touch : encounter.touches) {
      if (touch.is_pressed && (fastest == nullptr || touch.approach > fastest->approach)) fastest = &touch;
    }
    if (fastest == nullptr) {
      if (!encounter.is_near) report_parting(world, encounter);
      continue;
    }
    if (!encounter.is_touching) report_meeting(world, company, encounter, *fastest);
    const float impulse = encounter.force() * world.substep_time;
    for (const int body : {encounter.a, encounter.b}) {
      Flesh* flesh = company.flesh(body);
      if (flesh == nullptr) continue;
      flesh->is_touched = true;
      flesh->pressing += impulse;
    }
  }
}

}  // namespace jounce::soft
