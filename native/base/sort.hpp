// Sorting with little code. Each use of std::stable_sort would cost a page over 1 KB.
#pragma once

#include <algorithm>
#include <ranges>

namespace jounce {

// No two keys may be equal, or their order would differ between platforms.
template <std::ranges::random_access_range Items, class Key>
void sort_by(Items& items, const Key& key) {
  std::ranges::make_heap(items, {}, key);
  std::ranges::sort_heap(items, {}, key);
}

}  // namespace jounce
