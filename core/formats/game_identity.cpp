#include "core/formats/game_identity.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <string_view>
#include <utility>

#include "core/base/text.hpp"
#include "core/chess/date.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/notes.hpp"
#include "core/chess/provenance.hpp"
#include "core/chess/uci_move.hpp"
#include "core/formats/names.hpp"

namespace blindspot::formats {
namespace {

/// Shorter games are played again and again.
constexpr std::size_t kUniquePlies = 30;
/// A game that is sent again with mended or further moves is known by its day, and its names or so many first plies.
constexpr std::size_t kOpeningPlies = 16;

std::string known_tag(const Game& game, std::string_view tag) {
  return is_blank_tag(game.tag(tag)) ? "" : std::string(trim(game.tag(tag)));
}

std::string plain_name(const Game& game, Color side) {
  std::string text = bare_letters(player_name(game, side));
  const auto is_punctuation = [](char c) { return std::string_view(",.?-_'").find(c) != std::string_view::npos; };
  std::replace_if(text.begin(), text.end(), is_punctuation, ' ');
  text = join(words(text), " ");
  return text == "nn" || text == "n n" ? "" : text;
}

/// The last two parts of a chapter's address, which stay when a study or a broadcast is renamed.
std::string chapter_id(const Game& game) {
  for (const char* tag : {"ChapterURL", "GameURL", "Site"}) {
    const std::string_view address = game.tag(tag);
    const auto parts = split(address, '/');
    const bool is_there =
        address.find("/study/") != std::string::npos || address.find("/broadcast/") != std::string::npos;
    constexpr std::size_t kLength = 8;
    if (is_there && parts.back().size() == kLength && parts.end()[-2].size() == kLength)
      return "lichess:" + join(std::span(parts).last(2), "/");
  }
  return "";
}

std::string chapter_of(const Game& game, bool has_names) {
  if (std::string id = chapter_id(game); !id.empty()) return id;
  if (!site_id_of(game).empty() && known_tag(game, "ChapterName").empty()) return "";
  std::string title = known_tag(game, "ChapterName");
  if (title.empty() && (!has_names || !game.is_finished())) title = known_tag(game, "Event");
  return game.main_line.moves.empty() ? title + '\n' + notes_in(game.main_line) : title;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 0; at < b.size(); ++at) {
      const std::size_t least = std::min({row[at] + 1, row[at + 1] + 1, diagonal + (letter == b[at] ? 0 : 1)});
      diagonal = std::exchange(row[at + 1], least);
    }
  }
  return row.back();
}

/// Whether one may be the other shortened, turned round or mistyped. Numbers in names are never slips.
bool are_alike(const std::string& a, const std::string& b) {
  constexpr std::size_t kLongestName = 100;
  if (a.empty() || b.empty() || a == b) return true;
  const auto digits = [](std::string text) {
    std::erase_if(text, [](char c) { return !is_digit(c); });
    return text;
  };
  if (digits(a) != digits(b) || std::max(a.size(), b.size()) > kLongestName) return false;
  const auto shortens = [](const std::string& brief, const std::string& whole) {
    const auto some = words(brief);
    const auto all = words(whole);
    const auto starts_one = [&](std::string_view part) {
      return std::any_of(all.begin(), all.end(), [&](std::string_view word) { return word.starts_with(part); });
    };
    return std::all_of(some.begin(), some.end(), starts_one) &&
           std::find_first_of(some.begin(), some.end(), all.begin(), all.end()) != some.end();
  };
  const std::size_t most_slips = std::min<std::size_t>(std::min(a.size(), b.size()) / 4, 2);
  return shortens(a, b) || shortens(b, a) || edit_distance(a, b) <= most_slips;
}

bool differ(const std::string& a, const std::string& b) { return !a.empty() && !b.empty() && a != b; }
bool agree(const std::string& a, const std::string& b) { return !a.empty() && a == b; }

/// An unfinished game that was played on, or a score sheet that was completed or had a few moves mended.
bool has_mended_moves(const GameIdentity& shorter, const GameIdentity& longer) {
  constexpr std::size_t kMostMended = 4;
  if (shorter.moves.size() < kOpeningPlies) return false;
  std::vector<std::size_t> mended;
  for (std::size_t ply = 0; ply < shorter.moves.size(); ++ply) {
    if (shorter.moves[ply] != longer.moves[ply]) mended.push_back(ply);
  }
  if (mended.empty() && shorter.result.empty()) return true;
  if (shorter.moves.size() < kUniquePlies || mended.size() > kMostMended) return false;
  if (shorter.moves.size() == longer.moves.size()) return true;
  // Two games that follow one line and then part do not end with the same move.
  return (shorter.result.empty() || shorter.result == longer.result) &&
         (mended.empty() || mended.back() + 1 < shorter.moves.size());
}

}  // namespace

