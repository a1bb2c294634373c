#include "core/explain/growing_line.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/analysis/judgement.hpp"
#include "core/analysis/stopping_rule.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/tactics/exchange.hpp"
#include "core/tactics/threats.hpp"

namespace blindspot::explain {
namespace {

constexpr int kDecidingDepth = analysis::StoppingRule::kCheckingDepth + 2;

/// In pawns, for the side that starts the line, once all that hangs at its end has been taken.
int lead_after(const Position& start, std::span<const Move> moves) {
  Position end = start;
  for (const Move move : moves) end.play(move);
  return material_lead(end, start.turn()) + (end.turn() == start.turn() ? 1 : -1) * tactics::settled_gain(end);
}

int lead_kept_by(const Position& position, Move move) { return lead_after(position, {&move, 1}); }

std::optional<analysis::Line> stronger_defence(const History& history, Move move, const Searcher& searcher) {
  // The line's own move may be the better searched of the two, so a short search cannot overrule it.
  for (const int depth : {analysis::StoppingRule::kCheckingDepth, kDecidingDepth}) {
    auto best = searcher.best_line(history, depth);
    if (!best || best->move() == move) break;
    if (depth == kDecidingDepth) return best;
  }
  return std::nullopt;
}

/// In a lost game an engine hardly cares what more it loses, and in any game it may give up its queen by choice. This
/// finds a move that does about as well as `move`, and gives up less.
std::optional<analysis::Line> thriftier_defence(const History& history, Move move, const Searcher& searcher) {
  constexpr int kLeastSaved = 2;  // pawns
  const Position& position = history.current();
  const int least_lead = lead_kept_by(position, move) + kLeastSaved;
  std::vector<Move> others = legal_moves(position);
  std::erase_if(others, [&](Move other) { return lead_kept_by(position, other) < least_lead; });
  if (others.empty()) return std::nullopt;
  const auto own = searcher.best_line(history, analysis::StoppingRule::kCheckingDepth, {move});
  const bool is_a_sacrifice = tactics::exchange_value(position, move) <= -kLeastSaved;
  if (!own || (own->score.clamped() > -analysis::kDecisiveLead && !is_a_sacrifice)) return std::nullopt;
  auto other = searcher.best_line(history, analysis::StoppingRule::kCheckingDepth, others);
  // A move that only puts the loss off is no better.
  if (!other || other->score.is_mated() ||
      lead_after(position, other->pv) < lead_after(position, own->pv) + kLeastSaved)
    return std::nullopt;
  // A score swings by half a pawn, and a large one by a fifth.
  const int swing = std::max(50, std::abs(own->score.clamped()) / 5);
  return other->score.clamped() >= own->score.clamped() - swing ? other : std::nullopt;
}

}  // namespace

GrowingLine::GrowingLine(const History& history, std::span<const Move> moves, const Searcher& searcher)
    : game_(history), positions_{history.current()}, searcher_(searcher) {
  append(moves);
}

PlayedLine GrowingLine::first(std::size_t plies, Ending ending) const {
  PlayedLine line{after(0), {}, ending};
  for (std::size_t ply = 0; ply < plies; ++ply) line.moves.push_back(move(ply));
  return line;
}

bool GrowingLine::is_quiet(std::size_t plies, bool strictly) const {
  const Position& position = after(plies);
  const Move last = move(plies - 1);
  const bool can_be_taken_back =
      (after(plies - 1).victim(last) || last.promotion()) && !legal_moves(position, ~Bitboard(), last.to()).empty();
  return !position.in_check() && !can_be_taken_back && (!strictly || tactics::settled_gain(position) <= 0);
}

bool GrowingLine::is_tablebase_draw(std::size_t plies) const {
  constexpr int kLargestTables = 7;  // men
  if (after(plies).board().occupied().count() > kLargestTables) return false;
  const auto line = searcher_.best_line(game_after(plies), 1);
  return line && line->score.is_tablebase_draw();
}

bool GrowingLine::grow(int depth) {
  if (!has_legal_move(end())) return false;
  const auto line = searcher_.best_line(game_, depth);
  append(line ? line->pv : std::vector{greediest_move()});
  return true;
}

bool GrowingLine::correct(std::size_t plies, std::optional<Color> loser) {
  for (std::size_t ply = 1; ply < plies; ++ply) {
    if (after(ply).turn() == loser && !is_confirmed_[ply] && correct_defence(ply)) return true;
    if (move(ply).is_underpromotion() && correct_promotion(ply)) return true;
  }
  return false;
}

void GrowingLine::append(std::span<const Move> moves) {
  for (const Move next : moves) {
    game_.play(next);
    positions_.push_back(game_.current());
    is_confirmed_.push_back(false);
  }
}

void GrowingLine::replace_from(std::size_t ply, std::span<const Move> moves) {
  game_ = game_after(ply);
  positions_.resize(ply + 1);
  is_confirmed_.resize(ply);
  append(moves);
  is_confirmed_[ply] = true;
}

bool GrowingLine::correct_defence(std::size_t ply) {
  is_confirmed_[ply] = true;
  if (legal_moves(after(ply)).size() == 1) return false;
  const auto stronger = stronger_defence(game_after(ply), move(ply), searcher_);
  const auto thriftier = thriftier_defence(game_after(ply), stronger ? stronger->move() : move(ply), searcher_);
  if (!stronger && !thriftier) return false;
  replace_from(ply, thriftier ? thriftier->pv : stronger->pv);
  return true;
}

bool GrowingLine::correct_promotion(std::size_t ply) {
  const Move lesser = move(ply);
  std::vector<Move> rest{Move(lesser.from(), lesser.to(), Role::Queen)};
  const Position queened = after(ply).after(rest[0]);
  if (ply + 1 < size() && move(ply + 1).to() == lesser.to() && is_legal(queened, move(ply + 1))) {
    // It is taken at once, whatever it is.
    for (std::size_t later = ply + 1; later < size(); ++later) rest.push_back(move(later));
  } else if (!is_checkmate(queened)) {
    const auto with_queen = searcher_.best_line(game_after(ply), kShortSearch, rest);
    const auto without = searcher_.best_line(game_after(ply), kShortSearch, {lesser});
    if (!with_queen || !without || !analysis::does_as_well(with_queen->score, without->score)) return false;
    rest = with_queen->pv;
  }
  replace_from(ply, rest);
  return true;
}

/// What stands in for an engine: mate if there is one, or else the move that keeps the most material.
Move GrowingLine::greediest_move() const {
  const auto worth = [&](Move candidate) {
    return is_checkmate(end().after(candidate)) ? 1000 : lead_kept_by(end(), candidate);
  };
  const auto moves = legal_moves(end());
  return *std::max_element(moves.begin(), moves.end(), [&](Move a, Move b) { return worth(a) < worth(b); });
}

}  // namespace blindspot::explain
