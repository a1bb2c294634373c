#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <vector>

namespace blindspot::inline base {

/// Calls `work(0)` to `work(count - 1)` on up to `threads` threads, in any order. Passes an exception on.
template <class Work>
void in_parallel(std::size_t count, int threads, const Work& work) {
  std::atomic<std::size_t> next = 0;
  const auto serve = [&] {
    for (std::size_t item = next++; item < count; item = next++) work(item);
  };
  std::vector<std::future<void>> helpers;
  for (std::size_t helper = 1; helper < std::min<std::size_t>(count, threads); ++helper)
    helpers.push_back(std::async(std::launch::async | std::launch::deferred, serve));
  serve();
  for (auto& helper : helpers) helper.get();
}

}  // namespace blindspot::inline base