std::vector<std::int64_t> GameIdentity::keys() const {
  const std::string played = start + to_uci(moves, Variant::Chess960);
  std::vector<std::string> texts{
      join(std::vector{played, chapter, names[Color::White], names[Color::Black], day, utc_time, local_time, round},
           "\n"),
      played};
  if (!site_id.empty()) texts.push_back(site_id);
  if (!day.empty() && moves.size() >= kOpeningPlies)
    texts.push_back(day + start + to_uci(std::span(moves).first(kOpeningPlies), Variant::Chess960));
  if (!day.empty() && moves.size() >= kUniquePlies && site_id.empty())
    texts.push_back(join(std::vector{day, names[Color::White], names[Color::Black]}, "\n"));
  std::vector<std::int64_t> hashes;
  hashes.reserve(texts.size());
  for (const std::string& text : texts) hashes.push_back(static_cast<std::int64_t>(stable_hash(text)));
  return hashes;
}

GameIdentity identity_of(const Game& game) {
  GameIdentity identity{.site_id = site_id_of(game),
                        .start = to_fen(game.start),
                        .result = game.is_finished() ? game.result : "",
                        .names = {{plain_name(game, Color::White), plain_name(game, Color::Black)}},
                        .day = date_of(game).value_or(""),
                        .utc_time = sortable_time(game.tag("UTCTime")).value_or(""),
                        .round = known_tag(game, "Round")};
  for (const GameMove& node : game.main_line.moves) identity.moves.push_back(node.move);
  if (identity.site_id.empty()) identity.site_id = chapter_id(game);
  identity.chapter = chapter_of(game, identity.names != ByColor<std::string>());
  while (identity.day.ends_with(".00")) identity.day.resize(identity.day.size() - 3);
  for (const char* tag : {"EndTime", "Time", "StartTime"})
    identity.local_time = sortable_time(game.tag(tag)).value_or(identity.local_time);
  return identity;
}

Likeness likeness(const GameIdentity& a, const GameIdentity& b) {
  if (a.start != b.start || differ(a.chapter, b.chapter) || differ(a.site_id, b.site_id)) return Likeness::Different;
  if (agree(a.site_id, b.site_id)) return a.moves == b.moves ? Likeness::Same : Likeness::Corrected;
  if (differ(a.utc_time, b.utc_time) || differ(a.local_time, b.local_time)) return Likeness::Different;

  int respelt = 0;
  int renamed = 0;
  for (const Color side : kColors) {
    respelt += differ(a.names[side], b.names[side]) ? 1 : 0;
    renamed += are_alike(a.names[side], b.names[side]) ? 0 : 1;
  }
  // Colours that were written the wrong way round are one slip.
  if (renamed == 2 && a.names[Color::White] == b.names[Color::Black] && a.names[Color::Black] == b.names[Color::White])
    renamed = 1;
  const bool is_other_day = !a.day.starts_with(b.day) && !b.day.starts_with(a.day);
  const int slips = renamed + (is_other_day ? 1 : 0) + (differ(a.round, b.round) ? 1 : 0);
  if (a.moves != b.moves) {
    const bool is_same_pairing = slips == 0 && agree(a.day, b.day) && !a.names[Color::White].empty();
    const bool is_mended = a.moves.size() < b.moves.size() ? has_mended_moves(a, b) : has_mended_moves(b, a);
    return is_same_pairing && is_mended ? Likeness::Corrected : Likeness::Different;
  }
  if (slips == 0) return respelt == 0 ? Likeness::Same : Likeness::Corrected;
  // Nobody plays two games at one time, or in one round.
  const bool is_same_occasion = agree(a.day, b.day) && (agree(a.utc_time, b.utc_time) ||
                                                        agree(a.local_time, b.local_time) || agree(a.round, b.round));
  const bool is_slip = slips == 1 && (a.moves.size() >= kUniquePlies || (renamed == 1 && is_same_occasion));
  return is_slip ? Likeness::Corrected : Likeness::Different;
}

std::optional<std::size_t> GameIndex::find(const GameIdentity& game) const {
  std::optional<std::size_t> found;
  for (const std::int64_t key : game.keys()) {
    const auto known = by_key_.find(key);
    if (known == by_key_.end()) continue;
    for (const std::size_t number : std::span(known->second).last(std::min(known->second.size(), kMostCompared))) {
      const Likeness like = likeness(game, games_[number]);
      if (like == Likeness::Same) return number;
      if (like == Likeness::Corrected && !found) found = number;
    }
  }
  return found;
}

void GameIndex::add(GameIdentity game) {
  for (const std::int64_t key : game.keys()) by_key_[key].push_back(games_.size());
  games_.push_back(std::move(game));
}

bool GameIndex::add_if_new(const Game& game) {
  GameIdentity identity = identity_of(game);
  if (find(identity)) return false;
  add(std::move(identity));
  return true;
}

}  // namespace blindspot::formats
