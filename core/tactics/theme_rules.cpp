#include "core/tactics/theme_rules.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/board.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/square.hpp"
#include "core/tactics/mate_patterns.hpp"
#include "core/tactics/motifs.hpp"

namespace blindspot::tactics {
namespace {

constexpr std::array<std::string_view, 3> kPhases{"opening", "middlegame", "endgame"};
constexpr std::array<std::string_view, 4> kLengths{"oneMove", "short", "long", "veryLong"};
constexpr std::array<std::string_view, 6> kMates{"mate", "mateIn1", "mateIn2", "mateIn3", "mateIn4", "mateIn5"};
/// By the role of the only kind of piece left; the last has one queen and rooks.
constexpr std::array<std::string_view, 6> kEndgames{"pawnEndgame", "knightEndgame", "bishopEndgame",
                                                    "rookEndgame", "queenEndgame",  "queenRookEndgame"};

Bitboard officers(const Board& board) { return board.occupied() - board.pieces(Role::Pawn) - board.pieces(Role::King); }

std::string_view endgame_kind(const Board& board) {
  if (!officers(board)) return kEndgames[0];
  const Role role = board.role_on(officers(board).first());
  if (officers(board) == board.pieces(role)) return kEndgames[index(role)];
  return officers(board) == board.straight_sliders() && !board.pieces(Role::Queen).several() ? kEndgames.back() : "";
}

}  // namespace

std::string_view name(Phase phase) { return kPhases[static_cast<std::size_t>(phase)]; }

Phase phase_of(const Position& position) {
  const Board& board = position.board();
  const int pieces = officers(board).count();
  if (pieces <= 6) return Phase::Endgame;
  const auto at_home = [&](Color side) { return (board.pieces(side) & Bitboard(relative(side, Rank::First))).count(); };
  const bool undeveloped = pieces > 10 && std::min(at_home(Color::White), at_home(Color::Black)) >= 4;
  return undeveloped && position.move_number() <= 15 ? Phase::Opening : Phase::Middlegame;
}

std::span<const std::string_view> ruled_themes() {
  static const auto all = [] {
    std::vector<std::string_view> names;
    for (const Motif& motif : motifs()) names.push_back(motif.theme);
    for (const MatePattern& pattern : mate_patterns()) names.push_back(pattern.theme);
    using Names = std::span<const std::string_view>;
    for (const Names more : {Names(kPhases), Names(kLengths), Names(kMates), Names(kEndgames)})
      names.insert(names.end(), more.begin(), more.end());
    return names;
  }();
  return all;
}

Themes themes_by_rule(const Playout& play) {
  Themes themes;
  const std::size_t moves = play.ours.size();
  for (const Motif& motif : motifs()) {
    for (std::size_t step = 0; step < moves; ++step) {
      if (motif.begins(play, step)) themes.emplace(motif.theme);
    }
  }
  if (play.mates) {
    themes.emplace(kMates[0]);
    themes.emplace(kMates[std::min(moves, kMates.size() - 1)]);
  }
  if (const MatePattern* pattern = named_mate(play)) themes.emplace(pattern->theme);
  themes.emplace(kLengths[std::min(moves, kLengths.size()) - 1]);
  themes.emplace(name(phase_of(play.start())));
  const std::string_view kind = endgame_kind(play.start().board());
  if (!kind.empty() && kind == endgame_kind(play.ours[0].after.board())) themes.emplace(kind);
  // As on Lichess, these say it better.
  if (themes.contains("backRankMate") || themes.contains("fork")) {
    themes.erase("kingsideAttack");
    themes.erase("queensideAttack");
  }
  return themes;
}

const Themes& known_themes() {
  static const Themes all = [] {
    Themes names{"zugzwang"};
    for (const std::string_view theme : ruled_themes()) names.emplace(theme);
    for (const std::string_view theme : kGainThemes) names.emplace(theme);
    return names;
  }();
  return all;
}

Themes parse_themes(std::string_view text) {
  std::string spaced(text);
  std::replace(spaced.begin(), spaced.end(), ',', ' ');
  const Themes& known = known_themes();
  Themes themes;
  for (const std::string_view word : words(spaced)) {
    auto match = known.find(word);
    if (match == known.end())
      match = std::find_if(known.begin(), known.end(),
                           [&](const std::string& theme) { return equal_ignoring_case(theme, word); });
    themes.emplace(match == known.end() ? word : *match);
  }
  return themes;
}

std::string theme_in_words(std::string_view theme) {
  if (theme == "attackingF2F7") return "attack on f2 or f7";
  if (theme == "xRayAttack") return "X-ray attack";
  std::string text;
  for (const char letter : theme) {
    if (letter != to_lower(letter) || is_digit(letter)) text += ' ';
    text += to_lower(letter);
  }
  return text;
}

}  // namespace blindspot::tactics
