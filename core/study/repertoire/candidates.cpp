#include "core/study/repertoire/candidates.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "core/analysis/judgement.hpp"
#include "core/analysis/search_memo.hpp"
#include "core/analysis/verdict.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/study/repertoire/likely_moves.hpp"
#include "core/study/repertoire/move_check.hpp"

namespace blindspot::study {
namespace {

constexpr std::size_t kMovesAhead = 3;
constexpr std::size_t kLinesFollowed = 6;
/// An only move is hard if fewer peers than this find it.
constexpr double kHard = 0.6;

struct Branch {
  History history;
  double chance = 0;
};

analysis::MoveToJudge last_move_of(const Branch& branch) {
  return {branch.history.first(branch.history.plies() - 1), branch.history.moves().back()};
}

void keep_likelier(Branch& kept, const Branch& other) {
  if (other.chance > kept.chance) kept = other;
}

/// Follows the few likeliest lines, and lets them stand for all.
class Lookahead {
 public:
  Lookahead(const human::Policy& crowd, const Player& player, const analysis::AnalysisOptions& options,
            analysis::SearchMemo& engine)
      : crowd_(crowd), player_(player), options_(options), engine_(engine) {}

  void fill_in(const History& history, Candidate& candidate) {
    branches_ = {{history.after(candidate.move), 1}};
    error_ = hard_move_ = {};
    for (std::size_t move = 0; move < kMovesAhead; ++move) {
      candidate.opponent_errs += (1 - candidate.opponent_errs) * opponents_turn();
      candidate.needs_hard_move += (1 - candidate.needs_hard_move) * own_turn();
    }
    const auto from_here = [&](const Branch& branch) {
      return std::vector(branch.history.moves().begin() + std::ssize(history.moves()), branch.history.moves().end());
    };
    if (error_.chance > 0) {
      candidate.to_error = from_here(error_);
      candidate.why =
          explain::explain_verdict(last_move_of(error_), verdicts_on({&error_, 1})[0], {engine_, options_.limits});
    }
    if (hard_move_.chance > 0) candidate.to_hard_move = from_here(hard_move_);
  }

 private:
  /// On the last move of each.
  std::vector<analysis::Verdict> verdicts_on(std::span<const Branch> lines) {
    std::vector<analysis::MoveToJudge> moves;
    for (const Branch& line : lines) moves.push_back(last_move_of(line));
    return analysis::verdicts_on(moves, options_, engine_);
  }

  /// Returns the sum of the chances that are left.
  double narrow() {
    std::erase_if(branches_, [](const Branch& branch) { return !has_legal_move(branch.history.current()); });
    std::stable_sort(branches_.begin(), branches_.end(),
                     [](const auto& a, const auto& b) { return a.chance > b.chance; });
    branches_.resize(std::min(branches_.size(), kLinesFollowed));
    double sum = 0;
    for (const Branch& branch : branches_) sum += branch.chance;
    return sum;
  }

  /// Returns the chance of a mistake.
  double opponents_turn() {
    constexpr std::size_t kMostMoves = 6;
    constexpr double kNegligible = 0.005;
    constexpr double kDoubtful = 8;  // Win% points
    const double all = narrow();
    std::vector<std::vector<LikelyMove>> likely;
    std::vector<MovesToCheck> questions;
    for (const Branch& branch : branches_) {
      auto& moves = likely.emplace_back(likely_moves({}, branch.history, crowd_, player_));
      moves.resize(std::min(moves.size(), kMostMoves));
      questions.push_back({branch.history, moves_among(moves)});
    }
    const auto checks = check_moves(questions, first_look(options_.limits), engine_);
    std::vector<Branch> next;
    std::vector<Branch> doubted;
    for (std::size_t at = 0; at < branches_.size(); ++at) {
      for (const LikelyMove& reply : likely[at]) {
        const Branch after{branches_[at].history.after(reply.move), branches_[at].chance * reply.chance};
        if (after.chance < kNegligible * all) break;
        (checks[at].loss_of(reply.move) < kDoubtful ? next : doubted).push_back(after);
      }
    }
    const auto verdicts = verdicts_on(doubted);
    double errs = 0;
    for (std::size_t at = 0; at < doubted.size(); ++at) {
      if (verdicts[at].labels.judgement < analysis::Judgement::Mistake) {
        next.push_back(doubted[at]);
      } else {
        errs += doubted[at].chance / all;
        keep_likelier(error_, doubted[at]);
      }
    }
    branches_ = std::move(next);
    return errs;
  }

