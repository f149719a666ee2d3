// Sorting with little code. Each use of std::sort or std::stable_sort would cost a page over 1 KB.
#pragma once

#include <algorithm>
#include <functional>
#include <ranges>
#include <span>

namespace jounce {

// No two keys may be equal, or their order would differ between platforms.
template <std::ranges::random_access_range Items, class Key>
void sort_by(Items& items, const Key& key) {
  std::ranges::make_heap(items, {}, key);
  std::ranges::sort_heap(items, {}, key);
}

inline void sort_numbers(std::span<int> numbers) {
  if (!std::ranges::is_sorted(numbers)) sort_by(numbers, std::identity{});
}

}  // namespace jounce
