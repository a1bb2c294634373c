#include "core/features/policy_inputs.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/chess/board.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/square.hpp"
#include "core/features/category.hpp"
#include "core/features/move_description.hpp"
#include "core/tactics/threats.hpp"

namespace blindspot::features {
namespace {

int describe_position(const tactics::PositionContext& context, learn::SparseRows& rows) {
  const Board& board = context.position.board();
  const Color us = context.us;
  const auto piece = [&](Square square) {
    return category(board.pieces(us).contains(square)) * category(board.role_on(square));
  };
  const auto placed = [&](Square square) { return piece(square) * category(square.seen_by(us)); };
  RowWriter out(rows);
  out.add_each(board.occupied(), placed);
  out.add_each(
      (board.pieces(us) & context.tactics.control(!us).all()) | (board.pieces(!us) & context.tactics.control(us).all()),
      placed);
  out.add_each(context.tactics.threats[us].winnable | context.tactics.threats[!us].winnable, piece);
  out.add_each(context.position.castling_rooks(), [&](Square rook) {
    return category(board.pieces(us).contains(rook)) * category(rook.file() > File::D);
  });
  for (const tactics::RecentMove& move : {context.recent[0], context.recent[1]}) {
    out.add_if(move.known, category(move.role) * category(move.to.seen_by(us)));
    out.add_if(move.known, category(move.from.seen_by(us)));
    out.add_if(move.known, category(move.role) * category(move.victim));
  }
  for (const Color side : {us, !us}) {
    const tactics::Threats& threats = context.tactics.threats[side];
    out.add(bucket<1, 2, 4, 6>(threats.best_gain) * category(threats.fork) * category(threats.mate_in_one) *
            within<0, 2>(threats.safe_checks));
    out.add(within<0, 20>(board.material(side) / 2));
  }
  out.add(within<-10, 10>(context.material_lead()));
  out.add(category(context.position.in_check()) * category(us == Color::White));
  out.add(bucket<3, 5, 7, 10, 13, 16, 20, 25, 30, 40, 50>(context.position.move_number()));
  out.add(bucket<1, 3, 6, 12, 30>(context.position.halfmove_clock()));
  return out.finish();
}

/// A number as a blend of its two nearest knots, which lie evenly from `low` to `high`.
struct Knots {
  int first_row;
  int count;
  double low;
  double high;

  constexpr int end() const { return first_row + count; }
  void add(double number, learn::Conditioning& conditioning) const {
    const double at = std::clamp((number - low) / (high - low), 0.0, 1.0) * (count - 1);
    const int below = std::min(static_cast<int>(at), count - 2);
    conditioning.push_back({first_row + below, static_cast<float>(below + 1 - at)});
    conditioning.push_back({first_row + below + 1, static_cast<float>(at - below)});
  }
};

constexpr int kEveryone = 0;
constexpr int kRatingSlope = 1;  // lets the thin ends of the rating scale continue the trend
constexpr Knots kRating{2, 7, 700, 2500};
constexpr Knots kLogDuration{kRating.end(), 5, 4.1, 8.1};    // one minute to about an hour
constexpr Knots kLogClock{kLogDuration.end(), 4, 1.6, 6.1};  // five seconds to eight minutes

}  // namespace

void add_policy_inputs(const tactics::PositionContext& context, std::span<const Move> moves,
                       learn::ChoiceInputs& inputs) {
  describe_position(context, inputs.situations);
  for (const Move move : moves) describe_move(context, move, inputs.options);
  inputs.option_ends.push_back(inputs.options.lists());
}

learn::Conditioning policy_conditioning(const Player& player) {
  learn::Conditioning conditioning{
      {kEveryone}, {kRatingSlope, static_cast<float>(std::clamp(player.rating, 400, 3000) - 1600) / 600}};
  kRating.add(player.rating, conditioning);
  if (player.time_control) kLogDuration.add(std::log1p(player.time_control->expected_duration()), conditioning);
  if (player.clock) {
    const int increment = player.time_control ? player.time_control->increment : 0;
    kLogClock.add(std::log1p(*player.clock + 10 * increment), conditioning);
  }
  return conditioning;
}

learn::ChoiceShape policy_shape() {
  const tactics::PositionContext context{History()};
  learn::SparseRows unused;
  return {static_cast<std::uint32_t>(describe_position(context, unused)),
          static_cast<std::uint32_t>(describe_move(context, legal_moves(context.position).front(), unused)),
          kPieceSquareRows, kLogClock.end()};
}

}  // namespace blindspot::features
