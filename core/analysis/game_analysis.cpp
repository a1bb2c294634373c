#include "core/analysis/game_analysis.hpp"

#include <algorithm>
#include <utility>

#include "core/analysis/search_memo.hpp"
#include "core/analysis/stopping_rule.hpp"
#include "core/analysis/sweep.hpp"
#include "core/analysis/verdict.hpp"
#include "core/chess/legal_moves.hpp"

namespace blindspot::analysis {
namespace {

/// The sweep's share of the work.
constexpr double kSweepShare = 0.5;

/// Sweeps a game, and hands the moves that are worth it to the second stage.
class TwoStages {
 public:
  TwoStages(const AnalysisTask& task, const AnalysisOptions& options, Evaluator& evaluator)
      : task_(task), options_(options), engine_(evaluator), histories_{task.history.first(0)}, verdicts_(plies()) {
    for (const Move move : task.history.moves()) histories_.push_back(histories_.back().after(move));
  }

  GameAnalysis run() && {
    sweep();
    // A verdict brings deeper scores, which may put the moves before and after it in doubt.
    while (task_.wanted != Wanted::MostOnlyMoves && confirm_suspects()) {
    }
    if (task_.on_progress) task_.on_progress(static_cast<double>(histories_.size()) - progress_told_);
    return std::move(*this).result();
  }

 private:
  std::size_t plies() const { return task_.history.plies(); }
  Move played(std::size_t ply) const { return task_.history.moves()[ply]; }
  bool is_judged(std::size_t ply) const {
    return ply < plies() && task_.judged[histories_[ply].current().turn()] && !played(ply).is_null();
  }
  bool is_screened() const { return task_.wanted == Wanted::MostOnlyMoves && !options_.exact; }

  SearchRequest request_for(std::size_t position) const {
    const History& history = histories_[position];
    SearchRequest request = is_judged(position) ? sweep_request(history, options_) : glance_request(history, options_);
    if (is_screened()) {
      const bool is_wanted = is_judged(position) && !is_book_move(history, played(position));
      request.is_enough = [this, is_wanted](Iterations iterations) {
        return !is_wanted || options_.stopping.has_screened(iterations, options_.only_move, options_.limits.depth);
      };
    }
    return request;
  }

  void sweep() {
    const std::size_t count = plies() + (has_legal_move(task_.history.current()) ? 1 : 0);
    const double share = options_.exact || is_screened() ? 1 : kSweepShare;
    std::vector<SearchRequest> requests;
    for (std::size_t position = 0; position < count; ++position) {
      requests.push_back(request_for(position));
      if (task_.on_progress) requests.back().on_done = [this, share] { task_.on_progress(share); };
    }
    searches_ = engine_.search_all(requests);
    progress_told_ = share * static_cast<double>(count);
    for (std::size_t position = 0; position < count; ++position) {
      if (!is_screened() || options_.only_move.holds(searches_[position].deepest()))
        add_proofs(histories_[position], searches_[position], options_, engine_);
    }
    searches_.resize(histories_.size());
  }

  /// False if there were none.
  bool confirm_suspects() {
    std::vector<std::size_t> suspects;
    std::vector<MoveToJudge> moves;
    for (std::size_t ply = 0; ply < plies(); ++ply) {
      if (!is_judged(ply) || verdicts_[ply] || !is_suspect(ply)) continue;
      suspects.push_back(ply);
      moves.push_back({histories_[ply], played(ply)});
    }
    std::vector<Verdict> verdicts = verdicts_on(moves, options_, engine_);
    for (std::size_t at = 0; at < suspects.size(); ++at) {
      Search& search = searches_[suspects[at]];
      verdicts[at].before.nodes_spent += search.nodes_spent;
      search = verdicts[at].before;
      verdicts_[suspects[at]] = std::move(verdicts[at]);
    }
    return !suspects.empty();
  }

