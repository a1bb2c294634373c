#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include "plugin/api/job.hpp"

namespace blindspot::server {

/// A job that adds its first notices and refusals to `messages`.
inline api::Job job_telling(std::vector<std::string>& messages) {
  const auto add = [&messages](std::size_t line, const std::string& text) {
    constexpr std::size_t kMost = 20;
    if (messages.size() < kMost) messages.push_back(line == 0 ? text : fmt::format("line {}: {}", line, text));
    if (messages.size() == kMost) messages.emplace_back("there may be more such messages");
  };
  return {.on_event = [add](const api::Event& event) {
    if (const auto* notice = std::get_if<api::Notice>(&event)) add(notice->line, notice->text);
    if (const auto* refused = std::get_if<api::Refused>(&event)) add(refused->line, refused->cause);
  }};
}

}  // namespace blindspot::server
