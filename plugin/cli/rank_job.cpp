#include "plugin/cli/rank_job.hpp"

#include "core/human/label_row.hpp"
#include "core/learn/random.hpp"
#include "core/parallel.hpp"
#include "core/puzzles/reason.hpp"
#include "core/ranking/arp.hpp"
#include "core/text.hpp"
#include "plugin/models.hpp"

namespace blindspot {

std::vector<Flag> RankJob::flags() {
  Command all;
  all.add(repeated_flag("--liked", "FILE", "Positions or puzzles that you like, oldest first", liked))
      .add(repeated_flag("--disliked", "FILE", "Those that you have rejected", disliked))
      .add(repeated_flag("--labels", "FILE",
                         "In place of both: the output of `label` (missed against found) or of `puzzles rate` "
                         "(difficult against easy)",
                         labels))
      .add(label_by_flag(difficulty_columns))
      .add(Flag{"--sample-sizes", Flag::Takes::One, "N,N,N", "ARP's chunk sizes (drawn from the seed)",
                [this](const std::string& text) {
                  given_sizes.clear();
                  for (const auto part : split(text, ',')) given_sizes.push_back(number_within(trim(part), 2, 100'000));
                }})
      .add(seed_flag(seed))
      .add(output_flag(output))
      .add(model_flag(models))
      .add(setting_flags("engine.jobs", sources));
  return all.flags;
}

std::vector<std::string> RankJob::files() const {
  if (labels.empty() ? liked.empty() || disliked.empty() : !liked.empty() || !disliked.empty())
    throw UsageError("give either --liked and --disliked, or --labels");
  std::vector<std::string> all;
  for (const auto* some : {&liked, &disliked, &labels}) all.insert(all.end(), some->begin(), some->end());
  return all;
}

Collections RankJob::read(Console& console) const {
  Collections collections;
  if (labels.empty()) {
    for (const bool is_liked : {true, false}) {
      PositionInput input(is_liked ? liked : disliked, console);
      while (auto next = input.next())
        (is_liked ? collections.liked : collections.disliked).push_back(std::move(next->record));
    }
    return collections;
  }
  PositionInput input(labels, console);
  std::vector<std::string> columns = difficulty_columns;
  columns.emplace_back("missed");
  input.require_one_of(columns);
  while (auto next = input.next()) {
    const bool is_only_move = !next->record.cell("best").empty();
    const auto is_liked =
        is_only_move ? parse_missed(next->record.cell("missed")) : is_difficult(next->record, difficulty_columns);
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

std::vector<std::size_t> RankJob::sample_sizes() const {
  return given_sizes.empty() ? draw_sample_sizes(seed) : given_sizes;
}

PuzzleModels RankJob::puzzle_models() const {
  const ModelShelf shelf(models);
  shelf.expect_only({RatingModel::kKind, ThemeModel::kKind});
  return shelf.puzzles();
}

std::vector<Board> boards_of(std::span<const PositionRecord> records) {
  std::vector<Board> boards;
  for (const PositionRecord& record : records) boards.push_back(record.board);
  return boards;
}

std::vector<Traits> traits_of(std::span<const PositionRecord> records, const PuzzleModels& models, int threads) {
  std::vector<Traits> traits(records.size());
  in_parallel(records.size(), threads, [&](std::size_t at) {
    const Puzzle& puzzle = records[at].puzzle;
    traits[at] = Traits(models, records[at].solution_is_partial && !puzzle.solution.empty()
                                    ? forcing_part(puzzle.setting, puzzle.solution)
                                    : puzzle);
  });
  return traits;
}

}  // namespace blindspot
