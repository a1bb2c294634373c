#include "core/features/recollection.hpp"

#include <algorithm>

#include "core/features/category.hpp"

namespace blindspot::features {
namespace {

int permille(float chance) { return static_cast<int>(1000 * chance); }

constexpr int kUnknownTurn = -2;
constexpr int kNoSuchMove = -1;

/// The permille that went to the moves that fit.
template <class Fits>
int share_of(const PastTurn* turn, Fits fits) {
  if (turn == nullptr) return kUnknownTurn;
  std::optional<float> sum;
  for (std::size_t at = 0; at < turn->moves.size(); ++at) {
    if (fits(turn->moves[at])) sum = sum.value_or(0) + turn->chances[at];
  }
  return sum ? permille(*sum) : kNoSuchMove;
}

auto fine_share(int share) { return bucket<kNoSuchMove, 0, 3, 10, 25, 60, 120, 250, 500>(share); }
auto rough_share(int share) { return bucket<kNoSuchMove, 0, 20, 80, 250>(share); }

auto surprise_of(const PastTurn* turn) {
  return bucket<0, 10, 40, 150, 500>(turn != nullptr ? permille(turn->chances[turn->played]) : -1);
}
auto risk_of(const PastTurn* turn) { return bucket<30, 120, 400>(turn != nullptr ? permille(turn->risk) : 0); }

}  // namespace

int describe_recollection(const tactics::PositionContext& context, const Recollection& past,
                          std::span<const Move> moves, std::span<const float> chances, learn::SparseRows& rows) {
  const PastTurn* theirs = past.turns[0];
  const PastTurn* last = past.turns[1];
  const PastTurn* older = past.turns[2];
  int size = 0;
  for (std::size_t entry = 0; entry <= moves.size(); ++entry) {
    RowWriter out(rows);
    out.add(within<0, 9>(static_cast<int>(entry)));
    out.add(surprise_of(theirs) * risk_of(theirs));
    out.add(surprise_of(last) * risk_of(last));
    out.add(surprise_of(older) * risk_of(older));
    if (entry == 0) {  // the rows that follow are about one move
      out.finish();
      continue;
    }
    const Move move = moves[entry - 1];
    const auto same = [&](Move other) { return other == move; };
    const int before = share_of(last, same);
    const bool captures = context.position.victim(move).has_value();
    const bool same_piece = context.recent[1].known && move.from() == context.recent[1].to;
    const int favourite = last != nullptr ? permille(*std::max_element(last->chances.begin(), last->chances.end())) : 0;
    out.add(fine_share(before) * bucket<30, 80, 200, 500>(permille(chances[entry - 1])));
    out.add(rough_share(before) * rough_share(share_of(older, same)) * category(captures));
    out.add(rough_share(before) * surprise_of(last));
    out.add(rough_share(before) * category(context.position.board().role_on(move.from())) * category(captures));
    out.add(rough_share(before) * bucket<400, 800>(favourite));
    out.add(rough_share(share_of(last, [&](Move other) { return other.from() == move.from() && other != move; })) *
            category(same_piece));
    out.add(rough_share(share_of(last, [&](Move other) { return other.to() == move.to() && other != move; })) *
            category(captures));
    out.add(surprise_of(last) * category(same_piece) * category(captures));
    out.add(surprise_of(theirs) * risk_of(theirs) *
            category(context.recent[0].known && move.to() == context.recent[0].to));
    size = out.finish();
  }
  return size;
}

}  // namespace blindspot::features
