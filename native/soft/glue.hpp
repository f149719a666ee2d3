// Bodies that were crushed flat, or pulled through each other, can hold each other so for good. They then
// press harder than any load explains.
#pragma once

#include "soft/company.hpp"
#include "soft/encounter.hpp"

namespace jounce::soft {

// The sum of all the forces on dynamic bodies, but for the contacts between them.
float outer_force(const World& world, std::span<const Encounter> encounters);
// Bodies that are only wedged together keep their areas, and do not count.
bool is_glued(const Company& company, const Encounter& encounter, float outer);

}  // namespace jounce::soft
