#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "engine_bridge/os/line_channel.hpp"

namespace blindspot::os {

/// A child process that is spoken to in lines. It dies with this object, and with the program, however that ends.
/// Any thread may start it, and another use it.
class Process {
 public:
  /// Throws EngineError.
  explicit Process(const std::filesystem::path& program);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Adds the line end. False if the child has died or has not taken the line by the deadline.
  [[nodiscard]] bool write_line(std::string_view line, Deadline deadline);
  LineChannel& output();
  /// For a child that has died: the last line of its standard error, if any.
  std::string last_words();

 private:
  struct Child;
  std::shared_ptr<Child> child_;  // shared with the threads that read it
};

}  // namespace blindspot::os
