// Bodies that were crushed flat, or pulled through each other, can hold each other so for good. They then
// press harder than any load explains.
#pragma once

#include "soft/company.hpp"
#include "soft/encounter.hpp"

namespace jounce::soft {

// The sum of what dynamic bodies weigh, and of what joints and other kinds of body do to them.
float outer_force(const World& world, std::span<const Encounter> encounters);
// A wedge or a blow can press harder than that too, so a part of one body must be flat besides.
bool is_glued(const Company& company, const Encounter& encounter, float outer);

}  // namespace jounce::soft
