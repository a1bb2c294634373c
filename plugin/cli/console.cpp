#include "plugin/cli/console.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <utility>
#include <variant>

#include "core/base/text.hpp"
#include "plugin/api/environment.hpp"

namespace blindspot::cli {
namespace {

void put(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

std::string duration_text(double seconds) {
  if (seconds < 90) return fmt::format("{:.0f} s", seconds);
  return seconds < 5400 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

Console::Console() : terminal_(api::errors_go_to_terminal()) {}

api::Job Console::job() {
  const auto show_event = [this](const api::Event& event) {
    if (const auto* begun = std::get_if<api::WorkBegun>(&event)) begin_progress(begun->unit, begun->total);
    if (const auto* done = std::get_if<api::WorkDone>(&event)) advance(done->amount);
    if (std::holds_alternative<api::WorkEnded>(event)) end_progress();
    if (const auto* refused = std::get_if<api::Refused>(&event)) refuse(refused->file, {refused->line, refused->cause});
    if (const auto* notice = std::get_if<api::Notice>(&event)) {
      notice->file.empty() ? note(notice->text) : note(notice->file, notice->line, notice->text);
    }
  };
  return {.on_event = show_event, .wants_totals = terminal_, .reading = reading_};
}

void Console::note(std::string_view message) { show(fmt::format("blindspot: {}\n", printable(message))); }

void Console::show(std::string_view text) {
  const std::lock_guard lock(mutex_);
  hide_progress();
  put(text);
}

void Console::refuse(std::string_view file, const formats::Refusal& refusal) {
  const std::lock_guard lock(mutex_);
  ++refusals_;
  note(file, refusal.line, refusal.cause);
}

void Console::note(std::string_view file, std::size_t line, std::string_view message) {
  note(fmt::format("{}{}: {}", file == "-" ? "standard input" : file, line == 0 ? "" : fmt::format(":{}", line),
                   message));
}

void Console::begin_progress(std::string unit, std::optional<double> total, double done) {
  const std::lock_guard lock(mutex_);
  if (terminal_) progress_ = Progress{std::move(unit), total, done, done};
}

void Console::advance(double amount) {
  const std::lock_guard lock(mutex_);
  if (!progress_) return;
  Progress& progress = *progress_;
  progress.done += amount;
  const auto now = Clock::now();
  if (now - progress.drawn < std::chrono::milliseconds(200) || progress.done <= progress.done_before) return;
  progress.drawn = now;
  const double rate =
      (progress.done - progress.done_before) / std::chrono::duration<double>(now - progress.start).count();
  const std::string of_total = progress.total ? fmt::format(" of {:.0f}", *progress.total) : "";
  const std::string left =
      progress.total ? ", " + duration_text(std::max(0.0, *progress.total - progress.done) / rate) + " left" : "";
  put(fmt::format("\r{:.0f}{} {}, {:.0f} a second{}\x1B[K", progress.done, of_total, progress.unit, rate, left));
  progress_visible_ = true;
}

void Console::hide_progress() {
  const std::lock_guard lock(mutex_);
  if (progress_visible_) put("\r\x1B[K");
  progress_visible_ = false;
}

void Console::end_progress() {
  const std::lock_guard lock(mutex_);
  hide_progress();
  progress_.reset();
}

}  // namespace blindspot::cli
