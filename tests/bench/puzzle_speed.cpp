// Two ratios, each on one core: puzzles rated without an engine in the time of one depth-8 search, and ARP at the
// paper's size against a plain loop over the paper's steps.
//
//     blindspot-bench-puzzles PUZZLES.csv      (at least 22,352 of them)

#include <fmt/core.h>

#include <chrono>
#include <cmath>
#include <cstddef>
#include <exception>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/chess/board.hpp"
#include "core/formats/position_record.hpp"
#include "core/puzzles/puzzle_inputs.hpp"
#include "core/puzzles/puzzle_models.hpp"
#include "core/study/ranking/arp.hpp"
#include "engine_bridge/os/line_channel.hpp"
#include "engine_bridge/uci/engine.hpp"
#include "plugin/api/models.hpp"
#include "plugin/api/sources/position_input.hpp"
#include "tests/support/plain_arp.hpp"

namespace blindspot {
namespace {

template <class Work>
double seconds_of(const Work& work) {
  const auto start = os::Clock::now();
  work();
  return std::chrono::duration<double>(os::Clock::now() - start).count();
}

void measure_rating(std::span<const formats::PositionRecord> records) {
  const puzzles::PuzzleModels models = api::ModelSet().puzzles();
  engine::Engine engine({});
  std::size_t themes = 0;
  double ratings = 0;
  const double ours = seconds_of([&] {
    for (const formats::PositionRecord& record : records) {
      const puzzles::PuzzleInputs inputs(models.policy, record.puzzle);
      ratings += models.rating.rate(inputs, {}).rounded();
      themes += models.themes.themes(inputs).size();
    }
  });
  const double searching = seconds_of([&] {
    for (const formats::PositionRecord& record : records) engine.search({record.puzzle.history, {8}});
  });
  const auto count = static_cast<double>(records.size());
  fmt::print("{} puzzles, mean rating {:.0f}, {} themes: {:.2f} ms each; a depth-8 search: {:.1f} ms; ratio {:.1f}\n",
             count, ratings / count, themes, 1e3 * ours / count, 1e3 * searching / count, searching / ours);
}

void measure_arp(std::span<const Board> liked, std::span<const Board> disliked, std::span<const Board> candidates) {
  const std::vector<std::size_t> sizes{32, 37, 45};
  std::vector<double> scores;
  const double ours = seconds_of([&] {
    const study::Arp arp(liked, disliked, sizes);
    for (const Board& board : candidates) scores.push_back(arp.score(board));
  });
  const double plain = seconds_of([&] {
    for (std::size_t at = 0; at < 10; ++at) {
      if (std::abs(plain_arp(liked, disliked, sizes, candidates[at]) - scores[at]) > 1e-9)
        throw Error("the scores differ");
    }
  });
  fmt::print("ARP: {} candidates in {:.3f} s; the plain loop, 10 in {:.3f} s\n", candidates.size(), ours, plain);
}

void measure(const std::string& file) {
  constexpr std::size_t kLiked = 3021;
  constexpr std::size_t kDisliked = 9331;
  api::PositionInput input({file});
  std::vector<formats::PositionRecord> records;
  std::vector<Board> boards;
  while (boards.size() < kLiked + kDisliked + 10'000) {
    auto next = input.next_puzzle();
    if (!next) throw Error("there are too few puzzles");
    boards.push_back(next->record.board);
    if (records.size() < 500) records.push_back(std::move(next->record));
  }
  measure_rating(records);
  const std::span<const Board> all(boards);
  measure_arp(all.first(kLiked), all.subspan(kLiked, kDisliked), all.subspan(kLiked + kDisliked));
}

}  // namespace
}  // namespace blindspot

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw blindspot::UsageError("usage: blindspot-bench-puzzles PUZZLES.csv");
    blindspot::measure(argv[1]);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
