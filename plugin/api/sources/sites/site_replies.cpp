#include "plugin/api/sources/sites/site_replies.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/chess/date.hpp"
#include "core/chess/game.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/time_control.hpp"
#include "core/formats/byte_source.hpp"
#include "core/formats/encoding.hpp"
#include "core/formats/pgn_parser.hpp"
#include "core/formats/pgn_reader.hpp"

namespace blindspot::api {
namespace {

using Json = nlohmann::json;

/// Discarded if the text is not JSON. What is nested deeper than any reply is dropped.
Json parsed(std::string_view text) {
  const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) { return depth < 8; };
  return Json::parse(text, is_shallow, false);
}

/// Empty if it is absent or no text.
std::string text_at(const Json& object, const char* key) {
  return object.contains(key) && object[key].is_string() ? object[key].get<std::string>() : "";
}

std::int64_t start_of(const Game& game) {
  auto date = sortable_date(game.tag("UTCDate"));
  if (!date) date = date_of(game);
  if (!date) return 0;
  const std::string time = sortable_time(game.tag("UTCTime")).value_or("23:59:59");
  std::int64_t seconds = 0;
  for (const std::string_view part : split(time, ':')) seconds = 60 * seconds + *parse_number<int>(part);
  return std::max<std::int64_t>(0, start_of_day(*date) + seconds);
}

}  // namespace

std::int64_t start_of_day(std::string_view date) {
  const auto number = [&](std::size_t at, std::size_t digits) {
    return std::max(1, *parse_number<int>(date.substr(at, digits)));
  };
  const std::chrono::sys_days day = std::chrono::year(number(0, 4)) / number(5, 2) / number(8, 2);
  return std::chrono::sys_seconds(day).time_since_epoch().count();
}

bool SiteGame::is_correspondence() const {
  const auto record = formats::PgnReader(formats::memory_source(pgn.substr(0, pgn.find("\n\n")))).next();
  return record && speed(Game{record->tags}) == Speed::Correspondence;
}

std::optional<SiteGame> SiteGame::from_pgn(std::string_view text) {
  std::string pgn(trim(text));
  if (!pgn.starts_with('[')) return std::nullopt;
  formats::mend_to_utf8(pgn);
  const auto record = formats::PgnReader(formats::memory_source(pgn)).next();
  if (!record || record->tags.empty()) return std::nullopt;
  const Game game{record->tags};
  // On chess.com, Site is the same for all games.
  std::string id(game.tag("Link").empty() ? game.tag("Site") : game.tag("Link"));
  if (!id.starts_with("http")) id = game.tag("GameId");
  if (id.empty()) id = std::to_string(stable_hash(pgn));
  const bool is_playable = static_cast<bool>(formats::parse_variant(game.tag("Variant")));
  return SiteGame{std::move(id), start_of(game), is_playable ? pgn + "\n\n" : ""};
}

std::vector<SiteGame> GameSplitter::add(std::string_view piece) {
  constexpr std::size_t kLongestGame = 16 << 20;
  // Two empty lines end a game; and so does the next game's first tag, should there be only one.
  constexpr std::string_view kNextGame = "\n\n[Event ";
  std::size_t at = rest_.size() - std::min(rest_.size(), kNextGame.size());
  std::size_t start = 0;
  rest_ += piece;
  std::vector<SiteGame> games;
  while ((at = rest_.find("\n\n", at)) != std::string::npos) {
    const std::string_view behind = std::string_view(rest_).substr(at++);
    if (!behind.starts_with("\n\n\n") && !behind.starts_with(kNextGame)) continue;
    const std::string_view text = trim(std::string_view(rest_).substr(start, at - start));
    if (auto game = SiteGame::from_pgn(text)) {
      games.push_back(std::move(*game));
    } else if (!text.empty()) {
      throw IoError("the site's reply is not PGN");
    }
    start = at;
  }
  rest_.erase(0, start);
  if (rest_.size() > kLongestGame) throw IoError("the site's reply has a game of more than 16 MB");
  return games;
}

std::optional<SiteGame> GameSplitter::finish() {
  const std::string text(trim(std::exchange(rest_, {})));
  if (text.empty()) return std::nullopt;
  auto game = SiteGame::from_pgn(text);
  if (!game) throw IoError("the site's reply is not PGN");
  return game;
}

bool GameSplitter::ends_within_game() const {
  const std::string_view text = trim(rest_);
  return text.starts_with('[') && !text.ends_with(" 1-0") && !text.ends_with(" 0-1") && !text.ends_with("1/2-1/2") &&
         !text.ends_with("\n1-0") && !text.ends_with("\n0-1") && !text.ends_with('*');
}

std::optional<bool> is_closed_account(std::string_view json) {
  const Json profile = parsed(json);
  if (!profile.is_object()) return std::nullopt;
  return (profile.contains("disabled") && profile["disabled"] == true) ||
         text_at(profile, "status").starts_with("closed");
}

std::optional<std::vector<std::string>> months_in(std::string_view json) {
  const Json list = parsed(json);
  if (!list.contains("archives") || !list["archives"].is_array()) return std::nullopt;
  // Only the year and the month are taken, so that a reply cannot send us to another host.
  constexpr std::size_t kLength = 7;
  std::set<std::string> months;
  for (const Json& entry : list["archives"]) {
    const std::string address = entry.is_string() ? entry.get<std::string>() : "";
    const std::string month = address.substr(address.size() - std::min(kLength, address.size()));
    if (std::count_if(month.begin(), month.end(), is_digit) != kLength - 1 || month[4] != '/') return std::nullopt;
    months.insert(month);
  }
  return std::vector<std::string>(months.rbegin(), months.rend());
}

std::optional<std::vector<SiteGame>> games_in_month(std::string_view json) {
  const Json month = parsed(json);
  if (!month.contains("games") || !month["games"].is_array()) return std::nullopt;
  std::vector<SiteGame> games;
  for (const Json& entry : month["games"]) {
    const std::string rules = text_at(entry, "rules");
    SiteGame game = SiteGame::from_pgn(text_at(entry, "pgn")).value_or(SiteGame{});
    if (!rules.empty() && rules != "chess" && rules != "chess960") game.pgn.clear();
    // Its PGN does not say so.
    if (!game.pgn.empty() && entry.contains("rated") && entry["rated"] == false)
      game.pgn.insert(game.pgn.find('\n') + 1, "[Rated \"false\"]\n");
    if (const std::string url = text_at(entry, "url"); !url.empty()) game.id = url;
    if (game.start == 0 && entry.contains("end_time") && entry["end_time"].is_number_unsigned())
      game.start = entry["end_time"].get<std::uint32_t>();
    games.push_back(std::move(game));
  }
  return games;
}

}  // namespace blindspot::api
