#include "core/features/habit_keys.hpp"

#include <algorithm>
#include <initializer_list>

#include "core/features/move_description.hpp"
#include "core/learn/sparse_rows.hpp"

namespace blindspot::features {
namespace {

std::uint64_t mixed(std::initializer_list<std::uint64_t> numbers) {
  std::uint64_t hash = 0;
  for (const std::uint64_t number : numbers) {
    hash = (hash ^ number) * 0x9E3779B97F4A7C15ULL + 1;
    hash = (hash ^ (hash >> 31)) * 0xD6E8FEB86659FD93ULL;
    hash ^= hash >> 29;
  }
  return hash;
}

std::uint64_t placement(const Board& board, Color side) {
  std::uint64_t hash = 0;
  for (const Role role : kRoles) hash = mixed({hash, board.pieces(side, role).bits()});
  return hash;
}

std::uint64_t code_of(Role role, Square from, Square to) {
  return (index(role) * 64 + from.number()) * 64 + to.number();
}

}  // namespace

std::vector<HabitKey> habit_keys(const tactics::PositionContext& context, Move move) {
  std::vector<HabitKey> keys;
  const auto add = [&](HabitKind kind, std::initializer_list<std::uint64_t> facts) {
    keys.push_back(mixed(facts) << 3 | static_cast<HabitKey>(kind));
  };
  learn::SparseRows rows;
  describe_move(context, move, rows);
  for (const std::uint16_t row : rows[0]) add(HabitKind::Trait, {row});

  const Board& board = context.position.board();
  const std::uint64_t self = mixed({code_of(board.role_on(move.from()), move.from(), move.to()),
                                    context.us == Color::White ? 0U : 1U, context.position.victim(move) ? 1U : 0U,
                                    static_cast<std::uint64_t>(move.promotion().value_or(Role::Pawn))});
  add(HabitKind::Move, {self});
  add(HabitKind::Move, {self, static_cast<std::uint64_t>(std::min(context.position.move_number() / 5, 5))});
  for (std::uint64_t ago = 0; ago < 2; ++ago) {
    const tactics::RecentMove& recent = context.recent[ago];
    if (recent.known) add(HabitKind::Sequence, {self, ago, code_of(recent.role, recent.from, recent.to)});
  }
  add(HabitKind::SetUp, {self, board.pieces(context.us, Role::Pawn).bits()});
  add(HabitKind::SetUp, {self, placement(board, context.us)});
  add(HabitKind::Repertoire, {self, placement(board, context.us), placement(board, !context.us)});
  return keys;
}

}  // namespace blindspot::features
