// How a scene follows its container, when the walls do.
#pragma once

#include "page/show.hpp"

namespace jounce::page {

// Gives the scene this size, and moves what is loose so that no wall buries it.
void follow_container(Show& show, Vec64 size, Vec64 first_size);

}  // namespace jounce::page
