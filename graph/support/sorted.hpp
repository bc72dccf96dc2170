// Sorted vectors as sets.
#pragma once

#include <algorithm>
#include <vector>

namespace includelens {

template <typename Item>
void sortUnique(std::vector<Item>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

template <typename Item>
std::vector<Item> sortedUnique(std::vector<Item> items) {
  sortUnique(items);
  return items;
}

template <typename Item>
bool holds(const std::vector<Item>& sorted, const Item& item) {
  return std::binary_search(sorted.begin(), sorted.end(), item);
}

template <typename Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

}  // namespace includelens
