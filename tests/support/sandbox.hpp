#pragma once

#include <filesystem>
#include <string>

#include "tests/support/test_files.hpp"

namespace blindspot {

struct Ran {
  int status = 0;
  std::string out;
  std::string err;
};

/// A fresh home folder in which to run the real program.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  std::filesystem::path path(const std::string& name) const { return folder_ / name; }
  void write(const std::string& name, const std::string& content) const;
  std::string read(const std::string& name) const;
  /// Makes a shell script that runs in the sandbox, and returns its path.
  std::string script(const std::string& name, const std::string& body) const;
  /// A script for the fake engine with these arguments.
  std::string fake_engine(const std::string& arguments) const;

  /// False also if none ever ran.
  bool fake_engines_are_gone() const;

  /// A shell command, in which `blindspot` is the program just built.
  Ran run(const std::string& command) const;

 private:
  std::filesystem::path folder_;
};

/// Waits a few seconds at most. A zombie counts as gone.
bool process_is_gone(int process);

}  // namespace blindspot
