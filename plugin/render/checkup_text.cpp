#include "plugin/render/checkup_text.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <string_view>
#include <system_error>

namespace blindspot::render {
namespace {

std::string row(std::string_view name, std::string_view text) { return fmt::format("{:<11}{}\n", name, text); }

std::string place(const std::filesystem::path& path) {
  std::error_code ignored;
  return path.empty() ? "none" : path.string() + (std::filesystem::exists(path, ignored) ? "" : " (not there yet)");
}

}  // namespace

std::string checkup_text(const api::Checkup& checkup) {
  std::string text;
  if (const auto& engine = checkup.engine) {
    text += row("Engine", engine->name + (engine->instructions.empty() ? "" : ", built for " + engine->instructions));
    text += row("", engine->program.string());
    text += row("Speed", fmt::format("{:.0f} thousand nodes a second on one core", engine->nodes_a_second / 1000));
  } else {
    text += row("Engine", "none that works");
  }
  text += row("Processor", fmt::format("{}; engines at a time: {}", checkup.instructions, checkup.jobs));
  text += row("Settings", place(checkup.settings)) + row("Cache", place(checkup.cache));
  text += row("Your games", place(checkup.data));
  for (const api::SiteCheck& site : checkup.sites) {
    text += row(site.name, fmt::format("{} {}{}", site.address, site.fault ? "cannot be used" : "answers",
                                       site.proxy ? ", through the proxy " + *site.proxy : ""));
  }
  if (checkup.certificates) text += row("Trusted", place(*checkup.certificates));
  text += '\n';
  for (const std::string& fault : checkup.faults)
    text += fmt::format("Fault: {}{}\n", fault, fault.ends_with('?') ? "" : ".");
  for (const std::string& hint : checkup.hints) text += fmt::format("Hint: {}.\n", hint);
  return checkup.faults.empty() ? text + "Everything works.\n" : text;
}

}  // namespace blindspot::render
