#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <mutex>
#include <stop_token>
#include <string>
#include <utility>

namespace blindspot::server {

/// The requests that were given a name, so that they can be cancelled by it. Safe on any thread.
class Errands {
 public:
  /// The same for one name, whether the request or its cancellation comes first.
  std::stop_source named(const std::string& name) {
    constexpr std::size_t kRemembered = 1000;
    const std::lock_guard lock(mutex_);
    const auto known =
        std::find_if(recent_.begin(), recent_.end(), [&](const auto& entry) { return entry.first == name; });
    if (known != recent_.end()) return known->second;
    if (recent_.size() == kRemembered) recent_.pop_front();
    return recent_.emplace_back(name, std::stop_source()).second;
  }

 private:
  std::mutex mutex_;
  std::deque<std::pair<std::string, std::stop_source>> recent_;
};

}  // namespace blindspot::server
