#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "engine_bridge/line_channel.hpp"

namespace blindspot {

/// A child process that is spoken to in lines. It dies with this object, and with the thread that made it.
class Process {
 public:
  /// Throws EngineError.
  explicit Process(const std::filesystem::path& program);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Adds the line end. Throws EngineError if the child has died or has not taken the line by the deadline.
  void write_line(std::string_view line, Deadline deadline);
  LineChannel& output();

 private:
  struct Child;
  std::unique_ptr<Child> child_;
};

}  // namespace blindspot
