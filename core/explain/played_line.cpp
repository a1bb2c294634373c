#include "core/explain/played_line.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/analysis/dead_position.hpp"
#include "core/analysis/draw_claims.hpp"
#include "core/analysis/endings.hpp"
#include "core/analysis/judgement.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/piece.hpp"
#include "core/explain/growing_line.hpp"
#include "core/tactics/threats.hpp"

namespace blindspot::explain {
namespace {

constexpr int kClearAdvantage = 150;  // centipawns

// Plies. The further on, the less an engine's line is forced, and so the more a gain must be to count.
constexpr std::size_t kPawnHorizon = 7;
constexpr std::size_t kPieceHorizon = 13;
constexpr std::size_t kPawnRaceHorizon = 25;
constexpr std::size_t kDrawHorizon = 9;
/// A gain must be kept for so long.
constexpr std::size_t kKeptFor = 5;
/// A line without a point is shown for about so long.
constexpr std::size_t kPlainLength = 4;

std::optional<PlayedLine> to_mate(GrowingLine line, int mate_moves) {
  constexpr int kMostSearches = 6;
  for (int search = 0; search < kMostSearches; ++search) {
    if (!line.correct(line.size(), std::nullopt) && !has_legal_move(line.end())) break;
    const int plies_left = 2 * std::abs(mate_moves) - static_cast<int>(line.size());
    line.grow(std::clamp(plies_left + 4, GrowingLine::kShortSearch, 14));
  }
  const bool right_side_mates = (line.size() % 2 == 1) == (mate_moves > 0);
  if (!is_checkmate(line.end()) || !right_side_mates) return std::nullopt;
  return line.first(line.size(), Ending::Mate);
}

/// If the position after `plies` has stood before, the moves between are repeated until it stands for the third time.
std::optional<PlayedLine> to_repetition(const GrowingLine& line, std::size_t plies) {
  History game = line.game_after(plies);
  if (game.occurrences() < (plies == 0 ? 3 : 2)) return std::nullopt;
  const std::vector<Position> positions = game.positions();
  std::size_t from = positions.size() - 2;
  while (!positions[from].repeats(game.current())) --from;

  ByColor<bool> always_checked{{true, true}};
  for (std::size_t at = from; at < positions.size(); ++at) {
    if (!positions[at].in_check()) always_checked[positions[at].turn()] = false;
  }
  const bool is_perpetual = always_checked[Color::White] || always_checked[Color::Black];
  // In a level position an engine often shuffles its pieces or gives checks in the end, with nobody forced to.
  const Color checker = always_checked[Color::White] ? Color::Black : Color::White;
  const bool is_needed =
      is_perpetual && plies > 0 && (line.after(1).in_check() || material_lead(game.current(), checker) < 0);
  if (!is_needed && plies > kPlainLength) return std::nullopt;
  // A side that is being checked neither gets nor misses a perpetual check: it has only a repetition.
  const bool gives_perpetual = is_perpetual && checker == line.after(0).turn();
  PlayedLine played = line.first(plies, gives_perpetual ? Ending::Perpetual : Ending::Repetition);
  const auto cycle = game.moves().subspan(from);
  if (game.occurrences() < 3) played.moves.insert(played.moves.end(), cycle.begin(), cycle.end());
  return played;
}

std::optional<PlayedLine> to_draw(GrowingLine& line, std::size_t least_plies) {
  const auto to_fifty = static_cast<std::size_t>(analysis::kFiftyMoves - analysis::fifty_move_count(line.after(0)));
  for (std::size_t plies = 0;; ++plies) {
    const bool in_a_series_of_checks =
        plies >= 2 && (line.after(plies - 1).in_check() || line.after(plies - 2).in_check());
    const bool is_long = in_a_series_of_checks || to_fifty <= 2 * kDrawHorizon;
    if (plies > (is_long ? 2 * kDrawHorizon : kDrawHorizon)) return std::nullopt;
    if (plies > line.size() && !line.grow()) return std::nullopt;
    const Position& position = line.after(plies);
    if (!position.in_check() && !has_legal_move(position)) return line.first(plies, Ending::Stalemate);
    if (analysis::is_dead(position)) return line.first(plies, Ending::DeadPosition);
    if (auto repeated = to_repetition(line, plies)) return repeated;
    if (analysis::completes_fifty_moves(position)) return line.first(plies, Ending::FiftyMoves);
    // Near the fiftieth move the tablebases call a won ending drawn, and the rule is the reason to give.
    const bool is_new_ending = plies == least_plies ? to_fifty > 2 * kDrawHorizon : position.halfmove_clock() == 0;
    if (plies >= least_plies && (analysis::book_draw(position) || (is_new_ending && line.is_tablebase_draw(plies))))
      return line.first(plies, Ending::TheoreticalDraw);
  }
}

/// A quiet position in a line.
struct Rest {
  std::size_t plies;
  int gain;  ///< in pawns, for the side that starts the line
};

std::vector<Rest> rests_of(const GrowingLine& line, int even_lead, bool strictly) {
  std::vector<Rest> rests;
  for (std::size_t plies = 1; plies <= line.size(); ++plies) {
    if (line.is_quiet(plies, strictly))
      rests.push_back({plies, material_lead(line.after(plies), line.after(0).turn()) - even_lead});
  }
  return rests;
}

/// What a gain must be like to be the point of a line.
struct Credible {
  std::size_t horizon;
  std::size_t pawn_horizon;
  int least = 1;   ///< pawns
  int most = 100;  ///< for one that takes more than two moves. The other side has play for anything beyond it
};

/// The first rest at which one side has half of what it wins for good. `sign` is 1 for the side that starts the line.
std::optional<std::size_t> point_of_gain(std::span<const Rest> rests, int sign, Credible credible) {
  auto& [horizon, pawn_horizon, least, at_most] = credible;
  std::vector<Rest> kept;
  for (const Rest& rest : rests) {
    int gain = sign * rest.gain;
    for (const Rest& later : rests) {
      if (later.plies > rest.plies && later.plies <= rest.plies + kKeptFor) gain = std::min(gain, sign * later.gain);
    }
    if (rest.plies > (gain >= 2 ? horizon : pawn_horizon) || gain < least) continue;
    if (rest.plies > kPlainLength && sign * rest.gain > at_most) continue;
    kept.push_back({rest.plies, gain});
    // What falls long after a piece is won is no part of the same idea.
    if (gain >= 2) horizon = std::min(horizon, rest.plies + 4);
  }
  int most = 0;
  for (const Rest& rest : kept) most = std::max(most, rest.gain);
  for (const Rest& rest : kept) {
    if (2 * rest.gain >= most) return rest.plies;
  }
  return std::nullopt;
}

/// A check, a capture, or a threat to win material.
bool is_forcing(const Position& position, Move move) {
  const Position next = position.after(move);
  return position.victim(move) || move.promotion() || next.in_check() || tactics::settled_gain(next.after(Move())) > 0;
}

PlayedLine to_quiet(GrowingLine& line, analysis::Score score, int even_lead) {
  const Board& board = line.after(0).board();
  const bool is_pawn_ending = board.occupied() == (board.pieces(Role::Pawn) | board.pieces(Role::King));
  const bool is_race = is_pawn_ending && std::abs(score.clamped()) >= 300;
  constexpr int kMostSearches = 4;
  std::vector<Rest> rests = rests_of(line, even_lead, true);
  for (int search = 0; search < kMostSearches; ++search) {
    const std::size_t known = rests.empty() ? 0 : rests.back().plies;
    // The engine's line may stop in the midst of winning something.
    const bool is_cut_off = search == 0 && std::abs(score.clamped()) >= kClearAdvantage &&
                            line.size() <= kPieceHorizon &&
                            material_lead(line.end(), Color::White) != material_lead(line.after(known), Color::White);
    if ((known >= (is_race ? kPawnRaceHorizon : kKeptFor) && !is_cut_off) || !line.grow()) break;
    rests = rests_of(line, even_lead, true);
  }
  if (rests.empty() || rests.front().plies > kPieceHorizon) rests = rests_of(line, even_lead, false);
  if (rests.empty()) return line.first(line.size(), is_checkmate(line.end()) ? Ending::Mate : Ending::Quiet);

  for (const int sign : {1, -1}) {
    const int advantage = sign * score.clamped();
    const bool is_borne_out = advantage >= kClearAdvantage;
    Credible credible{!is_borne_out ? kPawnHorizon
                      : is_race     ? kPawnRaceHorizon
                                    : kPieceHorizon,
                      is_borne_out ? kPawnHorizon + 2 : kPawnHorizon};
    if (advantage < analysis::kDecisiveLead) credible.most = std::max(1, 2 + advantage / 70 - sign * even_lead);
    // After a quiet move, a pawn or two that fall later without hurting are the other side's choice.
    if (sign > 0 && !is_borne_out && !is_forcing(line.after(0), line.move(0))) credible.least = 3;
    if (const auto point = point_of_gain(rests, sign, credible)) return line.first(*point, Ending::Quiet);
  }
  const auto distance = [](const Rest& rest) {
    return std::pair(rest.gain != 0, std::abs(static_cast<int>(rest.plies) - static_cast<int>(kPlainLength)));
  };
  const auto is_nearer = [&](const Rest& a, const Rest& b) { return distance(a) < distance(b); };
  return line.first(std::min_element(rests.rbegin(), rests.rend(), is_nearer)->plies, Ending::Quiet);
}

}  // namespace

Position PlayedLine::after(std::size_t plies) const {
  Position position = start;
  for (const Move move : std::span(moves).first(plies)) position.play(move);
  return position;
}

bool is_drawn_already(const History& history) {
  return analysis::allows_claim(history) || analysis::is_dead(history.current());
}

PlayedLine play_out(const History& history, const analysis::Line& line, LineGoal goal, const Searcher& searcher) {
  const Position& start = history.current();
  if (!has_legal_move(start)) return {start, {}, start.in_check() ? Ending::Mate : Ending::Stalemate};
  GrowingLine growing(history, line.pv, searcher);
  if (auto mate = line.score.mate() ? to_mate(growing, *line.score.mate()) : std::nullopt) return *mate;
  constexpr int kDrawn = 10;  // centipawns
  const bool is_drawn = goal.draw_matters && std::abs(line.score.clamped()) <= kDrawn;
  // A capture is a plainer reason for a draw than any book.
  const std::size_t least_plies = goal.is_reply && !line.pv.empty() && !start.victim(line.move()) ? 0 : 1;
  while (true) {
    auto cut = is_drawn ? to_draw(growing, least_plies) : std::nullopt;
    if (!cut && is_drawn && line.score.is_tablebase_draw()) return growing.first(least_plies, Ending::TheoreticalDraw);
    if (!cut) cut = to_quiet(growing, line.score, goal.even_lead);
    const int gain = cut->is_draw() ? 0 : material_lead(cut->end(), start.turn()) - goal.even_lead;
    const auto loser = gain == 0 ? std::nullopt : std::optional(gain > 0 ? !start.turn() : start.turn());
    // A repetition may be played on beyond the line that it comes from.
    if (!goal.is_shown || !growing.correct(std::min(cut->moves.size(), growing.size()), loser)) return *cut;
  }
}

}  // namespace blindspot::explain
