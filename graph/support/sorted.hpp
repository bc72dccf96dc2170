// Small helpers for vectors, most of which treat a sorted one as a set.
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

template <typename Item>
std::vector<Item> firstOf(std::vector<Item> items, std::size_t limit) {
  items.erase(items.begin() + std::min(items.size(), limit), items.end());
  return items;
}

}  // namespace includelens
