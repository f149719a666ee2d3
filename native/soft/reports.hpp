// What the world is told of encounters: events, and the bearings by which bodies sleep and wake together.
#pragma once

#include "soft/company.hpp"
#include "soft/encounter.hpp"

namespace jounce::soft {

// They have begun to press on each other, at this touch.
void report_meeting(World& world, const Company& company, Encounter& encounter, const Touch& touch);
// It does nothing unless they were touching.
void report_parting(World& world, Encounter& encounter);
void report_bearings(World& world, const Company& company, std::span<const Encounter> encounters);

}  // namespace jounce::soft
