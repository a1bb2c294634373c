#pragma once

#include <functional>
#include <vector>

#include "plugin/cli/command.hpp"
#include "plugin/cli/commands.hpp"

namespace blindspot::cli {

enum class ExitStatus { Done = 0, Failed = 1, WrongUsage = 2, SomeRefused = 3 };

/// The parts of the program that the command line starts, and does not know.
struct FrontEnds {
  std::function<void()> serve_uci;
  ServeApp serve_app;
  std::function<std::vector<Command>()> commands;  ///< may be empty
};

ExitStatus run_program(int argc, const char* const* argv, const FrontEnds& others);

}  // namespace blindspot::cli
