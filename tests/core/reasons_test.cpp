#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/score.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/history.hpp"
#include "core/explain/catalogue.hpp"
#include "core/explain/explained_line.hpp"
#include "core/explain/explanation.hpp"
#include "core/explain/idea.hpp"
#include "core/explain/trial.hpp"
#include "core/explain/wording.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"
#include "tests/support/scripted_engine.hpp"

namespace blindspot {
namespace {

/// A move, the better line and the refutation, with an engine that knows only what the test tells it.
struct Trials {
  Trials(std::string_view fen, std::string_view move)
      : game(game_of(fen)), played(line_of(game.current(), "0", move).move()) {}

  Position after(std::string_view moves) const {
    Position position = game.current();
    for (const Move move : line_of(position, "0", moves).pv) position.play(move);
    return position;
  }

  explain::Explanation explain(std::string_view best_score, std::string_view best, std::string_view reply_score,
                               std::string_view reply, std::string_view expected = "") {
    const Position next = game.current().after(played);
    const std::vector replies{line_of(next, reply_score, reply)};
    return explain::explain_move(game, played, line_of(game.current(), best_score, best), replies, {engine, {}},
                                 expected.empty() ? std::nullopt : std::optional(line_of(next, "0", expected).move()));
  }

  History game;
  Move played;
  ScriptedEngine engine;
};

std::string_view idea_in(const explain::Explanation& why) {
  return why.reason() != nullptr ? name(why.reason()->id) : "none";
}

}  // namespace

TEST_CASE("reasons: an idea is the reason only if the score comes back without it") {
  Trials trials("1q4k1/5pp1/p6p/4Q3/8/1P1PR2b/P5pK/8 b - - 3 37", "Qc8");
  // Other moves than Qb6 would have held too, and a pass is no better than the move.
  trials.engine.add(trials.game.current(), "0", "Qd8");
  trials.engine.add(trials.after("--"), "400", "Qxb8+");
  const auto why = [&] { return trials.explain("0", "Qb6 Qe8+ Kh7 Qe4+", "250", "Qe8+ Qxe8 Rxe8+ Kh7 Re1 Bd7"); };

  SECTION("with the check forbidden, White has nothing") {
    trials.engine.add(trials.after("Qc8"), "10", "Kg1");
    CHECK(idea_in(why()) == "forced-trade");
    CHECK_HAS(explain::in_words(why()), "Qc8 allows Qe8+, which forces the queens off. Best was Qb6");
  }
  SECTION("another move does as well") {
    trials.engine.add(trials.after("Qc8"), "240", "Kg1");
    CHECK(idea_in(why()) == "none");
    CHECK_HAS(explain::in_words(why()), "Qc8 does less than Qb6, which ");
  }
}

TEST_CASE("reasons: a concession is tried by putting the pawn back") {
  Trials trials("r1bq1rk1/7p/p3ppp1/3p4/3P2Q1/6P1/PP1N2PP/R4RK1 b - - 0 19", "f5");
  trials.engine.add(trials.game.current(), "0", "Rb8");
  trials.engine.add(trials.after("f5"), "170", "Qf4");
  trials.engine.add(trials.after("f5"), "165", "Qe2");
  const int after_a_pass = GENERATE(20, 170);
  trials.engine.add(trials.after("--"), std::to_string(after_a_pass), "Qf4");
  const auto why = trials.explain("0", "Qb6 Nb3 a5 Qf4", "170", "Qf4 Bd7 Nf3 Rc8");
  CHECK(idea_in(why) == (after_a_pass == 20 ? "weak-square" : "none"));
  CHECK(has(explain::in_words(why), "f5 gives up e5 for good") == (after_a_pass == 20));
}

TEST_CASE("reasons: a threat of mate comes before the material that it costs") {
  Trials trials("r2q1rk1/1b2bp2/p1n1pnP1/1p1p2p1/2pP4/P1P1PN2/1PQN1PP1/1BR1K2R b K - 0 17", "Kg7");
  const auto why = trials.explain("-200", "Ne4 Nxe4 dxe4 Qxe4", "500", "gxf7 Ne4 Nxe4 Rxf7 Ng3 Qg8");
  CHECK(idea_in(why) == "mate-threat");
  CHECK_HAS(explain::in_words(why), "gxf7, which threatens mate on g6");
}

TEST_CASE("reasons: the reply that people expect is named if the move holds against it") {
  Trials trials("2k2b1r/ppp3pp/5p2/2q1p3/2Qn4/4pP1N/PPP1B1PP/1K1RB3 b - - 0 20", "Nxe2");
  const bool holds = GENERATE(true, false);
  trials.engine.add(trials.after("Nxe2"), holds ? "0" : "500", "Qxe2");
  const auto why = trials.explain("0", "Qb6 Ng1 Ba3 Bc3", "#2", "Qe6+ Kb8 Qe8#", "Qxe2");
  CHECK(why.expected.has_value() == holds);
  CHECK(has(explain::in_words(why), "Nxe2 is fine after the natural Qxe2, but Qe6+ comes first and leads to ") ==
        holds);
}

TEST_CASE("reasons: a sacrifice has an idea if it can be taken, and no other move does as well") {
  const History game = game_of("r6k/6pp/7N/8/2Q5/8/8/6K1 w - - 0 1");
  ScriptedEngine engine;
  engine.add(game.current(), "#2", "Qg8+ Rxg8 Nf7#");
  const auto found = explain::explain_sacrifice(game, line_of(game.current(), "#2", "Qg8+"), {engine, {}});
  REQUIRE(found);
  CHECK(explain::advice_in_words(explain::Advice::GoodSacrifice, *found) ==
        "A good sacrifice: Qg8+, which leads to a smothered mate in 2.");

  // The bishop gives discovered check, and so cannot be taken.
  const History safe = game_of("rn2k2r/ppp1qppp/4bn2/3P4/1bP5/2N5/PP3PPP/R1BQKBNR b KQkq - 0 8");
  engine.add(safe.current(), "300", "Bxd5+ Be3 Bc6");
  CHECK_FALSE(explain::explain_sacrifice(safe, line_of(safe.current(), "300", "Bxd5+"), {engine, {}}));
}

TEST_CASE("trials: no engine is given a position that cannot arise") {
  const History game = game_of("4k3/4r3/8/8/8/8/4R3/R3K3 w Q - 0 1");
  const auto square = [](std::string_view name) { return *Square::parse(name); };
  CHECK_FALSE(explain::lifting(game, square("e7")).history);  // Black would stand in check
  CHECK_FALSE(explain::lifting(game, square("e2")).history);  // and White, with no move that gave it
  CHECK_FALSE(explain::shifting(game, square("a1"), square("e1")).history);
  CHECK(to_fen(explain::shifting(game, square("e1"), square("d1")).history->current()) ==
        "4k3/4r3/8/8/8/8/4R3/R2K4 w - - 0 1");
  CHECK_FALSE(explain::passing(game_of("4k3/4r3/8/8/8/8/8/R3K3 w - - 0 1")).history);
}

TEST_CASE("trials: a short search that does not see an idea cannot show that it is gone") {
  const History game = game_of("8/8/5k2/5P1p/5K1P/8/8/8 b - - 2 53");
  const explain::Stake stake{Color::White, analysis::Score::centipawns(500), 30};
  ScriptedEngine engine;
  CHECK(explain::share_of_loss(explain::passing(game), stake, {engine, {}}) == 0);
  engine.add(game.current(), "-500", "Kf7");
  CHECK(explain::share_of_loss(explain::passing(game), stake, {engine, {}}) == 1);
}

TEST_CASE("the catalogue: the first entry whose slots are filled is used, and none is out of reach") {
  CHECK(explain::say("move.which", {{"move", "Kd8"}, {"does", "guards c7"}}) == "Kd8, which guards c7");
  CHECK(explain::say("move.which", {{"move", "Kd8"}, {"does", ""}}) == "Kd8");
  CHECK(explain::say("move.which", {{"move", "{does}"}}) == "{does}");
  CHECK_THROWS(explain::say("move.which"));

  std::set<std::string_view> closed;  // keys with an entry that needs no slot
  for (const auto& [key, text] : explain::catalogue()) {
    INFO(key);
    CHECK_FALSE(closed.contains(key));
    if (text.find('{') == std::string_view::npos) closed.insert(key);
  }
}

}  // namespace blindspot
