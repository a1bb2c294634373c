#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/analysis/game_analysis.hpp"
#include "core/analysis/judgement.hpp"
#include "core/analysis/move_labels.hpp"
#include "core/analysis/only_move.hpp"
#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/analysis/stopping_rule.hpp"
#include "core/base/random.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/uci_move.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"

namespace blindspot {
namespace {

analysis::Score cp(int amount) { return analysis::Score::centipawns(amount); }
analysis::Score mate(int moves) { return analysis::Score::mate_in(moves); }

analysis::Iteration two_lines(analysis::Score best, analysis::Score second) {
  return {14, 0, {{best, {Move()}}, {second, {Move()}}}};
}

/// An engine whose score for White is a given function of the ply and the depth. It never likes the move played, and
/// any other move keeps the score.
class ScriptedEvaluator : public analysis::Evaluator {
 public:
  ScriptedEvaluator(History game, std::function<int(std::size_t, int)> white_score)
      : game_(std::move(game)), white_score_(std::move(white_score)) {}

  std::vector<analysis::Search> search_all(std::span<const analysis::SearchRequest> requests) override {
    std::vector<analysis::Search> answers;
    for (const analysis::SearchRequest& request : requests) {
      const auto played = request.history.moves();
      const auto left_at = std::mismatch(played.begin(), played.end(), game_.moves().begin(), game_.moves().end());
      const auto ply = static_cast<std::size_t>(left_at.first - played.begin());
      auto moves = request.among.empty() ? legal_moves(request.history.current()) : request.among;
      if (ply < game_.plies() && moves.size() > 2) std::erase(moves, game_.moves()[ply]);
      std::vector<analysis::Iteration> iterations;
      for (int depth = 1; depth <= request.limits.depth; ++depth) {
        const analysis::Score score =
            analysis::WhiteScore(cp(white_score_(ply, depth)), Color::White).seen_by(request.history.current().turn());
        iterations.push_back({depth, std::uint64_t{30} << depth, {{score, {moves.front()}}, {score, {moves.back()}}}});
        iterations.back().lines.resize(request.limits.lines);
      }
      answers.push_back(analysis::answer_from(iterations, request).value());
      ++searches;
      int& deepest = depths[to_uci(played, Variant::Standard)];
      deepest = std::max(deepest, answers.back().deepest().depth);
    }
    return answers;
  }

  int depth_of(const History& history) const { return depths.at(to_uci(history.moves(), Variant::Standard)); }

  int searches = 0;
  std::map<std::string, int> depths;

