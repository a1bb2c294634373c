#include "plugin/api/sources/collections.hpp"

#include <cstddef>
#include <utility>

#include "core/base/parallel.hpp"
#include "core/base/random.hpp"
#include "core/chess/puzzle.hpp"
#include "core/explain/forcing_part.hpp"
#include "core/formats/label_row.hpp"
#include "plugin/api/sources/position_input.hpp"

namespace blindspot::api {

Collections read_collections(const std::vector<std::string>& liked, const std::vector<std::string>& disliked,
                             const Job& job) {
  const auto all_of = [&](const std::vector<std::string>& files) {
    std::vector<formats::PositionRecord> records;
    for (PositionInput input(files, job); auto next = input.next();) records.push_back(std::move(next->record));
    return records;
  };
  return {all_of(liked), all_of(disliked)};
}

Collections read_labelled_collections(const std::vector<std::string>& files,
                                      std::span<const std::string> difficulty_columns, std::uint64_t seed,
                                      const Job& job) {
  Collections collections;
  PositionInput input(files, job);
  std::vector<std::string> columns(difficulty_columns.begin(), difficulty_columns.end());
  columns.emplace_back("missed");
  input.require_one_of(columns);
  while (auto next = input.next()) {
    const bool is_only_move = !next->record.cell("best").empty();
    const auto is_liked = is_only_move ? formats::parse_missed(next->record.cell("missed"))
                                       : is_difficult(next->record, difficulty_columns);
    if (is_liked) {
      (*is_liked ? collections.liked : collections.disliked).push_back(std::move(next->record));
    } else {
      input.refuse(next->origin, is_liked.cause());
    }
  }
  Random random(seed);
  random.shuffle(collections.liked);
  random.shuffle(collections.disliked);
  return collections;
}

std::vector<Board> boards_of(std::span<const formats::PositionRecord> records) {
  std::vector<Board> boards;
  for (const formats::PositionRecord& record : records) boards.push_back(record.board);
  return boards;
}

std::vector<study::Traits> traits_of(std::span<const formats::PositionRecord> records,
                                     const puzzles::PuzzleModels& models, int threads) {
  std::vector<study::Traits> traits(records.size());
  in_parallel(records.size(), threads, [&](std::size_t at) {
    const Puzzle& puzzle = records[at].puzzle;
    traits[at] = study::Traits(models, records[at].solution_is_partial && !puzzle.solution.empty()
                                           ? explain::forcing_part(puzzle.history, puzzle.solution)
                                           : puzzle);
  });
  return traits;
}

}  // namespace blindspot::api
