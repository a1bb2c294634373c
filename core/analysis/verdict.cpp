#include "core/analysis/verdict.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "core/analysis/mate_proof.hpp"
#include "core/analysis/proofs.hpp"
#include "core/analysis/stopping_rule.hpp"
#include "core/analysis/sweep.hpp"
#include "core/chess/legal_moves.hpp"

namespace blindspot::analysis {
namespace {

/// A move that is being judged.
struct Case {
  const MoveToJudge& question;
  Search sweep;
  std::vector<Line> replies;  ///< at a glance
  Line best;
  Line played;
  int depth = 0;

  const History& history() const { return question.history; }
  Move move() const { return question.move; }
  bool ends_game(Move candidate) const { return !has_legal_move(history().current().after(candidate)); }
};

bool is_proved_mate(const Line& line) { return line.score >= Score::mate_in(kLongestProvedMate); }

/// `reply` is null if the move ends the game.
Line line_from(const History& history, Move move, const Line* reply) {
  const Score score = score_by_the_rules(history.after(move), reply);
  return after_move(move, {score, reply != nullptr ? reply->pv : std::vector<Move>()});
}

/// Takes many moves through each step together, so that all engines have work.
class SecondStage {
 public:
  SecondStage(const AnalysisOptions& options, SearchMemo& engine) : options_(options), engine_(engine) {}

  std::vector<Verdict> run(std::span<const MoveToJudge> moves) {
    std::vector<Case> cases = open_cases(moves);
    std::vector<Case*> open;
    for (Case& one : cases) {
      if (!options_.exact && one.sweep.deepest().lines.size() > 1) open.push_back(&one);
    }
    search_best(open);
    search_played(open);
    check_advice(open);
    for (Case* one : open) one->sweep.iterations.push_back(confirmed_lines(*one));

    std::vector<Verdict> verdicts;
    verdicts.reserve(cases.size());
    for (Case& one : cases) verdicts.push_back(verdict_of(std::move(one)));
    return verdicts;
  }

 private:
  SearchLimits one_line(int depth) const { return {std::min(depth, options_.limits.depth), 1, options_.limits.nodes}; }

  Line proved_best(const History& history, const Search& search, Case& one) {
    one.sweep.nodes_spent += search.nodes_spent;
    return with_proofs(history, search.deepest(), options_.limits, &engine_).best();
  }

  std::vector<Case> open_cases(std::span<const MoveToJudge> moves) {
    std::vector<SearchRequest> requests;
    for (const auto& [history, move] : moves) {
      requests.push_back(sweep_request(history, options_));
      if (has_legal_move(history.current().after(move)))
        requests.push_back(glance_request(history.after(move), options_));
    }
    std::vector<Search> searches = engine_.search_all(requests);
    auto next = searches.begin();
    std::vector<Case> cases;
    for (const MoveToJudge& question : moves) {
      Case& one = cases.emplace_back(Case{question, std::move(*next++)});
      add_proofs(one.history(), one.sweep, options_, engine_);
      if (!one.ends_game(one.move())) one.replies = (next++)->deepest().lines;
      one.best = one.sweep.deepest().best();
      one.played = line_from(one.history(), one.move(), one.replies.empty() ? nullptr : one.replies.data());
    }
    return cases;
  }

  /// The advice and the depth depend on the position alone, so that all moves in it are held against the same line.
  void search_best(std::span<Case* const> cases) {
    std::vector<Case*> asked;
    std::vector<SearchRequest> requests;
    for (Case* one : cases) {
      const int swept = one->sweep.deepest().depth;
      one->depth = std::max(swept, StoppingRule::verdict_depth(options_.limits.depth));
      if (one->depth == swept || is_proved_mate(one->best)) continue;
      asked.push_back(one);
      requests.push_back({one->history(), one_line(one->depth)});
    }
    const std::vector<Search> searches = engine_.search_all(requests);
    for (std::size_t at = 0; at < asked.size(); ++at) {
      Case& one = *asked[at];
      // The engine may lose sight of a mate that it has found.
      Line found = proved_best(one.history(), searches[at], one);
      if (!one.best.score.mates() || found.score.mates()) one.best = std::move(found);
    }
  }

  /// From the position after the move, as deeply. Only a move that plainly loses nothing is let off sooner.
  void search_played(std::vector<Case*> cases) {
    std::erase_if(cases, [](const Case* one) { return one->ends_game(one->move()); });
    std::vector<SearchRequest> requests;
    for (const Case* one : cases) {
      SearchRequest& request =
          requests.emplace_back(SearchRequest{one->history().after(one->move()), one_line(one->depth)});
      request.is_enough = [this, best = one->best.score](Iterations iterations) {
        return options_.stopping.has_cleared(best, iterations, options_.limits.depth);
      };
    }
    const std::vector<Search> searches = engine_.search_all(requests);
    for (std::size_t at = 0; at < cases.size(); ++at) {
      Case& one = *cases[at];
      const Line reply = proved_best(requests[at].history, searches[at], one);
      if (!one.played.score.mate() || reply.score.mate()) one.played = line_from(one.history(), one.move(), &reply);
    }
  }

