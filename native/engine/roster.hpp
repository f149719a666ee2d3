// Things that are found by their ids.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <vector>

namespace jounce::engine {

// It counts up from 1, or down from -1 for what no export shows. 0 is nothing.
using Id = std::int64_t;

// Each has an `id`, and all have the same sign. They are kept in the order in which the ids were given.
template <class T>
struct Roster {
  std::vector<T> all;

  T* find(Id id) {
    const auto at = place_of(id);
    return at != all.end() && at->id == id ? &*at : nullptr;
  }
  const T* find(Id id) const { return const_cast<Roster*>(this)->find(id); }
  // In place of any with the same id.
  T& put(T entry) {
    T* const old = find(entry.id);
    const auto at = place_of(entry.id);
    return old != nullptr ? *old = std::move(entry) : *all.insert(at, std::move(entry));
  }
  void erase(Id id) {
    if (find(id) != nullptr) all.erase(place_of(id));
  }

 private:
  auto place_of(Id id) {
    return std::ranges::lower_bound(all, std::abs(id), {}, [](const T& entry) { return std::abs(entry.id); });
  }
};

}  // namespace jounce::engine
