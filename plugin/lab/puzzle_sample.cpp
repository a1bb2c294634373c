#include "plugin/lab/puzzle_sample.hpp"

#include "core/base/text.hpp"

namespace blindspot::lab {

cli::Flag PuzzleSample::first_flag() {
  return cli::number_flag("--first", "Only the first N puzzles", 1, 1'000'000'000, first);
}

cli::Flag PuzzleSample::deviation_flag() {
  return cli::number_flag("--max-deviation", "Pass over ratings whose RatingDeviation is greater (100)", 0, 10'000,
                          largest_deviation);
}

std::optional<api::InputPosition> PuzzleSample::next(api::PositionInput& input, std::size_t& taken,
                                                     bool settled) const {
  while (!first || taken < *first) {
    auto puzzle = input.next_puzzle();
    if (!puzzle) break;
    if (settled && parse_number<double>(puzzle->record.cell("RatingDeviation")) > largest_deviation) continue;
    ++taken;
    return puzzle;
  }
  return std::nullopt;
}

}  // namespace blindspot::lab
