#include "soft/contacts.hpp"

#include "physics/materials.hpp"
#include "soft/lookout.hpp"
#include "soft/reports.hpp"

namespace jounce::soft {
namespace {

constexpr float kPushRate = 60;  // In 1/s: how fast an overlap is undone.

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
    *row.node -= turned * row.yield;
  }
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
  const physics::Material<float> material = material_of(world, {.a = encounter.a, .b = encounter.b});
  const auto spot_on = [](Flesh& flesh, int start, int end, float share) {
    return Spot{&flesh.velocities[start], &flesh.velocities[end], share,
                flesh.inverse_masses[start] * (1 - share), flesh.inverse_masses[end] * share};
  };
  for (Touch& touch : encounter.touches) {
    Flesh* of_point = touch.point >= 0 ? a : b;
    Flesh* of_edge = touch.point >= 0 ? b : a;
    const int point = touch.point >= 0 ? touch.point : ~touch.point;
    Row row{.spot = of_edge != nullptr ? spot_on(*of_edge, touch.edge,
                                                 of_edge->jelly->tissue->rim.next[touch.edge], touch.share)
                                       : spot_on(*a, point, point, 0),
            .node = nullptr,
            .guest = kNone,
            .yield = 0,
            .arm = {},
            .normal = of_edge != nullptr ? -touch.normal : touch.normal,
            .mass = {},
            .impulse = touch.force * time_,
            .gap = touch.gap,
            .friction = material.friction,
            .belt = a != b ? material.belt : 0,
            .touch = &touch};
    const float yield = row.spot.start_yield * (1 - row.spot.share) + row.spot.end_yield * row.spot.share;
    if (b != nullptr) {
      row.node = &of_point->velocities[point];
      row.yield = of_point->inverse_masses[point];
      row.mass = Vec{1, 1} * (1 / (yield + row.yield));
      touch.approach = -velocity_of<false>(row, company).x;
      soft_.push_back(row);
      continue;
    }
    row.guest = company.invite(world, encounter.b);
    row.arm = narrow(a->base - world.poses[encounter.b].exact_centre()) + touch.place;
    const Guest& guest = company.guests[row.guest];
    const auto mass = [&](float lever) {
      return 1 / (yield + guest.inverse_mass + guest.inverse_inertia * lever * lever);
    };
    row.mass = {mass(cross(row.arm, row.normal)), mass(dot(row.arm, row.normal))};
    touch.approach = -velocity_of<true>(row, company).x;
    (guest.inverse_mass > 0 ? loose_ : fixed_).push_back(row);
  }
}

void Contacts::warm_start(Company& company) {
  for (const Row& row : soft_) {
    if (row.impulse.x > 0) push<false>(row, company, row.impulse);
  }
  for (const auto* rows : {&loose_, &fixed_}) {
    for (const Row& row : *rows) {
      if (row.impulse.x > 0) push<true>(row, company, row.impulse);
    }
  }
}

template <bool kIsRigid>
void Contacts::solve(std::span<Row> rows, Company& company) const {
  for (Row& row : rows) {
    const Vec velocity = velocity_of<kIsRigid>(row, company);
    const float allowed = physics::allowed_approach(
        row.gap + (row.gap < 0 ? min(physics::kSlop, -row.gap) : 0), time_, kPushRate);
    const float pressing = max(row.impulse.x - row.mass.x * (velocity.x + allowed), 0.0f);
    if (pressing == 0 && row.impulse.x == 0) {
      row.gap += velocity.x * time_;
      continue;
    }
    row.gap += (pressing > 0 ? -allowed : max(velocity.x - row.impulse.x / row.mass.x, -allowed)) * time_;
    const float grip = row.friction * pressing;
    const Vec impulse{pressing, max(min(row.impulse.y - row.mass.y * (velocity.y - row.belt), grip), -grip)};
    push<kIsRigid>(row, company, impulse - std::exchange(row.impulse, impulse));
    row.touch->is_pressed = true;
  }
}

void Contacts::solve(Company& company) {
  solve<false>(soft_, company);
  solve<true>(loose_, company);
  solve<true>(fixed_, company);
}

void Contacts::finish(World& world, Company& company, std::span<Encounter> encounters) {
  for (const auto* rows : {&soft_, &loose_, &fixed_}) {
    for (const Row& row : *rows) {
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
    for (const int body : {encounter.a, encounter.b}) {
      if (Flesh* flesh = company.flesh(body)) flesh->is_touched = true;
    }
  }
}

}  // namespace jounce::soft
