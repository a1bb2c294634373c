#pragma once

#include <string_view>

#include "core/text.hpp"
#include "plugin/cli/output.hpp"

namespace blindspot {

/// The way back to the GUI.
class Host {
 public:
  void say(std::string_view line) {
    output_.write(printable(line) + '\n');
    output_.flush();
  }
  void inform(std::string_view text) { say(std::string("info string ").append(text)); }

 private:
  Output output_{"-"};
};

}  // namespace blindspot