  bool is_suspect(std::size_t ply) const {
    const MoveLabels labels = labels_of(ply);
    if (task_.wanted != Wanted::AllLabels) return labels.missed;
    if (options_.exact || labels.is_error()) return labels.is_error();
    if (const auto hinted = hinted_drop(ply))
      return *hinted >= least_drop(Judgement::Inaccuracy) - options_.stopping.suspicion();
    const Score after = -score_after(ply);
    const Line& best = searches_[ply].deepest().best();
    // No move can gain much: the sweep has overlooked it.
    if (drop(after, best.score) >= least_drop(Judgement::Blunder)) return true;
    const auto seems_worse_than = [&](const Line& line) {
      const double least = line.move() == played(ply)
                               ? kMistakeDrop
                               : least_marked_loss(histories_[ply], played(ply), line.score, after);
      return drop(line.score, after) >= least - options_.stopping.suspicion();
    };
    return seems_worse_than(best) || seemed_a_mistake(ply) ||
           (ply > 0 && verdicts_[ply - 1] && seems_worse_than(verdicts_[ply - 1]->replies[0]));
  }

  /// Shallow scores swing, so the two iterations before the sweep's last are heard too.
  bool seemed_a_mistake(std::size_t ply) const {
    const Iterations after = searches_[ply + 1].iterations;
    const auto seems_so_at = [&](int depth) {
      const Line& best = up_to_depth(searches_[ply].iterations, depth).back().best();
      return best.move() != played(ply) &&
             drop(best.score, -up_to_depth(after, depth).back().best().score) >= kMistakeDrop;
    };
    return !after.empty() && (seems_so_at(StoppingRule::kLeastDepth - 2) || seems_so_at(StoppingRule::kLeastDepth - 1));
  }

  std::optional<double> hinted_drop(std::size_t ply) const {
    const auto& hints = task_.hints;
    if (ply + 1 >= hints.size() || !hints[ply] || !hints[ply + 1]) return std::nullopt;
    const Color mover = histories_[ply].current().turn();
    return drop(hints[ply]->seen_by(mover), hints[ply + 1]->seen_by(mover));
  }

  Score score_after(std::size_t ply) const {
    if (verdicts_[ply]) return verdicts_[ply]->after;
    const Search& next = searches_[ply + 1];
    return score_by_the_rules(histories_[ply + 1], next.iterations.empty() ? nullptr : &next.deepest().best());
  }

  std::vector<Line> replies_to(std::size_t ply) const {
    if (verdicts_[ply]) return verdicts_[ply]->replies;
    if (searches_[ply + 1].iterations.empty()) return {};
    std::vector<Line> replies = searches_[ply + 1].deepest().lines;
    replies[0].score = score_after(ply);
    return replies;
  }

  MoveLabels labels_of(std::size_t ply) const {
    if (verdicts_[ply]) return verdicts_[ply]->labels;
    if (!is_judged(ply)) return {};
    const MoveLabels labels = label_move(histories_[ply], played(ply), searches_[ply].deepest(), score_after(ply),
                                         options_, engine_.mate_limits());
    if (task_.wanted == Wanted::AllLabels || (task_.wanted == Wanted::OnlyMoves && labels.only_move)) return labels;
    const bool is_only_move = labels.only_move && !(is_screened() && is_book_move(histories_[ply], played(ply)));
    return {.only_move = is_only_move, .missed = is_only_move && labels.missed};
  }

  GameAnalysis result() && {
    GameAnalysis game{task_.history, task_.history.positions()};
    const Line* first = searches_[0].iterations.empty() ? nullptr : &searches_[0].deepest().best();
    game.scores.emplace_back(score_by_the_rules(histories_[0], first), game.mover(0));
    for (std::size_t ply = 0; ply < plies(); ++ply) {
      game.scores.emplace_back(score_after(ply), game.mover(ply + 1));
      game.replies.push_back(replies_to(ply));
      game.labels.push_back(labels_of(ply));
    }
    game.searches = std::move(searches_);
    return game;
  }

  const AnalysisTask& task_;
  const AnalysisOptions& options_;
  SearchMemo engine_;
  std::vector<History> histories_;  // up to each position
  std::vector<Search> searches_;
  std::vector<std::optional<Verdict>> verdicts_;
  double progress_told_ = 0;
};

}  // namespace

GameAnalysis analyse_game(const AnalysisTask& task, const AnalysisOptions& options, Evaluator& evaluator) {
  return TwoStages(task, options, evaluator).run();
}

}  // namespace blindspot::analysis
