#include "core/chess/game_facts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/date.hpp"
#include "core/chess/time_control.hpp"

namespace blindspot::inline chess {
namespace {

std::optional<double> parse_clock(std::string_view text) {
  double seconds = 0;
  for (const auto part : split(text, ':')) {
    const auto number = parse_number<double>(part);
    if (!number || *number < 0) return std::nullopt;
    seconds = seconds * 60 + *number;
  }
  return seconds;
}

std::optional<double> commented_time(const GameMove& node, std::string_view command) {
  const auto text = comment_command(node, command);
  return text ? parse_clock(*text) : std::nullopt;
}

std::string_view rating_tag(const Game& game, Color side) {
  return game.tag(side == Color::White ? "WhiteElo" : "BlackElo");
}

std::optional<Speed> speed_in_event(const Game& game) {
  const std::string event = to_lower(game.tag("Event"));
  for (const Speed named : kSpeeds) {
    if (event.find(name(named)) != std::string::npos) return named;
  }
  return std::nullopt;
}

bool is_from_site_that_counts_seconds(const Game& game) {
  const std::string site = to_lower(game.tag("Site"));
  const auto names = [&](std::string_view part) { return site.find(part) != std::string::npos; };
  constexpr std::array<std::string_view, 6> kSites{"lichess", "chess.com", "tcec",
                                                   "fics",    "freechess", "chessclub.com"};
  // Their words for an event stay when a database replaces the site.
  const std::string event = to_lower(game.tag("Event"));
  if (event == "live chess" || (speed_in_event(game) && event.ends_with(" game") &&
                                (event.starts_with("rated ") || event.starts_with("casual "))))
    return true;
  // These hold games from elsewhere, with their own tags.
  return std::any_of(kSites.begin(), kSites.end(), names) && !names("/broadcast/") && !names("/study/");
}

/// The standard counts seconds, but arbiters write "90+30".
bool counts_minutes(const Game& game, const WrittenTimeControl& written) {
  constexpr double kMostMinutes = 180;
  if (written.has_unit || written.base > kMostMinutes || is_from_site_that_counts_seconds(game)) return false;
  if (written.increment != std::floor(written.increment)) return false;  // "10+0.1" is for engines
  if (game.tag("FEN").empty() && !game.main_line.moves.empty()) {
    if (const auto clock = commented_time(game.main_line.moves[0], "clk"))
      return *clock > 2 * (written.base + written.increment);
  }
  if (written.base < 60) return true;
  if (const auto named = speed_in_event(game); named && named <= Speed::Blitz) return false;
  // Nobody plays for hours with an increment of a second or two, and 180 is the commonest blitz.
  const bool has_small_increment = written.increment > 0 && written.increment < 5;
  return !has_small_increment && (written.base < kMostMinutes || written.increment >= 30);
}

}  // namespace

std::string_view player_name(const Game& game, Color side) { return game.tag(name(side)); }

std::optional<int> tagged_rating(const Game& game, Color side) {
  std::string text(rating_tag(game, side));
  if (text.starts_with('-')) return std::nullopt;
  if (text.size() > 4 && (text[1] == ',' || text[1] == '.' || text[1] == ' ') && is_digit(text[0]) && is_digit(text[4]))
    text.erase(1, 1);  // 1,850
  std::replace_if(
      text.begin(), text.end(), [](char c) { return !is_digit(c); }, ' ');
  // Smaller numbers count a provisional rating's games, as in "1650/12". Of two ratings, neither is taken.
  std::optional<int> rating;
  for (const std::string_view digits : words(text)) {
    const int number = parse_number<int>(digits).value_or(0);
    if (number < 100 || number > 4000) continue;
    if (rating) return std::nullopt;
    rating = number;
  }
  return rating;
}

std::vector<std::string> rating_remarks(const Game& game, Color side) {
  std::string text = to_lower(rating_tag(game, side));
  std::replace_if(
      text.begin(), text.end(), [](char c) { return !is_letter(c) && c != '.'; }, ' ');
  const auto found = words(text);
  return {found.begin(), found.end()};
}

std::optional<TimeControl> time_control_of(const Game& game) {
  const auto written = WrittenTimeControl::parse(game.tag("TimeControl"));
  return written ? std::optional(written->in_seconds(counts_minutes(game, *written) ? 60 : 1)) : std::nullopt;
}

std::optional<Speed> speed(const Game& game) {
  const auto control = time_control_of(game);
  return control ? control->speed() : speed_in_event(game);
}

std::string_view written_date(const Game& game) {
  const std::string_view date = game.tag("Date");
  const std::string_view utc_date = game.tag("UTCDate");
  return sortable_date(date) || !sortable_date(utc_date) ? date : utc_date;
}

std::optional<std::string> date_of(const Game& game) { return sortable_date(written_date(game)); }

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
  if (ply < 2) return std::nullopt;
  // In chess.com's daily games, such as "1/86400", the clocks may be anything.
  if (game.tag("TimeControl").starts_with("1/") && equal_ignoring_case(game.tag("Site"), "chess.com"))
    return std::nullopt;
  const auto& moves = game.main_line.moves;
  if (const auto clock = commented_time(moves[ply - 2], "clk")) return clock;
  if (!comment_command(moves[ply - 2], "emt")) return std::nullopt;

  const auto control = time_control_of(game);
  if (!control) return std::nullopt;
  // More time may have been added when the first period ended.
  const auto period = WrittenTimeControl::parse(game.tag("TimeControl"))->moves;
  if (period && std::cmp_greater_equal(ply / 2, *period)) return std::nullopt;
  const auto unless_negative = [](double seconds) { return seconds >= 0 ? std::optional(seconds) : std::nullopt; };
  double change = 0;
  for (; ply >= 2; ply -= 2) {
    if (const auto clock = commented_time(moves[ply - 2], "clk")) return unless_negative(*clock + change);
    const auto spent = commented_time(moves[ply - 2], "emt");
    if (!spent) return std::nullopt;
    change += control->increment - *spent;
  }
  return game.start.move_number() == 1 ? unless_negative(control->base + change) : std::nullopt;
}

}  // namespace blindspot::inline chess
