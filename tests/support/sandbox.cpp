#include "tests/support/sandbox.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <system_error>
#include <thread>

namespace blindspot {

namespace fs = std::filesystem;

Sandbox::Sandbox() {
  std::string pattern = fs::temp_directory_path() / "blindspot-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  folder_ = pattern;
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

void Sandbox::write(const std::string& name, const std::string& content) const {
  fs::create_directories(path(name).parent_path());
  std::ofstream(path(name), std::ios::binary) << content;
}

std::string Sandbox::read(const std::string& name) const {
  std::ostringstream content;
  content << std::ifstream(path(name), std::ios::binary).rdbuf();
  return content.str();
}

std::string Sandbox::script(const std::string& name, const std::string& body) const {
  write(name, fmt::format("#!/bin/sh\ncd '{}'\nexport HOME=\"$PWD\" PATH='{}':\"$PATH\":/usr/games\nunset "
                          "XDG_CACHE_HOME XDG_CONFIG_HOME\n{}\n",
                          folder_.string(), BLINDSPOT_BINARY_DIR, body));
  fs::permissions(path(name), fs::perms::owner_all);
  return path(name);
}

std::string Sandbox::fake_engine(const std::string& arguments) const {
  return script("fake", "exec blindspot-fake-engine " + arguments);
}

bool Sandbox::fake_engines_are_gone() const {
  const auto processes = lines_of(read("fake.pids"));
  return !processes.empty() && std::all_of(processes.begin(), processes.end(), [](const std::string& process) {
    return process_is_gone(std::stoi(process));
  });
}

Ran Sandbox::run(const std::string& command) const {
  const int status = std::system(("'" + script(".command", "exec </dev/null >.out 2>.err\n" + command) + "'").c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read(".out"), read(".err")};
}

bool process_is_gone(int process) {
  for (int tries = 0; tries < 1000; ++tries) {
    std::string status;
    std::getline(std::ifstream(fmt::format("/proc/{}/stat", process)), status);
    if (status.empty() || status.find(") Z ") != std::string::npos) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

}  // namespace blindspot
