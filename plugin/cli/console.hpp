#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/formats/line_reader.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/sources/read_options.hpp"

namespace blindspot::cli {

/// Standard error: messages and, on a terminal, a line of progress. Safe on any thread.
class Console {
 public:
  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { end_progress(); }

  /// For a call of the API, whose events it shows.
  api::Job job();
  /// For all jobs from now on.
  void read_with(api::ReadOptions reading) { reading_ = std::move(reading); }

  bool is_terminal() const { return terminal_; }

  /// A message under the program's name.
  void note(std::string_view message);
  /// A message about a place in the input; line 0 is all of it.
  void note(std::string_view file, std::size_t line, std::string_view message);
  /// Text as it is.
  void show(std::string_view text);
  /// Names a record that cannot be used. The exit status then says that some were refused.
  void refuse(std::string_view file, const formats::Refusal& refusal);
  std::size_t refusals() const { return refusals_; }

  /// `unit` is a plural, such as "positions". `done` is what an earlier run did.
  void begin_progress(std::string unit, std::optional<double> total, double done = 0);
  void advance(double amount);
  /// Takes the line away until the next advance, so that other output can use the terminal.
  void hide_progress();
  void end_progress();

 private:
  using Clock = std::chrono::steady_clock;
  struct Progress {
    std::string unit;
    std::optional<double> total;
    double done_before = 0;
    double done = 0;
    Clock::time_point start = Clock::now();
    Clock::time_point drawn = Clock::now();
  };

  std::recursive_mutex mutex_;
  bool terminal_;
  api::ReadOptions reading_;
  bool progress_visible_ = false;
  std::size_t refusals_ = 0;
  std::optional<Progress> progress_;
};

}  // namespace blindspot::cli
