#ifndef HOOKGATE_BASE_SORT_H_
#define HOOKGATE_BASE_SORT_H_

#include <algorithm>
#include <vector>

namespace hookgate {

// A heap sort: the lists are short, and std::sort's code is several pages for a hook to fault in.
template <typename T, typename IsLess>
void Sort(std::vector<T>& items, const IsLess& is_less) {
  std::make_heap(items.begin(), items.end(), is_less);
  std::sort_heap(items.begin(), items.end(), is_less);
}

template <typename T>
void SortUnique(std::vector<T>& items) {
  if (items.size() < 2) return;
  std::make_heap(items.begin(), items.end());
  std::sort_heap(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace hookgate

#endif  // HOOKGATE_BASE_SORT_H_
