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

/// These pages hold games from elsewhere, with their own tags.
bool is_relay(std::string_view site) {
  return site.find("/broadcast/") != std::string_view::npos || site.find("/study/") != std::string_view::npos;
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
  return std::any_of(kSites.begin(), kSites.end(), names) && !is_relay(site);
}

/// The standard's dash for a time control means no clock, but many programs write it for an unknown one.
bool had_a_clock(const Game& game) {
  constexpr double kLongestGame = 4 * 3600;  // seconds
  if (const auto named = speed_in_event(game)) return named != Speed::Correspondence;
  const auto& moves = game.main_line.moves;
  return !moves.empty() && commented_seconds(moves[0], "clk").value_or(kLongestGame) < kLongestGame;
}

/// The standard counts seconds, but arbiters write "90+30".
bool counts_minutes(const Game& game, const WrittenTimeControl& written) {
  constexpr double kMostMinutes = 180;
  if (written.has_unit || written.base > kMostMinutes || is_from_site_that_counts_seconds(game)) return false;
  if (written.increment != std::floor(written.increment)) return false;  // "10+0.1" is for engines
  if (game.tag("FEN").empty() && !game.main_line.moves.empty()) {
    if (const auto clock = commented_seconds(game.main_line.moves[0], "clk"))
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

bool is_lichess_game(const Game& game) {
  const std::string site = to_lower(game.tag("Site"));
  return site.find("lichess.org") != std::string::npos && !is_relay(site);
}

bool is_online_game(const Game& game) {
  if (is_from_site_that_counts_seconds(game)) return true;
  if (is_relay(to_lower(game.tag("Site")))) return false;
  const std::string where = to_lower(std::string(game.tag("Site")).append(" ").append(game.tag("Event")));
  constexpr std::array<std::string_view, 5> kWords{"lichess", "chess.com", "playchess", "online", "internet"};
  const auto is_named = [&](std::string_view word) { return where.find(word) != std::string::npos; };
  return std::any_of(kWords.begin(), kWords.end(), is_named) || !game.tag("WhiteRatingDiff").empty();
}

std::optional<int> tagged_rating(const Game& game, Color side) {
  std::string text(rating_tag(game, side));
  if (text.starts_with('-')) return std::nullopt;
  if (text.size() > 4 && (text[1] == ',' || text[1] == '.' || text[1] == ' ') && is_digit(text[0]) && is_digit(text[4]))
    text.erase(1, 1);  // 1,850
  std::replace_if(
      text.begin(), text.end(), [](char c) { return !is_digit(c); }, ' ');
  // Smaller numbers count a provisional rating's games, as in "1650/12".
  for (const std::string_view digits : words(text)) {
    const int number = parse_number<int>(digits).value_or(0);
    if (number >= 100 && number <= 4000) return number;
  }
  return std::nullopt;
}

std::vector<std::string> rating_remarks(const Game& game, Color side) {
  std::string text = to_lower(rating_tag(game, side));
  // A second rating has its own remarks, as in "1850 / 1790 ECF".
  const std::size_t second = text.find_first_of("/;|", text.find_first_of("0123456789"));
  const auto digits =
      std::count_if(text.begin() + static_cast<std::ptrdiff_t>(std::min(second, text.size())), text.end(), is_digit);
  if (digits >= 3) text.resize(second);
  std::replace_if(
      text.begin(), text.end(), [](char c) { return !is_letter(c) && c != '.'; }, ' ');
  const auto found = words(text);
  return {found.begin(), found.end()};
}

std::optional<TimeControl> time_control_of(const Game& game) {
  if (trim(game.tag("TimeControl")) == "-" && had_a_clock(game)) return std::nullopt;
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

std::optional<double> commented_seconds(const GameMove& node, std::string_view command) {
  const auto text = comment_command(node, command);
  return text ? parse_clock(*text) : std::nullopt;
}

}  // namespace blindspot::inline chess
