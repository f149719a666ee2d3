#include "engine/extra.hpp"

namespace jounce::engine {

#ifdef JOUNCE_PLAIN
const bool kIsFull = false;
#else
const bool kIsFull = true;
#endif

}  // namespace jounce::engine
