#include "core/chess/game_facts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstddef>

#include "core/base/text.hpp"

namespace blindspot::inline chess {
namespace {

constexpr int kSecondsInADay = 86'400;

std::optional<double> parse_clock(std::string_view text) {
  double seconds = 0;
  for (const auto part : split(text, ':')) {
    const auto number = parse_number<double>(part);
    if (!number || *number < 0) return std::nullopt;
    seconds = seconds * 60 + *number;
  }
  return seconds;
}

}  // namespace

std::string_view name(Speed speed) {
  constexpr std::array<std::string_view, 5> kNames{"bullet", "blitz", "rapid", "classical", "correspondence"};
  return kNames[static_cast<std::size_t>(speed)];
}

std::optional<TimeControl> TimeControl::parse(std::string_view text) {
  text = trim(split(text, ':').front());
  if (text == "-") return TimeControl{kSecondsInADay, 0};
  const auto parts = split(split(text, '/').back(), '+');
  const auto base = parse_number<double>(trim(parts[0]));
  const auto increment = parts.size() == 1 ? 0 : parse_number<double>(trim(parts[1]));
  if (parts.size() > 2 || !base || !increment || *base < 0 || *increment < 0) return std::nullopt;
  const auto seconds = [](double time) { return static_cast<int>(std::min<double>(time, kSecondsInADay)); };
  return TimeControl{seconds(*base), seconds(*increment)};
}

Speed TimeControl::speed() const {
  const int duration = expected_duration();
  if (duration < 180) return Speed::Bullet;
  if (duration < 480) return Speed::Blitz;
  if (duration < 1500) return Speed::Rapid;
  return duration < kSecondsInADay ? Speed::Classical : Speed::Correspondence;
}

std::string_view player_name(const Game& game, Color side) { return game.tag(name(side)); }

std::optional<int> tagged_rating(const Game& game, Color side) {
  std::string_view text = game.tag(side == Color::White ? "WhiteElo" : "BlackElo");
  if (text.ends_with('?')) text.remove_suffix(1);  // provisional
  const auto rating = parse_number<int>(text);
  return rating && *rating >= 100 && *rating <= 4000 ? rating : std::nullopt;
}

std::optional<Speed> speed(const Game& game) {
  if (const auto control = TimeControl::parse(game.tag("TimeControl"))) return control->speed();
  const std::string event = to_lower(game.tag("Event"));
  for (const Speed named : kSpeeds) {
    if (event.find(name(named)) != std::string::npos) return named;
  }
  return std::nullopt;
}

std::optional<std::string> sortable_date(std::string_view text) {
  std::string plain(text);
  for (char& c : plain) c = c == '-' || c == '/' ? '.' : c == '?' ? '0' : c;
  const auto parts = split(plain, '.');
  if (parts.size() > 3 || parts[0].size() != 4) return std::nullopt;
  constexpr std::array kLargest{9999, 12, 31};
  std::array<int, 3> date{};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const auto number = parse_number<int>(parts[i]);
    if (!number || *number > kLargest[i]) return std::nullopt;
    date[i] = *number;
  }
  const auto day = std::chrono::year(date[0]) / std::max(date[1], 1) / std::max(date[2], 1);
  if (date[0] == 0 || !day.ok()) return std::nullopt;
  return fmt::format("{:04}.{:02}.{:02}", date[0], date[1], date[2]);
}

std::optional<std::string> date_of(const Game& game) {
  auto date = sortable_date(game.tag("Date"));
  return date ? date : sortable_date(game.tag("UTCDate"));
}

std::optional<double> points_of(const Game& game, Color side) {
  if (!game.is_finished()) return std::nullopt;
  return !game.winner() ? 0.5 : game.winner() == side ? 1 : 0;
}

std::optional<std::string_view> comment_command(const GameMove& node, std::string_view command) {
  for (const std::string_view comment : node.comments) {
    for (auto at = comment.find("[%"); at != std::string_view::npos; at = comment.find("[%", at + 2)) {
      const std::string_view rest = comment.substr(at + 2);
      if (rest.size() > command.size() && rest.starts_with(command) && is_space(rest[command.size()])) {
        return trim(rest.substr(0, rest.find(']')).substr(command.size()));
      }
    }
  }
  return std::nullopt;
}

std::optional<double> clock_before(const Game& game, std::size_t ply) {
  const auto text = ply < 2 ? std::nullopt : comment_command(game.main_line.moves[ply - 2], "clk");
  return text ? parse_clock(*text) : std::nullopt;
}

}  // namespace blindspot::inline chess
