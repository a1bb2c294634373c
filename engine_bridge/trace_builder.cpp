#include "engine_bridge/trace_builder.hpp"

#include <utility>

#include "core/chess/legal_moves.hpp"
#include "core/chess/uci_move.hpp"
#include "core/error.hpp"

namespace blindspot {

TraceBuilder::TraceBuilder(const Position& position, int lines, std::span<const Move> among)
    : position_(position),
      batch_size_(std::min<std::size_t>(lines, among.empty() ? legal_moves(position).size() : among.size())) {}

void TraceBuilder::add(const ScoredInfo& info) {
  Line line{info.score, {}};
  Position reached = position_;
  for (const std::string_view word : info.pv) {
    const auto move = parse_uci(reached, word);
    if (!move && line.pv.empty()) throw EngineError("the engine's line makes no sense: " + move.cause());
    if (!move) break;
    line.pv.push_back(*move);
    reached.play(*move);
  }

  if (marked_as_bound_ && info.depth > marked_as_bound_->depth) finish();
  if (info.rank == 1) {
    batch_ = {info.depth, 0, {}};
    batch_has_bound_ = false;
  }
  const bool continues_batch = info.depth == batch_.depth && std::cmp_equal(info.rank, batch_.lines.size() + 1);
  if (!continues_batch || batch_.line_of(line.move()) != nullptr) return;
  batch_.lines.push_back(std::move(line));
  batch_.nodes = info.nodes;
  batch_has_bound_ = batch_has_bound_ || info.is_bound;
  if (batch_.lines.size() < batch_size_) return;
  marked_as_bound_ = std::exchange(batch_, {});
  if (!batch_has_bound_) finish();
}

void TraceBuilder::finish() {
  if (marked_as_bound_) accept(*std::exchange(marked_as_bound_, std::nullopt));
}

void TraceBuilder::accept(Iteration iteration) {
  if (iterations_.empty() || iteration.depth > iterations_.back().depth) iterations_.push_back(std::move(iteration));
}

}  // namespace blindspot