  /// Returns the chance that a hard only move is needed.
  double own_turn() {
    const double all = narrow();
    analysis::SearchLimits limits = first_look(options_.limits);
    limits.lines = 2;
    std::vector<analysis::SearchRequest> requests;
    requests.reserve(branches_.size());
    for (const Branch& branch : branches_) requests.push_back({branch.history, limits});
    const auto searches = engine_.search_all(requests);
    double hard = 0;
    for (std::size_t at = 0; at < branches_.size(); ++at) {
      Branch& branch = branches_[at];
      const Move best = searches[at].deepest().best().move();
      const human::Policy::View view = crowd_.view(branch.history);
      branch.history.play(best);
      if (!options_.only_move.holds(searches[at].deepest()) || view.odds(player_).played[view.index_of(best)] >= kHard)
        continue;
      if (const auto labels = verdicts_on({&branch, 1})[0].labels; labels.is_error() || !labels.only_move) continue;
      hard += branch.chance / all;
      keep_likelier(hard_move_, branch);
    }
    return hard;
  }

  const human::Policy& crowd_;
  const Player& player_;
  const analysis::AnalysisOptions& options_;
  analysis::SearchMemo& engine_;
  std::vector<Branch> branches_;
  Branch error_;
  Branch hard_move_;
};

}  // namespace

std::vector<Candidate> candidates_in(const History& history, std::span<const Move> own, const human::Policy& crowd,
                                     const Player& player, const analysis::AnalysisOptions& options,
                                     analysis::Evaluator& evaluator) {
  constexpr std::size_t kOfEachKind = 3;
  analysis::SearchMemo engine(evaluator);
  std::vector<analysis::MoveToJudge> moves;
  const auto consider = [&](Move move) {
    if (std::none_of(moves.begin(), moves.end(), [&](const auto& other) { return other.move == move; }))
      moves.push_back({history, move});
  };
  std::for_each(own.begin(), own.end(), consider);
  analysis::SearchLimits limits = options.limits;
  limits.lines = kOfEachKind;
  const analysis::Search best = engine.search({history, limits});
  for (const analysis::Line& line : best.deepest().lines) consider(line.move());
  const std::vector<LikelyMove> usual = likely_moves({}, history, crowd, player);
  for (std::size_t at = 0; at < std::min(usual.size(), kOfEachKind); ++at) consider(usual[at].move);

  const auto verdicts = analysis::verdicts_on(moves, options, engine);
  std::vector<Candidate> candidates;
  Lookahead lookahead(crowd, player, options, engine);
  for (std::size_t at = 0; at < moves.size(); ++at) {
    if (verdicts[at].labels.is_error()) continue;
    lookahead.fill_in(history, candidates.emplace_back(Candidate{moves[at].move, -verdicts[at].after}));
  }
  // In Win% points: a mistake costs about 15, and about half of the hard moves are missed.
  const auto promise = [](const Candidate& one) {
    return one.score.win_percent() + 15 * (one.opponent_errs - one.needs_hard_move / 2);
  };
  std::stable_sort(candidates.begin(), candidates.end(),
                   [&](const Candidate& a, const Candidate& b) { return promise(a) > promise(b); });
  return candidates;
}

}  // namespace blindspot::study
