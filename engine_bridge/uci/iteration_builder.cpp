#include "engine_bridge/uci/iteration_builder.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "core/analysis/dead_position.hpp"
#include "core/analysis/score.hpp"
#include "core/base/error.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/uci_move.hpp"

namespace blindspot::engine {

IterationBuilder::IterationBuilder(const Position& position, int lines, std::span<const Move> among, ScoreScale scale)
    : position_(position),
      root_moves_(among.empty() ? legal_moves(position).size() : among.size()),
      batch_size_(std::min<std::size_t>(lines, root_moves_)),
      scale_(scale) {}

analysis::Score IterationBuilder::score_of(const ScoredInfo& info) {
  if (info.is_tablebase && !info.score.mate()) return analysis::Score::tablebase(info.score.clamped());
  // In a position that the tablebases hold, Stockfish has looked up every move before it begins to search.
  if (!is_in_tablebase_) is_in_tablebase_ = info.depth == 1 && info.tablebase_hits >= root_moves_;
  if (info.score.mate() || info.tablebase_hits == 0) return scale_(info.score);
  // A win is printed as about 8,800 centipawns by 15.1, and 20,000 since. No evaluation comes near either.
  constexpr int kLeastWin = 8'000;
  constexpr analysis::Score kWin = analysis::Score::tablebase(20'000);
  if (std::abs(info.score.clamped()) >= kLeastWin) return info.score > analysis::Score() ? kWin : -kWin;
  // A win that the fifty-move rule spoils gets a few centipawns.
  constexpr int kMostForADraw = 50;
  const bool is_drawn = *is_in_tablebase_ && std::abs(info.score.clamped()) <= kMostForADraw;
  return is_drawn ? analysis::Score::tablebase(0) : scale_(info.score);
}

void IterationBuilder::add(const ScoredInfo& info) {
  analysis::Line line{score_of(info), {}};
  Position reached = position_;
  for (const std::string_view word : info.pv) {
    const auto move = parse_uci(reached, word);
    if (!move && line.pv.empty()) throw EngineError("the engine's line makes no sense: " + move.cause());
    if (!move) break;
    line.pv.push_back(*move);
    reached.play(*move);
  }

  if (analysis::is_dead(reached) && !line.score.is_tablebase()) line.score = analysis::Score();
  reach(info.depth);
  if (info.rank == 1) {
    batch_ = {info.depth, 0, {}};
    batch_is_final_ = true;
  }
  const bool continues_batch = info.depth == batch_.depth && std::cmp_equal(info.rank, batch_.lines.size() + 1);
  if (!continues_batch || batch_.line_of(line.move()) != nullptr) return;
  batch_.lines.push_back(std::move(line));
  batch_.nodes = info.nodes;
  if (info.is_bound || info.milliseconds >= kInterimMilliseconds || info.nodes >= kInterimNodes)
    batch_is_final_ = false;
  if (batch_.lines.size() < batch_size_) return;
  analysis::Iteration whole = std::exchange(batch_, {});
  // An engine that is stopped repeats its last depth, with whatever it has learnt since mixed in.
  const int newest = provisional_ ? provisional_->depth : iterations_.empty() ? 0 : iterations_.back().depth + 1;
  if (whole.depth < newest) return;
  // A line that ends dead may have lost its place.
  const auto is_better = [](const analysis::Line& a, const analysis::Line& b) { return a.score > b.score; };
  if (std::any_of(whole.lines.begin(), whole.lines.end(),
                  [](const analysis::Line& one) { return one.score == analysis::Score(); }))
    std::stable_sort(whole.lines.begin(), whole.lines.end(), is_better);
  provisional_ = std::move(whole);
  if (batch_is_final_) finish();
}

void IterationBuilder::reach(int depth) {
  if (provisional_ && depth > provisional_->depth) finish();
}

void IterationBuilder::finish() {
  if (provisional_) iterations_.push_back(*std::exchange(provisional_, std::nullopt));
}

}  // namespace blindspot::engine