  /// An engine can overlook a reply from one move before, and see it at once when it gets there. So where we may
  /// advise a move, it is searched in its own right too: briefly, and in full if that raises a doubt.
  void check_advice(std::vector<Case*> cases) {
    std::erase_if(cases, [](const Case* one) {
      const bool is_sound = drop(one->best.score, one->played.score) < least_drop(Judgement::Inaccuracy);
      return is_sound || one->best.score.mates() || one->ends_game(one->best.move());
    });
    std::vector<SearchRequest> requests;
    requests.reserve(cases.size());
    for (const Case* one : cases)
      requests.push_back({one->history().after(one->best.move()), one_line(StoppingRule::kCheckingDepth)});
    const std::vector<Search> searches = engine_.search_all(requests);
    for (std::size_t at = 0; at < cases.size(); ++at) {
      Case& one = *cases[at];
      one.sweep.nodes_spent += searches[at].nodes_spent;
      const auto fails = [&](const Line& own) { return drop(one.best.score, own.score) >= kMistakeDrop; };
      const bool is_in_doubt = fails(line_from(one.history(), one.best.move(), &searches[at].deepest().best())) ||
                               (one.move() == one.best.move() && fails(one.played));
      if (!is_in_doubt) continue;
      Line own = own_line(one, one.best.move());
      if (!fails(own)) continue;
      Line other = own_line(one, best_of_the_others(one, one.depth).move());
      one.best = std::move(other.score > own.score ? other : own);
    }
  }

  Line own_line(Case& one, Move move) {
    if (one.ends_game(move)) return line_from(one.history(), move, nullptr);
    const History next = one.history().after(move);
    const Line reply = proved_best(next, engine_.search({next, one_line(one.depth)}), one);
    return line_from(one.history(), move, &reply);
  }

  Line best_of_the_others(Case& one, int depth) {
    std::vector<Move> others = legal_moves(one.history().current());
    std::erase(others, one.best.move());
    const Search search = engine_.search({one.history(), one_line(depth), others});
    one.sweep.nodes_spent += search.nodes_spent;
    return search.deepest().best();
  }

  /// The sweep's lines, with those of the two moves in their place.
  Iteration confirmed_lines(Case& one) {
    // Two searches always differ a little, so only a clear gain makes the move played the best.
    const bool is_better = drop(one.played.score, one.best.score) >= least_drop(Judgement::Inaccuracy) ||
                           (one.played.score.mates() && one.played.score > one.best.score);
    if (is_better) one.best = one.played;
    // The best move has one score, whether it was played or not.
    if (one.move() == one.best.move() && !one.played.score.mate() && !one.ends_game(one.move()))
      one.played.score = one.best.score;
    const Iteration& swept = one.sweep.deepest();
    const auto merged = [&](Iteration lines) {
      lines.depth = one.depth;
      lines.put(one.played);
      lines.put_first(one.best);
      lines.lines.resize(swept.lines.size());
      return lines;
    };
    Iteration lines = merged(swept);
    // The sweep confirms its own only moves. A new one may only seem so, beside a shallow second line.
    if (options_.only_move.holds(lines) &&
        !(options_.only_move.holds(swept) && swept.best().move() == one.best.move())) {
      lines.put(best_of_the_others(one, StoppingRule::confirming_depth(options_.limits.depth)));
      return merged(lines);
    }
    return lines;
  }

  Verdict verdict_of(Case one) const {
    const Score after = one.played.score.one_move_later();
    const MoveLabels labels =
        label_move(one.history(), one.move(), one.sweep.deepest(), after, options_, engine_.mate_limits());
    Iteration replies{.lines = std::move(one.replies)};
    if (const std::size_t count = replies.lines.size(); count > 0) {
      replies.put_first({after, {one.played.pv.begin() + 1, one.played.pv.end()}});
      replies.lines.resize(count);
    }
    return {std::move(one.sweep), std::move(replies.lines), after, labels};
  }

  const AnalysisOptions& options_;
  SearchMemo& engine_;
};

}  // namespace

std::vector<Verdict> verdicts_on(std::span<const MoveToJudge> moves, const AnalysisOptions& options,
                                 SearchMemo& engine) {
  return SecondStage(options, engine).run(moves);
}

}  // namespace blindspot::analysis
