#include "core/chess/provenance.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/date.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/piece.hpp"

namespace blindspot::inline chess {
namespace {

bool is_letters_and_digits(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), [](char c) { return is_letter(c) || is_digit(c); });
}

bool is_host_of(std::string_view host, const std::string& domain) {
  const std::string lower = to_lower(host);
  return lower == domain || lower.ends_with('.' + domain);
}

bool is_computer(const Game& game, Color side) {
  const std::string colour(name(side));
  return equal_ignoring_case(game.tag(colour + "Title"), "BOT") ||
         equal_ignoring_case(game.tag(colour + "Type"), "program") ||
         to_lower(player_name(game, side)).starts_with("lichess ai level");
}

}  // namespace

std::string_view site_of(const Game& game) {
  if (is_lichess_game(game)) return "lichess";
  const bool is_chess_com =
      equal_ignoring_case(trim(game.tag("Site")), "chess.com") || site_id_of(game).starts_with("chess.com:");
  return is_chess_com ? "chess.com" : "";
}

std::string site_id_in(std::string_view address) {
  std::vector<std::string_view> parts = split(trim(address.substr(0, address.find_first_of("?#"))), '/');
  std::erase_if(parts, [](std::string_view part) { return part.empty() || part.ends_with(':'); });
  if (parts.size() < 2) return "";
  const auto has = [&](std::string_view part) { return std::find(parts.begin(), parts.end(), part) != parts.end(); };
  if (is_host_of(parts[0], "lichess.org")) {
    // A player's own link to a game has four more letters.
    constexpr std::size_t kLength = 8;
    const std::string_view id = parts[1];
    const bool is_game = (id.size() == kLength || id.size() == kLength + 4) && is_letters_and_digits(id) &&
                         id != "analysis" && id != "training" && id != "practice";
    return is_game ? "lichess:" + std::string(id.substr(0, kLength)) : "";
  }
  if (!is_host_of(parts[0], "chess.com") || !has("game")) return "";
  if (parts.back() == "review" || parts.back() == "analysis") parts.pop_back();
  if (parts.back() == "game" || !is_letters_and_digits(parts.back())) return "";
  // Each kind of game has its own numbers.
  const std::string kind = has("daily") ? "daily/" : has("computer") ? "computer/" : "";
  return "chess.com:" + kind + std::string(parts.back());
}

std::string site_id_of(const Game& game) {
  for (const char* tag : {"Link", "Site"}) {
    if (std::string id = site_id_in(game.tag(tag)); !id.empty()) return id;
  }
  return is_lichess_game(game) ? site_id_in("lichess.org/" + std::string(game.tag("GameId"))) : "";
}

std::string time_played(const Game& game) {
  const auto date = Date::parse(written_date(game));
  if (!date) return "";
  for (const auto& [date_tag, time_tag] :
       {std::pair{"UTCDate", "UTCTime"}, {"Date", "StartTime"}, {"Date", "Time"}, {"EndDate", "EndTime"}}) {
    if (const auto time = sortable_time(game.tag(time_tag)))
      return sortable_date(game.tag(date_tag)).value_or(date->earliest) + ' ' + *time;
  }
  return date->earliest;
}

bool is_casual(const Game& game) {
  if (is_computer(game, Color::White) || is_computer(game, Color::Black)) return true;
  if (equal_ignoring_case(game.tag("Rated"), "false")) return true;
  const std::string event = to_lower(game.tag("Event"));
  if (is_lichess_game(game)) return event.starts_with("casual ");
  constexpr std::array<std::string_view, 5> kEvents{"vs coach", "vs bot", "vs computer", "vs. computer",
                                                    "computer game"};
  const auto is_named = [&](std::string_view words) { return event.find(words) != std::string::npos; };
  return std::any_of(kEvents.begin(), kEvents.end(), is_named) || site_id_of(game).starts_with("chess.com:computer/");
}

bool is_blank_tag(std::string_view value) { return value.find_first_not_of("?.-/ ") == std::string_view::npos; }

}  // namespace blindspot::inline chess