 private:
  History game_;
  std::function<int(std::size_t, int)> white_score_;
};

}  // namespace

TEST_CASE("scores are ordered, and change sides") {
  const std::vector order{mate(0), mate(-1), mate(-9), cp(-20000), cp(0), cp(20000), mate(9), mate(1)};
  CHECK(std::is_sorted(order.begin(), order.end(), std::less_equal()));
  CHECK(-mate(3) == mate(-3));
  CHECK(mate(-2).one_move_earlier() == mate(3));
  CHECK(mate(2).one_move_earlier() == mate(-2));
  CHECK(analysis::WhiteScore(mate(1), Color::Black).text() == "#-1");
  CHECK(analysis::WhiteScore(cp(266), Color::Black).text() == "-2.66");
  CHECK(cp(100).win_percent() == Approx(59.1).margin(0.01));
}

TEST_CASE("an only move leads by more than 150 after clamping to 500") {
  const analysis::OnlyMoveRule rule;
  CHECK(rule.holds(two_lines(cp(266), cp(73))));
  CHECK(rule.holds(two_lines(cp(151), cp(0))));
  CHECK_FALSE(rule.holds(two_lines(cp(150), cp(0))));
  CHECK(rule.holds(two_lines(mate(2), cp(349))));
  CHECK_FALSE(rule.holds(two_lines(mate(2), cp(350))));
  CHECK(rule.holds(two_lines(cp(-349), mate(-1))));
  CHECK_FALSE(rule.holds(two_lines(cp(-350), mate(-1))));
  CHECK_FALSE(rule.holds({14, 0, {{cp(0), {Move()}}}}));
}

TEST_CASE("judgements follow Lichess's convention") {
  const auto judged = [](analysis::Score before, analysis::Score after) {
    return std::string(analysis::judge(before, after, 14) ? name(*analysis::judge(before, after, 14)) : "none");
  };
  CHECK(judged(cp(0), cp(-54)) == "none");
  CHECK(judged(cp(0), cp(-55)) == "inaccuracy");
  CHECK(judged(cp(0), cp(-111)) == "mistake");
  CHECK(judged(cp(0), cp(-169)) == "blunder");
  CHECK(judged(cp(-700), mate(-3)) == "blunder");
  CHECK(judged(cp(-701), mate(-3)) == "mistake");
  CHECK(judged(cp(-1000), mate(-3)) == "inaccuracy");
  CHECK(judged(mate(2), cp(700)) == "blunder");
  CHECK(judged(mate(2), cp(999)) == "mistake");
  CHECK(judged(mate(2), cp(1000)) == "inaccuracy");
  CHECK(judged(mate(2), mate(-1)) == "blunder");
  CHECK(judged(mate(2), mate(9)) == "none");
  CHECK(judged(mate(-9), mate(-1)) == "none");
  CHECK(judged(mate(12), cp(600)) == "none");  // beyond the horizon
  CHECK(judged(mate(12), cp(0)) == "blunder");

  const auto tablebase = analysis::Score::tablebase;
  CHECK(judged(mate(2), tablebase(500)) == "none");
  CHECK(judged(tablebase(20000), cp(450)) == "none");
  CHECK(judged(cp(-450), tablebase(-20000)) == "none");
  CHECK(judged(tablebase(20000), tablebase(0)) == "blunder");
}

TEST_CASE("a slight inaccuracy is not marked in a game that stays decided, unless the analysis is exact") {
  const History game = game_of("4k3/pp6/8/8/8/8/PP6/R3K3 w - - 0 1");
  const std::vector<Move> moves = legal_moves(game.current());
  const auto judged = [&](int before, int after, bool exact = false) {
    const analysis::Iteration lines{14, 0, {{cp(before), {moves[0]}}, {cp(before), {moves[1]}}}};
    return analysis::label_move(game, moves[2], lines, cp(-after), {.exact = exact}, {}).judgement;
  };
  CHECK_FALSE(judged(575, 443));
  CHECK_FALSE(judged(-443, -575));
  CHECK(judged(575, 443, true) == analysis::Judgement::Inaccuracy);
  CHECK(judged(420, 320) == analysis::Judgement::Inaccuracy);
  CHECK(judged(620, 420) == analysis::Judgement::Inaccuracy);
  CHECK(judged(900, 420) == analysis::Judgement::Mistake);
}

TEST_CASE("accuracy is the mean of a weighted and a harmonic mean") {
  std::vector<analysis::WhiteScore> scores;
  for (const int white : {0, 0, 0, -300}) scores.emplace_back(cp(white), Color::White);
  const History game = game_of("4k3/p7/8/8/8/8/P7/4K3 w - -", "e1e2 e8e7 e2e3");
  // White's moves score 100 and 32.40, with weights 0.5 and 12.
  CHECK(*analysis::accuracy(scores, game, Color::White) == Approx((35.10 + 48.94) / 2).margin(0.02));
  CHECK(*analysis::accuracy(scores, game, Color::Black) == Approx(100).margin(0.01));
  CHECK_FALSE(analysis::accuracy(std::span(scores).first(2), game.first(1), Color::Black));
}

TEST_CASE("as on Lichess, accuracy starts from +15 and leaves out the move that mates") {
  std::vector<analysis::WhiteScore> scores;
  for (const int white : {900, 15, 15, 15}) scores.emplace_back(cp(white), Color::White);
  scores.emplace_back(cp(900), Color::White);  // would ruin Black's accuracy if it counted
  const History game = game_of("", "f2f3 e7e5 g2g4 d8h4");
  CHECK(*analysis::accuracy(scores, game, Color::White) == Approx(100).margin(0.01));
  CHECK(*analysis::accuracy(scores, game, Color::Black) == Approx(100).margin(0.01));
}

TEST_CASE("depth is spent where a label is at stake") {
  const History game = game_of("", kWorkedExample);
  const auto depth = [](const analysis::GameAnalysis& analysis, std::size_t position) {
    return analysis.searches[position].deepest().depth;
  };

  SECTION("a quiet game is searched once, shallowly; and once in full with exact") {
    ScriptedEvaluator engine(game, [](std::size_t, int) { return 20; });
    const analysis::GameAnalysis quick = analysis::analyse_game({game}, {}, engine);
    const analysis::GameAnalysis exact = analysis::analyse_game({game}, {.exact = true}, engine);
    CHECK(engine.searches == 2 * 12);
    for (std::size_t position = 0; position <= game.plies(); ++position) {
      CHECK(depth(quick, position) == analysis::StoppingRule::kLeastDepth);
      CHECK(depth(exact, position) == 14);
    }
  }
  SECTION("a drop that only a shallow search sees is not reported") {
    ScriptedEvaluator engine(game, [](std::size_t ply, int d) { return ply == 5 && d < 10 ? -400 : 0; });
    for (const analysis::MoveLabels& labels : analysis::analyse_game({game}, {}, engine).labels)
      CHECK_FALSE(labels.judgement);
  }
  SECTION("trusted evaluations lead to a mistake that only a deep search sees") {
    ScriptedEvaluator engine(game, [](std::size_t ply, int d) { return ply >= 5 && d >= 10 ? -400 : 0; });
    analysis::AnalysisTask task{game};
    CHECK_FALSE(analysis::analyse_game(task, {}, engine).labels[4].judgement);
    for (std::size_t ply = 0; ply <= game.plies(); ++ply)
      task.hints.emplace_back(analysis::WhiteScore(cp(ply >= 5 ? -400 : 0), Color::White));
    CHECK(analysis::analyse_game(task, {}, engine).labels[4].judgement == analysis::Judgement::Blunder);
  }
  SECTION("whatever the scores, both sides of a marked move are searched alike, and the advice is checked") {
    int mistakes = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
      ScriptedEvaluator engine(game, [&](std::size_t ply, int d) {
        return static_cast<int>(Random(seed * 100 + ply).spread(120) + Random(seed * 9999 + ply * 20 + d).spread(25));
      });
      const analysis::GameAnalysis analysis = analysis::analyse_game({game, {{true, seed % 2 == 0}}}, {}, engine);
      for (std::size_t ply = 0; ply < game.plies(); ++ply) {
        if (!analysis.labels[ply].judgement) continue;
        ++mistakes;
        CHECK((seed % 2 == 0 || analysis.mover(ply) == Color::White));
        const Move advice = analysis.searches[ply].deepest().best().move();
        CHECK(depth(analysis, ply) == 13);
        CHECK(engine.depth_of(game.first(ply)) == 13);
        CHECK(engine.depth_of(game.first(ply + 1)) == 13);
        CHECK(engine.depth_of(game.first(ply).after(advice)) >= 9);
      }
    }
    CHECK(mistakes > 30);
  }
}

}  // namespace blindspot
