#include "core/analysis/game_analysis.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/analysis/hindsight.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/openings/book.hpp"

namespace blindspot::analysis {
namespace {

/// One side of a move: a position's score for its side to move, and how deeply that is known.
struct ScoreAtDepth {
  Score score;
  int depth = 0;
};

/// The Win% points that a move loses at least: a move without a line is no better than the last line.
double least_loss(Move move, const Iteration& iteration) {
  const Line* line = iteration.line_of(move);
  return drop(iteration.best().score, (line != nullptr ? *line : iteration.lines.back()).score);
}

/// Decides how deep each position goes.
///
/// A position's depth depends on its neighbours' scores, because a move is judged by the positions on both sides.
/// So even and odd positions take turns: while one kind is searched, the other stands still. That keeps the result
/// free of timing, and still gives the engines half a game to work on at once.
class Schedule {
 public:
  Schedule(const AnalysisTask& task, const AnalysisOptions& options)
      : task_(task), options_(options), positions_(task.history.positions()), searches_(positions_.size()) {
    const Position& last = positions_.back();
    if (!has_legal_move(last)) {
      final_score_ = last.in_check() ? Score::mate_in(0) : Score();
    } else if (task.ended_in_draw && task.history.can_claim_draw()) {
      final_score_ = Score();
    }
    History history = task.history.first(0);
    for (std::size_t ply = 0; ply < plies(); ++ply) {
      history.play(played(ply));
      claimable_.push_back(history.last(history.current().halfmove_clock()).can_claim_draw());
      book_.push_back(history.variant() == Variant::Standard && openings::is_in_book(history.current()));
    }
  }

  GameAnalysis run(Evaluator& evaluator) && {
    if (options_.exact || task_.wanted == Wanted::MostOnlyMoves) {
      search_round(evaluator, 0, 1);
    } else {
      // A correction may put the move before it in doubt.
      do {
        for (std::size_t round = 0, idle_rounds = 0; idle_rounds < 2; ++round)
          idle_rounds = search_round(evaluator, round % 2, 2) ? 0 : idle_rounds + 1;
      } while (correct_with_hindsight(task_.history, searches_, options_.limits, evaluator));
    }
    if (task_.on_progress) task_.on_progress(static_cast<double>(positions_.size()) - progress_told_);
    return std::move(*this).result();
  }

 private:
  std::size_t plies() const { return positions_.size() - 1; }
  int ceiling() const { return options_.limits.depth; }
  Move played(std::size_t ply) const { return task_.history.moves()[ply]; }
  bool is_judged(std::size_t ply) const {
    return ply < plies() && task_.judged[positions_[ply].turn()] && !played(ply).is_null();
  }
  bool needs_engine(std::size_t position) const { return position < plies() || has_legal_move(positions_.back()); }

  /// Searches the unsettled positions among `first`, `first + step` and so on. False if there were none.
  bool search_round(Evaluator& evaluator, std::size_t first, std::size_t step) {
    std::vector<SearchRequest> requests;
    std::vector<std::size_t> asked;
    for (std::size_t position = first; position < positions_.size(); position += step) {
      const Search& known = searches_[position];
      const bool fresh = known.iterations.empty();
      if (fresh ? !needs_engine(position) : known.reached_limit || is_settled(position, known.iterations)) continue;
      SearchRequest& request = requests.emplace_back(SearchRequest{task_.history.first(position), options_.limits});
      if (!options_.exact) {
        request.is_enough = [this, position, known_depth = fresh ? 0 : known.deepest().depth](Iterations iterations) {
          return iterations.back().depth > known_depth && is_settled(position, iterations);
        };
      }
      if (fresh && task_.on_progress) {
        const double share = options_.exact ? 1 : 0.7;  // the rest is for searching again
        request.on_done = [this, share] { task_.on_progress(share); };
        progress_told_ += share;
      }
      asked.push_back(position);
    }
    auto answers = evaluator.search_all(requests);
    for (std::size_t i = 0; i < asked.size(); ++i) {
      answers[i].nodes_spent += searches_[asked[i]].nodes_spent;
      searches_[asked[i]] = std::move(answers[i]);
    }
    return !asked.empty();
  }

  /// Absent while the position has not been searched.
  std::optional<ScoreAtDepth> score_at_depth(std::size_t position, Iterations iterations) const {
    if (position == plies() && final_score_) return ScoreAtDepth{*final_score_, ceiling()};
    if (iterations.empty()) return std::nullopt;
    const Score score = iterations.back().best().score;
    // The weaker side has reached a draw, and the engine counted on its being claimed. That the game went on is no
    // fault of the move.
    if (claimable_[position] && score > Score()) return ScoreAtDepth{Score(), ceiling()};
    return ScoreAtDepth{score, iterations.back().depth};
  }

  bool is_settled(std::size_t position, Iterations iterations) const {
    if (task_.wanted == Wanted::MostOnlyMoves) {
      return !is_judged(position) || book_[position] ||
             options_.stopping.has_screened(iterations, options_.only_move, ceiling());
    }
    if (iterations.back().depth < StoppingRule::kLeastDepth) return false;
    if (is_judged(position)) {
      if (options_.stopping.only_move_in_doubt(iterations, options_.only_move, ceiling())) return false;
      if (is_advised_on(position, iterations) && options_.stopping.advice_in_doubt(iterations, ceiling())) return false;
      if (move_needs_more(position, iterations, searches_[position + 1].iterations, iterations)) return false;
    }
    return position == 0 || !is_judged(position - 1) ||
           !move_needs_more(position - 1, searches_[position - 1].iterations, iterations, iterations);
  }

