#include "core/analysis/proofs.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "core/analysis/draw_claims.hpp"
#include "core/analysis/endings.hpp"
#include "core/analysis/judgement.hpp"
#include "core/analysis/mate_proof.hpp"
#include "core/analysis/score.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"

namespace blindspot::analysis {
namespace {

/// A line that ends where one side cannot win is a theoretical draw only if the other cannot either.
Line drawn_line(const Position& start, std::vector<Move> moves) {
  Position end = start;
  for (const Move move : moves) end.play(move);
  return {book_draw(end) ? Score::tablebase(0) : Score(), std::move(moves)};
}

/// A rook needs up to 16 moves to mate, and a repetition may save the defender.
bool wins_in_time(const History& history, Color side) {
  constexpr int kPliesNeeded = 40;
  return is_book_win(history.current(), side) && fifty_move_count(history.current()) + kPliesNeeded < kFiftyMoves &&
         !completes_fifty_moves(history.current()) && repeated_positions(history).empty();
}

int raised(Score score) { return std::max(score.clamped(), 0) + kWonEnding; }

/// `score` is the engine's, for `side`. Where the book is not sure, the engine has to agree that there is no draw.
std::optional<Score> as_won_ending(const History& history, Color side, Score score) {
  constexpr int kNoDraw = 100;  // centipawns
  if (wins_in_time(history, side)) return Score::tablebase(raised(score));
  if (score.clamped() >= kNoDraw &&
      (is_book_win(history.current(), side) || can_mate_bare_king(history.current(), side)))
    return Score::centipawns(raised(score));
  return std::nullopt;
}

/// The engine's mates stand, since the book knows nothing of a defender who has gone wrong.
Line by_the_book(const History& history, Line line) {
  if (line.score.mate() || line.score.is_tablebase()) return line;
  const Color side = history.current().turn();
  const History next = history.after(line.move());
  if (const auto won = as_won_ending(next, side, line.score)) return {*won, line.pv};
  if (const auto lost = as_won_ending(next, !side, -line.score)) return {-*lost, line.pv};
  if (book_draw(next.current())) return {Score::tablebase(0), line.pv};
  if (line.score < Score() && cannot_win(next.current(), !side)) return {Score(), line.pv};
  auto defence = line.score > Score() ? way_to_safety(next.current()) : std::nullopt;
  if (!defence) return line;
  if (defence->empty()) return {Score(), line.pv};
  defence->insert(defence->begin(), line.move());
  return drawn_line(history.current(), *defence);
}

/// A book win or draw that the side can reach, if it is better than `best`.
std::optional<Line> overlooked_ending(const History& history, Score best) {
  const Position& position = history.current();
  if (best.clamped() >= kDecisiveLead || best.is_mated() || best.is_tablebase()) return std::nullopt;
  for (const Move move : legal_moves(position)) {
    if (is_book_win(position.after(move), position.turn()) && wins_in_time(history.after(move), position.turn()))
      return Line{Score::tablebase(raised(Score())), {move}};
  }
  const auto defence = best < Score() ? way_to_safety(position) : std::nullopt;
  if (!defence) return std::nullopt;
  if (!defence->empty()) return drawn_line(position, *defence);
  for (const Move move : legal_moves(position)) {
    if (cannot_win(position.after(move), !position.turn())) return drawn_line(position, {move});
  }
  return std::nullopt;
}

/// Gathers what is known of the moves of one position.
class Correction {
 public:
  Correction(const History& history, Iteration iteration, SearchLimits limits, Evaluator* evaluator)
      : history_(history),
        iteration_(std::move(iteration)),
        limits_{iteration_.depth, static_cast<int>(iteration_.lines.size()), limits.nodes},
        evaluator_(evaluator) {}

  Iteration run() && {
    const std::vector<Line> mates = short_mates(history_);
    for (const Line& mate : mates) iteration_.put(mate);
    if (mates.empty()) {
      if (refute_lines()) search_other_moves();
      if (const auto ending = overlooked_ending(history_, iteration_.best().score)) iteration_.put(*ending);
    }
    prefer_queen();
    queen_at_once();
    iteration_.lines.resize(limits_.lines);
    return std::move(iteration_);
  }

 private:
  /// Whether one has turned out worse than the engine thought.
  bool refute_lines() {
    bool is_refuted = false;
    for (const Line& line : std::vector(iteration_.lines)) {
      // Only the move that we may recommend is worth a proof of mate.
      const auto mate =
          is_refuted || line.move() == iteration_.best().move() ? mate_after(history_, line.move()) : std::nullopt;
      const Line checked = mate && mate->score < line.score ? *mate : by_the_book(history_, line);
      is_refuted = is_refuted || checked.score < line.score;
      iteration_.put(checked);
    }
    return is_refuted;
  }

  void search_other_moves() {
    if (evaluator_ == nullptr) return;
    const Color side = history_.current().turn();
    std::vector<Move> unrefuted;
    for (const Move move : legal_moves(history_.current())) {
      if (iteration_.line_of(move) != nullptr) continue;
      const History next = history_.after(move);
      if (const auto mate = mate_after(history_, move)) {
        iteration_.put(*mate);
      } else if (iteration_.best().score < Score() ? !wins_in_time(next, !side) : !way_to_safety(next.current())) {
        unrefuted.push_back(move);
      }
    }
    if (unrefuted.empty()) return;
    const Search search = evaluator_->search({history_, limits_, unrefuted});
    for (const Line& line : search.deepest().lines) iteration_.put(by_the_book(history_, line));
  }

  void prefer_queen() {
    const Line best = iteration_.best();
    if (!best.move().is_underpromotion()) return;
    const Move queening(best.move().from(), best.move().to(), Role::Queen);
    if (iteration_.line_of(queening) == nullptr && evaluator_ != nullptr) {
      const Search search = evaluator_->search({history_, {limits_.depth, 1, limits_.nodes}, {queening}});
      iteration_.put(mate_after(history_, queening).value_or(by_the_book(history_, search.deepest().best())));
    }
    const Line* queen = iteration_.line_of(queening);
    if (queen == nullptr || !does_as_well(queen->score, best.score)) return;
    iteration_.put_first(*queen);
  }

  /// In a won pawn ending the engine may put off the promotion for ever.
  void queen_at_once() {
    const Line best = iteration_.best();
    const Position& position = history_.current();
    if (!best.score.is_tablebase() || best.move().promotion() || position.board().straight_sliders()) return;
    for (const Move move : legal_moves(position)) {
      if (move.promotion() != Role::Queen || !wins_in_time(history_.after(move), position.turn())) continue;
      iteration_.put_first({best.score, {move}});
      return;
    }
  }

  const History& history_;
  Iteration iteration_;
  SearchLimits limits_;
  Evaluator* evaluator_;
};

}  // namespace

Iteration with_proofs(const History& history, Iteration iteration, SearchLimits limits, Evaluator* evaluator) {
  return Correction(history, std::move(iteration), limits, evaluator).run();
}

}  // namespace blindspot::analysis
