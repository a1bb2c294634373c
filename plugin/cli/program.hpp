#pragma once

namespace blindspot {

enum class ExitStatus { Done = 0, Failed = 1, WrongUsage = 2, SomeRefused = 3 };

ExitStatus run_program(int argc, const char* const* argv);

}  // namespace blindspot