  /// Whether the player will be told to play the best move of `before`.
  bool is_advised_on(std::size_t ply, Iterations before) const {
    if (options_.only_move.holds(before.back())) return true;
    if (task_.wanted != Wanted::AllLabels) return false;
    const auto next = score_at_depth(ply + 1, searches_[ply + 1].iterations);
    return next && judge(played(ply), before.back(), next->score, ceiling()) >= least_mark(ply);
  }

  Judgement least_mark(std::size_t ply) const { return book_[ply] ? Judgement::Mistake : Judgement::Inaccuracy; }

  /// Whether the judgement of a move needs `own`, which is the search before or after it, to go deeper.
  bool move_needs_more(std::size_t ply, Iterations before, Iterations after, Iterations own) const {
    const auto next = score_at_depth(ply + 1, after);
    if (before.empty() || before.back().lines.size() < 2) return false;
    if (task_.wanted != Wanted::AllLabels && !options_.only_move.holds(before.back())) return false;
    const int depth = own.back().depth;
    // The next position is not known yet. If the lines alone show a mistake, going on now saves starting again later.
    if (!next)
      return depth < StoppingRule::confirming_depth(ceiling()) &&
             least_loss(played(ply), before.back()) >= least_drop(Judgement::Mistake);
    const int other_depth = ply + 1 == plies() && final_score_ ? 0 : std::max(before.back().depth, next->depth);
    const auto judgement = judge(played(ply), before.back(), next->score, ceiling());
    if (book_[ply] && judgement < Judgement::Mistake) return false;
    if (judgement >= Judgement::Mistake && depth < std::max(other_depth, StoppingRule::confirming_depth(ceiling())))
      return true;
    // A mere inaccuracy may rest on uneven depths if it also shows at the depth that both sides have.
    if (judgement && depth < other_depth &&
        !judge(played(ply), up_to_depth(before, depth).back(), up_to_depth(after, depth).back().best().score,
               ceiling())) {
      return true;
    }
    // Where a mate was lost or allowed, the mark turns on whether the other side has one too, and on a large score.
    const Score score = own.back().best().score;
    const bool one_mate = before.back().best().score.mate().has_value() != next->score.mate().has_value();
    if (judgement >= Judgement::Mistake && one_mate && !score.mate() && std::abs(score.clamped()) >= kDecisiveLead)
      return true;
    // The engine's own choice cannot lose much, and no move can gain much: one of the searches has overlooked
    // something.
    const double lost = drop(before.back().best().score, -next->score);
    if (!judgement && std::abs(lost) >= kSurprise) return true;
    if (const auto hinted = hinted_drop(ply)) {
      const bool disagree = judgement >= Judgement::Mistake ? *hinted < least_drop(Judgement::Inaccuracy)
                                                            : *hinted >= least_drop(Judgement::Blunder);
      return disagree && depth < ceiling();
    }
    return options_.stopping.judgement_in_doubt(own, lost, ceiling());
  }

  std::optional<double> hinted_drop(std::size_t ply) const {
    const auto& hints = task_.hints;
    if (ply + 1 >= hints.size() || !hints[ply] || !hints[ply + 1]) return std::nullopt;
    return drop(hints[ply]->seen_by(positions_[ply].turn()), hints[ply + 1]->seen_by(positions_[ply].turn()));
  }

  GameAnalysis result() && {
    std::vector<WhiteScore> scores;
    std::vector<MoveLabels> labels(plies());
    for (std::size_t position = 0; position < positions_.size(); ++position) {
      scores.emplace_back(score_at_depth(position, searches_[position].iterations)->score, positions_[position].turn());
      if (!is_judged(position)) continue;
      const Iteration& before = searches_[position].deepest();
      const ScoreAtDepth next = *score_at_depth(position + 1, searches_[position + 1].iterations);
      labels[position] = label_move(played(position), before, next.score, ceiling(), options_.only_move);
      if (task_.wanted == Wanted::MostOnlyMoves) {
        const bool confirmed = labels[position].only_move && (options_.exact || !book_[position]);
        labels[position] = {.only_move = confirmed, .missed = confirmed && labels[position].missed};
      }
    }
    return {task_.history, std::move(positions_), std::move(searches_), std::move(scores), std::move(labels)};
  }

  const AnalysisTask& task_;
  const AnalysisOptions& options_;
  std::vector<Position> positions_;
  std::vector<Search> searches_;
  std::optional<Score> final_score_;    // where the rules, not the engine, give the last position's score
  std::vector<bool> claimable_{false};  // for each position, whether the move to it allowed a claim of a draw
  std::vector<bool> book_;              // for each move
  double progress_told_ = 0;
};

}  // namespace

std::optional<Judgement> judge(Move played, const Iteration& before, Score after, int depth) {
  if (played == before.best().move()) return std::nullopt;
  return judge(before.best().score, -after, depth);
}

MoveLabels label_move(Move played, const Iteration& before, Score after, int depth, OnlyMoveRule rule) {
  constexpr Score kShortMate = Score::mate_in(3);
  const Line& best = before.best();
  MoveLabels labels{judge(played, before, after, depth), rule.holds(before)};
  labels.missed = labels.only_move && played != best.move();
  labels.missed_mate = best.score >= kShortMate && played != best.move() && after.one_move_earlier() < best.score;
  return labels;
}

Score score_of(const Position& position, Iterations iterations) {
  if (!iterations.empty()) return iterations.back().best().score;
  return position.in_check() ? Score::mate_in(0) : Score();
}

GameAnalysis analyse_game(const AnalysisTask& task, const AnalysisOptions& options, Evaluator& evaluator) {
  return Schedule(task, options).run(evaluator);
}

}  // namespace blindspot::analysis
