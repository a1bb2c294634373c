#include "plugin/api/checkup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <string_view>
#include <system_error>

#include "core/base/dispatch.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "engine_bridge/os/network.hpp"
#include "engine_bridge/os/output.hpp"
#include "engine_bridge/os/platform.hpp"
#include "engine_bridge/os/system.hpp"
#include "engine_bridge/uci/engine.hpp"
#include "plugin/api/cache_control.hpp"

namespace blindspot::api {
namespace {

namespace fs = std::filesystem;

std::string_view own_instructions() {
#ifdef __x86_64__
  return widest_lanes() == 16 ? "AVX-512" : widest_lanes() == 8 ? "AVX2" : "SSE2";
#else
  return "NEON";
#endif
}

/// From Stockfish's answer to `compiler`.
std::string instructions_of(engine::Engine& engine) {
  if (!engine.name().starts_with("Stockfish")) return "";
  engine.send("compiler");
  engine.send("isready");
  std::string settings;
  std::string architecture;  // which versions before 16.1 do not name
  for (std::string line; line != "readyok"; line = engine.receive(engine.usual_deadline()).value_or("readyok")) {
    if (line.starts_with("Compilation settings")) settings = line;
    if (line.starts_with("Compilation architecture")) architecture = printable(trim(line.substr(line.find(':') + 1)));
  }
  const auto has = [&](std::string_view name) { return settings.find(name) != std::string::npos; };
  std::string widest;
  for (const char* name : {"NEON", "SSE2", "SSSE3", "SSE41", "AVX2", "AVX512"}) {
    if (has(name)) widest = name;
  }
  // The builds for VNNI with vectors of 256 bits name only AVX2, but all except avxvnni need AVX-512.
  if (widest == "AVX512" || architecture.starts_with("x86-64-vnni")) widest = "AVX-512";
  if (has("VNNI")) widest += " with VNNI";
  if (widest.empty() || architecture.empty()) return widest + architecture;
  return fmt::format("{} ({})", widest, architecture);
}

double nodes_a_second(engine::Engine& engine) {
  engine.search({History(), {.depth = 1}});  // so that its network is loaded
  const auto start = os::Clock::now();
  const auto nodes = engine.search({History(), {.depth = 16}}).deepest().nodes;
  return static_cast<double>(nodes) / std::chrono::duration<double>(os::Clock::now() - start).count();
}

void check_engine(const Config& config, Checkup& checkup) {
  try {
    engine::Engine engine(config.pool.engine);
    for (const auto& [option, value] : config.pool.options) engine.set_option(option, value);
    checkup.engine = {engine.program(), engine.name(), instructions_of(engine), nodes_a_second(engine)};
  } catch (const Error& error) {
    checkup.faults.emplace_back(error.what());
    return;
  }
  if (const auto warning = engine::scale_warning(checkup.engine->name)) checkup.hints.push_back(*warning);
  if (checkup.engine->instructions.starts_with("SS") && widest_lanes() >= 8)
    checkup.hints.emplace_back(
        "the engine leaves this processor's AVX2 unused. The Stockfish in Blindspot's downloads, or the one that "
        "./bootstrap builds, takes half the time");
}

/// The folder need not be there yet.
void check_folder(fs::path folder, std::string_view remedy, Checkup& checkup) {
  std::error_code ignored;
  while (folder.has_relative_path() && !fs::exists(folder, ignored)) folder = folder.parent_path();
  try {
    const os::Output never_committed((folder / "blindspot-checkup").string());
  } catch (const IoError&) {
    checkup.faults.push_back(fmt::format("nothing can be written in {}; {}", folder.string(), remedy));
  }
}

void check_cache(const Config& config, Checkup& checkup) {
  if (!config.pool.cache.enabled) return;
  checkup.cache = config.pool.cache.file;
  constexpr std::string_view kRemedy = "set cache.path to a file in a folder of your own on this computer";
  if (checkup.cache.empty() || os::is_on_network(checkup.cache.parent_path()))
    return checkup.faults.push_back(fmt::format("the cache has no place; {}", kRemedy));
  check_folder(checkup.cache.parent_path(), kRemedy, checkup);
  try {
    cache_info(config);
  } catch (const IoError& error) {
    checkup.faults.push_back(fmt::format("{}; run `blindspot cache clear`, or {}", error.what(), kRemedy));
  }
}

void check_network(const Config& config, Checkup& checkup) {
  if (const auto trusted = os::trusted_certificates())
    checkup.certificates = trusted->file.empty() ? trusted->folder : trusted->file;
  checkup.sites = check_sites(config.sites);
  for (const SiteCheck& site : checkup.sites) {
    if (site.fault) checkup.faults.push_back(*site.fault);
  }
  if (std::any_of(checkup.sites.begin(), checkup.sites.end(), [](const SiteCheck& site) { return site.fault; }))
    checkup.hints.emplace_back("meanwhile, export your games as a PGN file on the site, and give Blindspot that file");
}

}  // namespace

Checkup check_installation(const SettingSources& sources, bool asks_sites) {
  Checkup checkup{.instructions = std::string(own_instructions()), .data = os::data_folder()};
  if (!os::settings_folder().empty()) checkup.settings = os::settings_folder() / "config.toml";
  Config config;
  try {
    config = load_config(sources);
  } catch (const Error& error) {
    checkup.faults.push_back(fmt::format("{}; mend or remove that setting", error.what()));
  }
  checkup.jobs = config.pool.jobs;
  check_engine(config, checkup);
  check_cache(config, checkup);
  constexpr std::string_view kRemedy = "give the app another folder with `blindspot serve --data`";
  if (checkup.data.empty()) {
    checkup.faults.push_back(fmt::format("you have no home folder; {}", kRemedy));
  } else {
    check_folder(checkup.data, kRemedy, checkup);
  }
  if (asks_sites) check_network(config, checkup);
  return checkup;
}

}  // namespace blindspot::api
