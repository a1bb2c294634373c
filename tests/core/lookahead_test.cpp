#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/random.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/uci_move.hpp"
#include "core/features/shortlist_inputs.hpp"
#include "core/human/network_policy.hpp"
#include "core/tactics/calculation.hpp"
#include "core/tactics/pawn_race.hpp"
#include "core/training/lookahead_examples.hpp"
#include "core/training/shortlist_gradient.hpp"
#include "plugin/api/models.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/api/sources/position_input.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"
#include "tests/support/test_files.hpp"

namespace blindspot {
namespace {

constexpr std::string_view kBeforeQb8 = "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16";
constexpr std::string_view kTradeLoses = "2Q5/5p2/6k1/N7/3K3p/5P2/8/q7 w - - 1 56";

tactics::Calculation calculated(std::string_view fen, std::string_view move, int depth) {
  const Position position = game_of(fen).current();
  return tactics::calculate(position, *parse_uci(position, move), depth);
}

double chance_of_move(const human::Policy& policy, const History& game, std::string_view move, const Player& player) {
  const auto view = policy.view(game);
  return view.odds(player).played[view.index_of(*parse_uci(game.current(), move))];
}

human::NetworkPolicy built_in_glance() {
  return human::NetworkPolicy::load(api::ModelSet().file_of(human::Policy::kKind));
}

}  // namespace

TEST_CASE("calculation sees more with each depth") {
  CHECK(calculated(kBeforeQb8, "b3b8", 0).gain == -9);
  const tactics::Calculation mate = calculated(kBeforeQb8, "b3b8", 1);
  CHECK(mate.gain == tactics::Calculation::kMate - 3);
  CHECK(to_uci(std::vector{mate.reply, mate.follow_up}, Variant::Standard) == "d7b8 d1d8");

  constexpr std::string_view kPawnFork = "6k1/pp3ppp/2n1b3/8/3PP3/8/PP3PPP/6K1 w - - 0 20";
  CHECK(calculated(kPawnFork, "d4d5", 0).gain == 0);
  CHECK(calculated(kPawnFork, "d4d5", 1).gain >= 1);

  constexpr std::string_view kBackRank = "3r2k1/5ppp/8/8/p7/8/5PPP/R5K1 w - - 0 30";
  CHECK(calculated(kBackRank, "a1a4", 0).gain == 1);
  CHECK(calculated(kBackRank, "a1a4", 1).is_mated());
  CHECK(calculated("7k/5K2/8/6Q1/8/8/8/8 w", "g5g6", 2).gain == -9);  // stalemate
}

TEST_CASE("a pawn race is won by a pawn that king and knight cannot catch") {
  const auto race = [](std::string_view fen) { return tactics::pawn_race(game_of(fen).current()); };
  CHECK(race("8/8/5k2/P7/8/8/8/4K3 w") == 1);
  CHECK(race("8/8/8/P2k4/8/8/8/4K3 b") == 0);  // the king steps into the square
  CHECK(race("8/8/1n3k2/8/P7/8/8/4K3 w") == 0);
  CHECK(race("7r/8/5k2/P7/8/8/8/4K3 w") == 0);
  CHECK(race("8/8/7k/P7/7p/8/8/K7 w") == 0);  // both queen
  CHECK(calculated(kTradeLoses, "c8c3", 2).gain < calculated(kTradeLoses, "d4d5", 2).gain);
}

TEST_CASE("the look-ahead's inputs stay inside their tables, and its lines are legal") {
  const human::NetworkPolicy first = built_in_glance();
  const learn::ShortlistShape shape = features::shortlist_shape();
  Random random(3);
  for (int round = 0; round < 300; ++round) {
    const History game = random_game(random, round % 2 == 0 ? Variant::Standard : Variant::Chess960, random.below(250));
    const auto moves = legal_moves(game.current());
    if (moves.empty()) continue;
    const tactics::PositionContext context(game);
    const features::MoveShortlist shortlist({first.network(), context, moves}, context, moves, {});
    REQUIRE(shortlist.list.size() <= learn::Shortlist::kMostEntries);
    for (std::size_t entry = 0; entry < shortlist.list.size(); ++entry) {
      for (const auto row : shortlist.list.insights[entry]) REQUIRE(row < shape.insight_rows);
      for (const auto row : shortlist.list.contexts[entry]) REQUIRE(row < shape.context_rows);
    }
    const Move move = moves[random.below(moves.size())];
    const tactics::Calculation line = tactics::calculate(game.current(), move, round % 3);
    const Position next = game.current().after(move);
    if (!line.reply.is_null()) REQUIRE(is_legal(next, line.reply));
    if (!line.follow_up.is_null()) REQUIRE(is_legal(next.after(line.reply), line.follow_up));
  }
}

TEST_CASE("the look-ahead's gradient is the slope of its loss") {
  auto games = api::GameInput::from_text(
      "game",
      "[WhiteElo \"1400\"][BlackElo \"2300\"]\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 5. Nxf7 Qxg2 {[%eval -6]} 6. "
      "Rf1 {[%eval -7]} Qxe4+ {[%eval -7]} 7. Be2 {[%eval #-1]} Nf3# 0-1");
  auto examples =
      training::validation_examples(built_in_glance().network(), *training::PlayedGame::from(games.next()->game));
  REQUIRE(examples.size() == 4);
  Random random(5);
  // Puzzles' keys, which only a share of solvers find: one on the shortlist and one off it.
  const History opera = game_of(kBeforeQb8);
  for (const char* key : {"b3b8", "h2h3"}) {
    examples.push_back(
        training::solver_example(built_in_glance().network(), {opera, *parse_uci(opera.current(), key), 1900}, random));
    REQUIRE((examples.back().share > 0.01 && examples.back().share < 0.99));
  }
  REQUIRE((examples[4].chosen > 0 && examples[5].chosen == 0));
  learn::ShortlistNetwork network(features::shortlist_shape(), random);
  for (float& weight : network.layers()[learn::ShortlistNetwork::kPlayerTable].values()) weight += random.spread(0.05);
  training::ShortlistGradient gradient(features::shortlist_shape());
  gradient.add(network, training::ShortlistGradient::transposes_of(network), examples);

  for (std::size_t layer = 0; layer < network.layers().size(); ++layer) {
    const auto slopes = gradient.sums()[layer].values();
    double squares = 0;
    for (const float slope : slopes) squares += slope * slope;
    const auto loss_after = [&](double step) {
      learn::ShortlistNetwork moved = network;
      for (std::size_t i = 0; i < slopes.size(); ++i)
        moved.layers()[layer].values()[i] += static_cast<float>(step * slopes[i] / std::sqrt(squares));
      const training::ChoiceFit fit = gradient.measure(moved, examples);
      return fit.choice_loss + fit.mistake_loss;
    };
    INFO(layer);
    CHECK((loss_after(0.002) - loss_after(-0.002)) / 0.004 == Approx(std::sqrt(squares)).epsilon(0.03));
  }
}

TEST_CASE("the policy gives a game's moves the chances that its training saw") {
  const api::ModelSet models;
  const human::Policy policy = models.policy();
  learn::ModelReader reader(models.file_of("lookahead"));
  const learn::ShortlistNetwork network(features::shortlist_shape(), reader);
  api::GameInput games({source_path("tests/support/club_games.pgn").string()});
  const auto game = *training::PlayedGame::from(games.next()->game, {.given = 1850});
  double loss = 0;
  for (std::size_t ply = 10; ply < game.plies(); ++ply) {
    const auto view = policy.view(game.history().first(ply));
    loss -= std::log(view.odds(game.player(ply)).played[view.index_of(game.history().moves()[ply])]);
  }
  const auto examples = training::validation_examples(built_in_glance().network(), game);
  REQUIRE(examples.size() > 10);
  CHECK(training::ShortlistGradient(features::shortlist_shape()).measure(network, examples).choice_loss ==
        Approx(loss).epsilon(1e-3));
}

TEST_CASE("the stronger the player, the more of a calculation they see") {
  const human::Policy policy = api::ModelSet().policy();
  api::PositionInput puzzles({source_path("configs/puzzles/practice.csv").string()});
  double by_beginners = 0;
  double by_experts = 0;
  double at_a_glance = 0;
  for (int count = 0; count < 200; ++count) {
    const Puzzle puzzle = puzzles.next()->record.puzzle;
    const std::string key = to_uci(puzzle.solution[0], Variant::Standard);
    by_beginners += chance_of_move(policy, puzzle.history, key, {1000});
    by_experts += chance_of_move(policy, puzzle.history, key, {2200});
    at_a_glance += chance_of_move(policy.at_a_glance(), puzzle.history, key, {2200});
  }
  CHECK(by_experts > 1.2 * by_beginners);
  CHECK(by_experts > 1.05 * at_a_glance);
}

TEST_CASE("the look-ahead sees a sacrificial mate and a lost trade, and knows the era") {
  const human::Policy policy = api::ModelSet().policy();
  const History opera = game_of(kBeforeQb8);
  CHECK(chance_of_move(policy, opera, "b3b8", {2400}) > 0.2);
  CHECK(chance_of_move(policy.at_a_glance(), opera, "b3b8", {2400}) < 0.05);
  CHECK(chance_of_move(policy, game_of(kTradeLoses), "c8c3", {2700}) < 0.5);
  CHECK(chance_of_move(policy, opera, "b3b8", {.rating = 1900, .early_pool = true}) !=
        chance_of_move(policy, opera, "b3b8", {1900}));
}

TEST_CASE("only Lichess's games before 2015 are from its early pool") {
  CHECK(is_from_early_pool("https://lichess.org/abcd1234", "2013.05.18"));
  CHECK_FALSE(is_from_early_pool("https://lichess.org/abcd1234", "2015.01.01"));
  CHECK_FALSE(is_from_early_pool("https://lichess.org/abcd1234", "????.??.??"));
  CHECK_FALSE(is_from_early_pool("Paris", "1858.??.??"));
}

TEST_CASE("training takes ratings on Lichess's scale") {
  auto games = api::GameInput::from_text(
      "game", "[Site \"Chess.com\"][TimeControl \"180\"][WhiteElo \"1000\"][BlackElo \"1800 (FIDE)\"]\n1. e4 e5 *");
  const auto game = *training::PlayedGame::from(games.next()->game);
  CHECK(game.player(0).rating == 1425);
  CHECK(game.player(1).rating == 1950);
}

}  // namespace blindspot
