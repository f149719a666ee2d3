// Bodies that were crushed flat, or pulled through each other, can hold each other so for good. They then
// press harder than any load explains.
#pragma once

#include "soft/company.hpp"
#include "soft/encounter.hpp"

namespace jounce::soft {

// The sum of all the forces on soft bodies, but for those of encounters that could be glued.
float outer_force(const World& world, const Company& company, std::span<const Encounter> encounters);
// Bodies that are only wedged together keep their areas, and do not count.
bool is_glued(const World& world, const Company& company, const Encounter& encounter, float outer);

}  // namespace jounce::soft
