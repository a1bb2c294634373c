#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/base/random.hpp"
#include "core/chess/game.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/uci_move.hpp"
#include "core/features/policy_inputs.hpp"
#include "core/human/forecaster.hpp"
#include "core/human/miss_curve.hpp"
#include "core/human/move_policy.hpp"
#include "core/human/outcome_model.hpp"
#include "core/human/policy.hpp"
#include "core/human/rating_scale.hpp"
#include "core/learn/choice_network.hpp"
#include "core/learn/sparse_rows.hpp"
#include "core/tactics/position_context.hpp"
#include "core/tactics/threats.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/models.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"
#include "tests/support/test_files.hpp"

namespace blindspot {

TEST_CASE("tactics sees what hangs, forks and mates in one") {
  const auto chances = [](std::string_view fen, Color side) {
    return tactics::Tactics(game_of(fen).current()).threats[side];
  };
  CHECK(chances("6k1/5ppp/8/8/8/8/8/R5K1 w", Color::White).mate_in_one);
  CHECK(chances("6k1/5ppp/8/8/8/8/8/R5K1 b", Color::White).mate_in_one);  // as a threat
  CHECK_FALSE(chances("6k1/5pp1/7p/8/8/8/8/R5K1 w", Color::White).mate_in_one);
  CHECK(chances("r3k3/8/8/3N4/8/8/8/4K3 w", Color::White).fork);
  CHECK(chances("4k3/8/2p5/3r4/4P3/8/8/4K3 w", Color::White).best_gain == 4);
  CHECK(tactics::settled_gain(game_of("4k3/8/2p5/3r4/4P3/8/8/4K3 w").current()) == 4);
}

TEST_CASE("the policy's inputs stay inside their tables, and its chances add up") {
  const auto policy = api::ModelSet().policy();
  const learn::ChoiceShape shape = features::policy_shape();
  Random random(9);
  for (int round = 0; round < 300; ++round) {
    const History game = random_game(random, round % 2 == 0 ? Variant::Standard : Variant::Chess960, random.below(200));
    const auto moves = legal_moves(game.current());
    if (moves.empty()) continue;
    learn::ChoiceInputs inputs;
    features::add_policy_inputs(tactics::PositionContext(game), moves, inputs);
    REQUIRE(*std::max_element(inputs.situations[0].begin(), inputs.situations[0].end()) < shape.situation_rows);
    for (std::size_t i = 0; i < moves.size(); ++i) {
      REQUIRE(*std::max_element(inputs.options[i].begin(), inputs.options[i].end()) < shape.option_rows);
      REQUIRE(inputs.options[i][1] < shape.gate_rows);
    }
    const human::MoveOdds odds = policy.view(game).odds({static_cast<int>(100 + random.below(3900))});
    REQUIRE(std::accumulate(odds.played.begin(), odds.played.end(), 0.0) == Approx(1).margin(1e-4));
  }
}

TEST_CASE("the shipped policy plays like a person") {
  const auto policy = api::ModelSet().policy();
  const auto chance = [&](const History& game, const char* move, int rating) {
    const auto view = policy.view(game);
    return view.odds({rating}).played[view.index_of(*parse_uci(game.current(), move))];
  };
  CHECK(chance(History(), "e2e4", 1500) > 0.45);
  CHECK(chance(game_of("", std::string(kWorkedExample) + " f5d3"), "d1d3", 1500) > 0.9);
  const History scholars = game_of("", "e2e4 e7e5 f1c4 b8c6 d1h5");
  CHECK(chance(scholars, "g8f6", 900) > 2 * chance(scholars, "g8f6", 2200));
  // Both colours are seen alike.
  CHECK(chance(game_of("6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 30"), "a1a8", 1200) ==
        Approx(chance(game_of("r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 30"), "a8a1", 1200)).margin(0.05));
}

TEST_CASE("a higher rating never gives a higher miss chance") {
  const auto chosen = GENERATE(std::vector<std::string>{}, std::vector<std::string>{"thesis"});
  const human::HumanModels models = api::ModelSet(chosen).human();
  Random random(4);
  for (int round = 0; round < 40; ++round) {
    const History game = random_game(random, Variant::Standard, 10 + random.below(30));
    const auto moves = legal_moves(game.current());
    if (moves.size() < 2) continue;
    const std::vector<analysis::Iteration> iterations{
        {8,
         9000,
         {{analysis::Score::centipawns(round % 2 == 0 ? 300 : 10), {moves[0]}}, {analysis::Score(), {moves[1]}}}}};
    const human::Forecaster forecaster(models, game, {}, round % 3 == 0 ? analysis::Iterations() : iterations, {});
    const human::MissCurve curve = forecaster.miss_curve(moves[random.below(2)]);
    for (int rating = 100; rating < 3300; rating += 37) REQUIRE(curve.at(rating + 37) <= curve.at(rating));
    const human::PositionForecast forecast = forecaster.forecast({}, true);
    double total = 0;
    for (const human::HumanMove& human : forecast.moves) total += human.chance;
    REQUIRE(total == Approx(1).margin(1e-4));
  }
}

TEST_CASE("a miss curve says from what rating most players find the move") {
  CHECK(human::MissCurve([](int rating) { return rating < 1700 ? 0.8 : 0.2; }).found_by_most_from() == 1710);
  CHECK_FALSE(human::MissCurve([](int) { return 0.8; }).found_by_most_from());
}

TEST_CASE("the outcome follows the ratings, the score and the rules") {
  const auto policy = api::ModelSet().policy();
  const auto model = api::ModelSet().load<human::OutcomeModel>();
  const auto chances = [&](std::string_view moves, int white, std::optional<analysis::Score> score) {
    human::GameSoFar game(policy, History(), {{white, 1500}});
    const History played = game_of("", moves);
    for (const Move move : played.moves()) game.play(move);
    return model.chances(game, score);
  };
  const human::OutcomeChances even = chances("e2e4", 1500, analysis::Score());
  CHECK(even.white + even.draw + even.black == Approx(1));
  CHECK(even.white == Approx(0.49).margin(0.07));
  CHECK(chances("e2e4", 1900, std::nullopt).white > 0.7);
  CHECK(chances(kWorkedExample, 1500, analysis::Score::centipawns(600)).black > 0.7);
  CHECK(chances("f2f3 e7e5 g2g4 d8h4", 2500, std::nullopt).black == 1);
}

TEST_CASE("ratings come from the flag, the tags or the default, on their own scale") {
  human::RatingSettings settings = api::Config().rating;
  const auto white = [&](std::vector<Tag> tags) { return settings.rating_of(Game{std::move(tags)}, Color::White); };
  CHECK(white({{"Site", "Chess.com"}}).assumed);
  CHECK(white({{"Site", "Chess.com"}}).on_lichess() == 1500);
  CHECK(white({{"WhiteElo", "1000"}, {"Site", "https://lichess.org/x"}}).on_lichess() == 1000);
  CHECK(white({{"WhiteElo", "1000"}, {"Site", "Chess.com"}, {"TimeControl", "180"}}).on_lichess() == 1425);
  CHECK(white({{"WhiteElo", "1100"}, {"Site", "Chess.com"}, {"TimeControl", "60"}}).on_lichess() == 1509);
  CHECK(white({{"WhiteElo", "1255"}, {"Site", "Chess.com"}, {"TimeControl", "600"}}).on_lichess() == 1614);
  CHECK(white({{"WhiteElo", "1000"}, {"Site", "playchess.com"}}).on_lichess() == 1000);
  CHECK(white({{"WhiteElo", "1000"}, {"Site", "https://lichess.org/abcdefgh"}, {"BlackFideId", "1"}}).on_lichess() ==
        1000);
  CHECK(white({{"WhiteElo", "1000"}, {"Site", "https://lichess.org/broadcast/a/b/c"}}).on_lichess() == 1150);
  CHECK(white({{"WhiteElo", "1000"}, {"Site", "?"}, {"Event", "Club championship"}}).on_lichess() == 1150);
  CHECK(white({{"WhiteElo", "1000"}, {"Site", "?"}, {"Event", "Rated Blitz game"}}).on_lichess() == 1000);
  CHECK(white({{"WhiteElo", "1850 FIDE / 1790 ECF"}}).on_lichess() == 2000);
  CHECK(white({{"WhiteElo", "1850 / 1790 ECF"}, {"Event", "Online league"}}).on_lichess() == 1850);
  settings.given = 1800;
  settings.scale = human::RatingScale::Fide;
  CHECK(white({{"WhiteElo", "1000"}}).on_lichess() == 1950);
  CHECK(white({}).from_lichess(2150) == 2000);
}

TEST_CASE("the shipped miss model itself tells strong players from weak ones") {
  // MissCurve would make any model's answers fall with the rating, or stay level. These must really fall.
  const human::HumanModels models = api::ModelSet().human();
  for (const auto& [moves, best] : {std::pair{std::string(kWorkedExample), "f6g6"},
                                    {"e2e4 e7e5 g1f3 f7f6", "f3e5"},
                                    {"e2e4 e7e5 f1c4 b8c6 d1h5", "g7g6"}}) {
    const History game = game_of("", moves);
    const human::MissCurve curve =
        human::Forecaster(models, game, {}, {}, {}).miss_curve(*parse_uci(game.current(), best));
    CHECK(curve.at(900) > curve.at(2300) + 0.02);
  }
}

TEST_CASE("the shipped policy keeps its log loss on real games") {
  const auto policy = api::ModelSet().policy();
  double loss = 0;
  double glance_loss = 0;
  double uniform_loss = 0;
  int moves = 0;
  for (api::GameInput games({source_path("tests/support/club_games.pgn").string()});
       const auto record = games.next();) {
    const History game = record->game.history();
    for (std::size_t ply = 0; ply < game.plies(); ++ply, ++moves) {
      const auto view = policy.view(game.first(ply));
      loss -= std::log(view.odds({1500}).played[view.index_of(game.moves()[ply])]);
      glance_loss -=
          std::log(policy.at_a_glance().view(game.first(ply)).odds({1500}).played[view.index_of(game.moves()[ply])]);
      uniform_loss += std::log(view.moves().size());
    }
  }
  REQUIRE(moves > 200);
  CHECK(loss / moves < 1.605);
  CHECK(glance_loss / moves < 1.62);
  CHECK(uniform_loss / moves > 3);
}

}  // namespace blindspot
