#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "core/base/text.hpp"
#include "plugin/api/files.hpp"

namespace blindspot::uci {

/// The way back to the GUI. Safe on any thread.
class Host {
 public:
  void say(std::string_view line) {
    const std::lock_guard lock(mutex_);
    output_.write(printable(line) + '\n');
    output_.flush();
  }
  void inform(std::string_view text) { say(std::string("info string ").append(text)); }

 private:
  std::mutex mutex_;
  api::Output output_{"-"};
};

}  // namespace blindspot::uci
