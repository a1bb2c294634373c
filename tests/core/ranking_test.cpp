#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/board.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/san.hpp"
#include "core/chess/square.hpp"
#include "core/learn/welch_test.hpp"
#include "core/study/clustering/game_space.hpp"
#include "core/study/clustering/linkage.hpp"
#include "core/study/clustering/opening_clusters.hpp"
#include "core/study/clustering/opening_tree.hpp"
#include "core/study/clustering/points.hpp"
#include "core/study/ranking/arp.hpp"
#include "core/study/ranking/top_half.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"
#include "tests/support/plain_arp.hpp"

namespace blindspot {
namespace {

/// From the paper's notation: a character for each square, and 1 for an empty one.
Board expanded_board(std::string_view squares) {
  Board board;
  for (std::size_t at = 0; at < squares.size(); ++at) {
    if (const auto role = role_from_letter(squares[at]))
      board.put(Square(static_cast<int>(at) ^ 56), {squares[at] < 'a' ? Color::White : Color::Black, *role});
  }
  return board;
}

std::vector<Board> random_boards(Random& random, std::size_t count, std::size_t plies) {
  std::vector<Board> boards;
  while (boards.size() < count)
    boards.push_back(random_game(random, Variant::Standard, 1 + random.below(plies)).current().board());
  return boards;
}

/// The moves, and then random ones.
History opening(std::string_view moves, Random& random, std::size_t plies) {
  History game;
  for (const auto word : words(moves)) game.play(*parse_san(game.current(), word));
  for (auto choices = legal_moves(game.current()); game.plies() < plies && !choices.empty();
       choices = legal_moves(game.current()))
    game.play(choices[random.below(choices.size())]);
  return game;
}

}  // namespace

TEST_CASE("the change value of Iqbal's pair of boards") {
  const Board first = expanded_board("B1111111111111111111111111111111111N111K11N111111111pp1111111k11");
  const Board second = expanded_board("1111K111111111p11Q11b1rk111111NB1111R1111111B1111111111111111111");
  CHECK(study::change_value(first, second) == 26.5625);
  CHECK(study::change_value(expanded_board("1K1Q1"), expanded_board("1K1q1")) == 50.0 / 64);
}

TEST_CASE("the t values and top-half counts of Iqbal's Tables 4 and 5") {
  const std::vector liked{86.60, 61.77, 75.09, 82.68, 15.77, 96.56, 66.43, 54.20, 4.48,  72.22,
                          39.47, 70.61, 56.71, 50.49, 34.93, 95.69, 95.41, 10.29, 76.72, 55.09};
  const auto [rejected, t, p, count] = GENERATE(table<std::vector<double>, double, double, int>({
      {{73.49, 73.86, 26.22, 6.33,  30.37, 67.27, 7.73,  28.65, 7.98,  77.62,
        6.35,  55.01, 14.51, 13.02, 89.76, 52.69, 49.77, 18.53, 28.50, 67.15},
       2.308,
       0.027,
       13},
      {{34.99, 17.82, 20.15, 24.57, 4.36,  15.14, 5.46,  34.03, 8.68,  98.43,
        39.93, 5.13,  46.62, 19.85, 35.88, 60.62, 56.87, 82.48, 29.24, 34.09},
       3.134,
       0.003,
       15},
      {{1.65, 34.69, 38.14, 93.01, 0.71, 25.33, 21.16, 36.63, 6.17,  38.65,
        2.91, 62.66, 4.18,  6.14,  3.36, 70.48, 29.75, 8.60,  85.58, 2.69},
       3.494,
       0.001,
       16},
  }));
  const learn::WelchResult result =
      learn::welch_test(learn::SampleMoments::of(liked), learn::SampleMoments::of(rejected));
  CHECK(result.t == Approx(t).margin(0.001));
  CHECK(result.p == Approx(p).margin(0.0006));
  CHECK(20 * study::top_half_share(liked, rejected) == Approx(count));
}

TEST_CASE("ties and unequal numbers do not flatter the top-half share") {
  CHECK(study::top_half_share(std::vector{5.0, 5.0}, std::vector{5.0, 5.0, 5.0}) == Approx(0.5));
  CHECK(study::top_half_share(std::vector{2.5, 6.5}, std::vector{1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0}) ==
        Approx(0.5));
}

TEST_CASE("ARP equals a plain loop over the paper's steps") {
  Random random(GENERATE(1, 2, 3));
  const auto liked = random_boards(random, 240, 16);
  const auto disliked = random_boards(random, 400, 18);
  const auto sizes = study::draw_sample_sizes(random.below(1000));
  CHECK((sizes[0] >= 30 && sizes[0] <= 40 && sizes[1] > sizes[0] && sizes[2] > sizes[1] && sizes[2] <= sizes[1] + 10));
  const study::Arp arp(liked, disliked, sizes);
  std::set<double> scores;
  for (const Board& board : random_boards(random, 12, 60)) {
    CHECK(arp.score(board) == Approx(plain_arp(liked, disliked, sizes, board)).margin(1e-9));
    scores.insert(arp.score(board));
  }
  CHECK(scores.size() > 2);
}

TEST_CASE("ARP survives chunks without variance, and says how many boards it needs") {
  const std::vector<Board> same(70, Position().board());
  const Board other = game_of("", "e2e4").current().board();
  CHECK(study::Arp(same, same, std::vector<std::size_t>{32}).score(other) == 50);
  CHECK_THROWS_WITH(study::Arp(same, same, std::vector<std::size_t>{32, 71}),
                    Catch::Matchers::StartsWith("ARP needs at least 71 liked and 71 disliked"));
}

TEST_CASE("clusters join transpositions, part lines that differ late, and place short games") {
  const std::string spanish = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Na5 Bc2 c5 d4 ";
  const std::vector<std::pair<std::string, std::string>> lines{{"Nf3 d5 d4", "queen"},
                                                               {"d4 d5 Nf3", "queen"},
                                                               {spanish + "Qc7 Nbd2 cxd4", "Chigorin"},
                                                               {spanish + "Nd7 Nbd2 exd4", "Keres"},
                                                               {"c4 c5 g3", "English"}};
  Random random(5);
  std::vector<History> games;
  std::vector<std::string> truths;
  for (std::size_t round = 0; round < 12; ++round) {
    for (const auto& [moves, truth] : lines) {
      games.push_back(opening(moves, random, round == 0 ? 0 : 40));
      truths.push_back(truth);
    }
  }
  const bool linkage = GENERATE(false, true);
  const auto count = GENERATE(std::optional<std::size_t>(4), std::optional<std::size_t>());
  const study::OpeningClusters clusters(games, {.complete_linkage = linkage, .count = count});
  REQUIRE(clusters.list.size() == 4);
  CHECK(study::purity(clusters.of_game, truths) == 1);
  CHECK(clusters.list[0].games.size() == 24);
  CHECK(clusters.list[clusters.of_game[4]].name == "English Opening: Symmetrical Variation (1. c4 c5 2. g3)");
  CHECK(clusters.list[clusters.of_game[3]].name.ends_with("11. d4 Nd7 12. Nbd2 exd4)"));
}

TEST_CASE("the Hamming distance of two games is the mean over all pairs of their boards") {
  Random random(2);
  const std::vector games{random_game(random, Variant::Standard, 20), random_game(random, Variant::Standard, 9)};
  double sum = 0;
  for (std::size_t a = 1; a <= games[0].plies(); ++a) {
    for (std::size_t b = 1; b <= games[1].plies(); ++b) {
      const std::array boards{games[0].first(a).current().board(), games[1].first(b).current().board()};
      for (const Square square : ~Bitboard()) sum += boards[0].at(square) == boards[1].at(square) ? 0 : 1;
    }
  }
  const study::GameSpace space(games, study::OpeningTree(games), study::GameDistance::Hamming, 1);
  CHECK(space.distance(0, 1) == Approx(sum / static_cast<double>(games[0].plies() * games[1].plies())).margin(1e-4));
  CHECK(space.distance(0, 0) > 0);
}

TEST_CASE("complete linkage joins by the furthest members, and has a limit") {
  const std::vector<double> indices{0, 10, 21, 33, 46};
  const auto gap = [&](std::size_t a, std::size_t b) { return std::abs(indices[a] - indices[b]); };
  const study::Dendrogram tree = study::complete_linkage(indices.size(), gap, 2);
  std::vector<double> heights;
  for (const auto& merge : tree.merges) heights.push_back(merge.height);
  CHECK(heights == std::vector<double>{10, 12, 25, 46});
  CHECK(tree.cut(2) == study::Clustering{0, 0, 1, 1, 1});
  CHECK_THROWS_WITH(study::complete_linkage(10'001, gap, 1),
                    Catch::Matchers::StartsWith("complete linkage takes at most 10000 games"));
}

}  // namespace blindspot
