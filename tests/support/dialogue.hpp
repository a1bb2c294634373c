#pragma once

#include <chrono>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.hpp"
#include "engine_bridge/os/line_channel.hpp"
#include "engine_bridge/os/process.hpp"

namespace blindspot {

/// A bare UCI conversation, with none of the bridge's logic.
class Dialogue {
 public:
  explicit Dialogue(const std::filesystem::path& program) : process_(program) {}

  /// May hold several lines, which then arrive in one burst.
  void say(const std::string& text) {
    if (!process_.write_line(text, deadline())) throw std::runtime_error("the program did not take " + text);
  }

  /// All lines up to and including the first that starts with `start`.
  std::vector<std::string> until(std::string_view start) {
    std::vector<std::string> lines;
    const os::Deadline end = deadline();
    while (lines.empty() || !lines.back().starts_with(start)) {
      auto line = process_.output().read(end);
      if (!line) throw std::runtime_error("no " + std::string(start) + " came after:\n" + join(lines, "\n"));
      lines.push_back(std::move(*line));
    }
    return lines;
  }

  std::vector<std::string> ask(const std::string& text, std::string_view answer_start) {
    say(text);
    return until(answer_start);
  }

  /// What is left until the program ends.
  std::vector<std::string> rest() {
    std::vector<std::string> lines;
    while (auto line = process_.output().read(deadline())) lines.push_back(std::move(*line));
    if (!process_.output().is_closed()) throw std::runtime_error("the program did not end");
    return lines;
  }

 private:
  /// Only there so that a hang fails the test.
  static os::Deadline deadline() { return os::Clock::now() + std::chrono::seconds(120); }

  os::Process process_;
};

}  // namespace blindspot
