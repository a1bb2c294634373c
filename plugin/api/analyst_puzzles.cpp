#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/expected.hpp"
#include "core/base/text.hpp"
#include "core/chess/puzzle.hpp"
#include "core/formats/position_record.hpp"
#include "core/puzzles/rated_puzzle.hpp"
#include "core/puzzles/tag_audit.hpp"
#include "core/tactics/theme_rules.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/results.hpp"
#include "plugin/api/sources/position_input.hpp"

namespace blindspot::api {

Expected<puzzles::RatedPuzzle> Analyst::rate(const puzzles::PuzzleQuery& query, std::optional<int> verify_depth,
                                             const Job& job) {
  return rater(verify_depth).rate(query, batch(job).evaluator());
}

void Analyst::rate_all(PositionInput& input, std::optional<int> verify_depth,
                       const Sink<const InputPosition&, const puzzles::RatedPuzzle&>& sink, const Job& job) {
  const puzzles::PuzzleRater judge = rater(verify_depth);
  Batch work = batch(job);
  job.tell(WorkBegun{"puzzles", input.count()});
  work.run([&] { return input.next_puzzle(config().use_engine); },
           [&](const InputPosition& next) {
             return judge.rate(
                 {next.record.puzzle, next.record.solution_is_partial, next.record.stated_mate, next.record.best_moves},
                 work.evaluator());
           },
           [&](const InputPosition& next, const Expected<puzzles::RatedPuzzle>& rated) {
             if (rated) sink(next, *rated);
             if (!rated) job.tell(next.origin.refused(rated.cause()));
             job.tell(WorkDone{1});
           });
}

AuditSummary Analyst::audit(PositionInput& input, const AuditOptions& options, const Sink<const DoubtedTag&>& sink,
                            const Job& job) {
  struct Tagged {
    std::size_t index;
    std::string id;
    std::uint64_t game;
    Puzzle puzzle;
    tactics::Themes tags;
  };
  // A long file is judged in blocks, for memory. A short last block is filled up from the one before.
  constexpr std::size_t kBlock = 50'000;
  input.require_one_of(std::vector<std::string>{"Themes"});
  const tactics::Themes themes = options.themes.empty()
                                     ? tactics::Themes(tactics::kTacticalThemes.begin(), tactics::kTacticalThemes.end())
                                     : options.themes;
  job.tell(WorkBegun{"puzzles", input.count()});
  std::deque<Tagged> block;
  AuditSummary summary;
  for (std::size_t fresh = kBlock; fresh == kBlock;) {
    for (fresh = 0; fresh < kBlock; ++fresh) {
      job.throw_if_stopped();
      auto next = input.next_puzzle();
      if (!next) break;
      if (block.size() == kBlock) block.pop_front();
      const formats::PositionRecord& record = next->record;
      block.push_back({next->origin.index, std::string(record.cell("PuzzleId")), next->origin.game, record.puzzle,
                       tactics::parse_themes(record.cell("Themes"))});
    }
    if (block.size() < puzzles::TagAudit::kFewest)
      throw Error(fmt::format("an audit needs at least {} puzzles to learn from, and has {}",
                              puzzles::TagAudit::kFewest, block.size()));
    if (fresh == 0) break;
    puzzles::TagAudit judge;
    for (const Tagged& one : block) judge.add(one.puzzle, one.tags, one.game);
    for (const auto& doubt : judge.doubts(themes, options.seed, config().pool.jobs, summary.too_rare)) {
      if (doubt.puzzle < block.size() - fresh) continue;
      ++summary.doubts;
      sink({block[doubt.puzzle].index, block[doubt.puzzle].id, doubt});
    }
    job.tell(WorkDone{static_cast<double>(fresh)});
  }
  job.tell(WorkEnded{});
  if (summary.too_rare.size() == themes.size() && summary.doubts == 0)
    throw Error("too few puzzles have these themes to audit them: " + join(themes, ", "));
  return summary;
}

}  // namespace blindspot::api
