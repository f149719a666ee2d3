// Finds the points and edges of two surfaces that lie near each other.
#pragma once

#include "soft/encounter.hpp"

// Adds a candidate for each point of `points`, with its number exclusive-ored by `mask`, and each edge of
// `edges` within `margin`. The two may be one and the same.
namespace jounce::portable {
void search(const soft::Surface& points, const soft::Surface& edges, float margin, int mask,
            std::vector<soft::Candidate>& found);
}
namespace jounce::avx2 {
void search(const soft::Surface& points, const soft::Surface& edges, float margin, int mask,
            std::vector<soft::Candidate>& found);
}
