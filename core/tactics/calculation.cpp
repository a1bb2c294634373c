#include "core/tactics/calculation.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <span>
#include <utility>

#include "core/chess/attacks.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/tactics/exchange.hpp"
#include "core/tactics/pawn_race.hpp"

namespace blindspot::tactics {
namespace {

constexpr int kBeyondAll = 2 * Calculation::kMate;
constexpr int kWonRace = 6;  // pawns: a queen, less what it may yet cost
/// Beyond these, a position is taken as it stands, so that no position takes long.
constexpr int kMostPlies = 12;
constexpr int kMostNodes = 2000;

inline int prize_of(const Position& position, Move move) {
  const auto victim = position.victim(move);
  return (victim ? value(*victim) : 0) + (move.promotion() ? value(*move.promotion()) - 1 : 0);
}

/// Moves that may yet leave the king in check. Castling, en passant and minor promotions are left out.
class MoveList {
 public:
  MoveList() {}  // NOLINT(modernize-use-equals-default): the union's array is left as it is

  /// `targets` gives the squares wanted of a role on a square.
  template <class Targets>
  void add(const Position& position, Bitboard origins, Targets targets) {
    const Board& board = position.board();
    const Color side = position.turn();
    const Bitboard empty = ~board.occupied();
    for (const Square from : origins& board.pieces(side, Role::Pawn)) {
      const Bitboard step = Bitboard(from).ahead(side) & empty;
      const Bitboard reach = step | (step.ahead(side) & empty & Bitboard(relative(side, Rank::Fourth))) |
                             (pawn_attacks(side, from) & board.pieces(!side));
      for (const Square to : reach& targets(Role::Pawn, from))
        push(to.rank() == relative(side, Rank::Eighth) ? Move(from, to, Role::Queen) : Move(from, to));
    }
    for (const Square from : (origins & board.pieces(side)) - board.pieces(Role::Pawn)) {
      const Role role = board.role_on(from);
      for (const Square to : (attacks({side, role}, from, board.occupied()) - board.pieces(side)) & targets(role, from))
        push(Move(from, to));
    }
  }

  /// And among equal prizes, the cheapest piece. The lists are short, so it sorts by insertion.
  void put_greatest_prize_first(const Position& position) {
    std::array<int, kMostMoves> ranks;
    for (std::size_t next = 0; next < size_; ++next) {
      ranks[next] = 8 * prize_of(position, moves_[next]) - index(position.board().role_on(moves_[next].from()));
      for (std::size_t at = next; at > 0 && ranks[at] > ranks[at - 1]; --at) {
        std::swap(ranks[at], ranks[at - 1]);
        std::swap(moves_[at], moves_[at - 1]);
      }
    }
  }

  std::span<const Move> moves() const { return {moves_.data(), size_}; }

 private:
  static constexpr std::size_t kMostMoves = 128;

  void push(Move move) {
    if (size_ < moves_.size()) moves_[size_++] = move;
  }

  union {
    std::array<Move, kMostMoves> moves_;
  };
  std::size_t size_ = 0;
};

/// Where each role of the side to move would attack something worth its while.
std::array<Bitboard, 6> threatening_squares(const Position& position) {
  const Board& board = position.board();
  const Color them = !position.turn();
  std::array<Bitboard, 6> squares{};
  squares[index(Role::Pawn)] = Bitboard(relative(position.turn(), Rank::Seventh));
  for (const Square target : board.pieces(them) - board.pieces(Role::Pawn) - board.pieces(Role::King)) {
    const bool is_loose = !board.attackers(target, them);
    for (const Role role : std::span(kRoles).first(5)) {
      if (role != board.role_on(target) && (is_loose || value(role) < value(board.role_on(target))))
        squares[index(role)] |= attacks({them, role}, target, board.occupied());
    }
  }
  return squares;
}

/// Alpha-beta over material. Values are for the side to move.
class Calculator {
 public:
  struct Node {
    const Position& position;
    int lead;  ///< in material
    int depth;
    int ply;
    int alpha;
    int beta;
    int best = -kBeyondAll;

    int floor() const { return std::max(alpha, best); }
  };

  int value_of(Node node) {
    if (node.ply < 3) line_[node.ply] = {};
    if (node.ply >= kMostPlies || ++nodes_ > kMostNodes) return node.lead;
    if (node.position.in_check()) return evade(node);
    const int standing = node.lead + kWonRace * pawn_race(node.position);
    node.best = standing;
    Move threat;
    if (node.depth > 0 && standing > node.alpha) threat = pass(node, standing);
    if (node.best < node.beta) try_captures(node, standing);
    if (node.best < node.beta && node.depth > 0) try_checks_and_threats(node);
    if (node.floor() < std::min(standing, node.beta)) parry(node, standing, threat);
    return node.best;
  }

  Move reply() const { return line_[1][0]; }
  Move follow_up() const { return line_[1][1]; }
  /// The value for the opponent of the first move, if they pass.
  std::optional<int> first_pass() const { return first_pass_; }

 private:
  /// True if the node needs no more moves. A quiet move is not worth more than `ceiling`.
  bool try_move(Node& node, Move move, int depth, int ceiling = kBeyondAll) {
    const Position next = node.position.after(move);
    const int beta = std::min(node.beta, ceiling);
    const int value = std::min(ceiling, -value_of({next, -node.lead - prize_of(node.position, move), depth,
                                                   node.ply + 1, -beta, -node.floor()}));
    if (value > node.best) {
      node.best = value;
      if (node.ply < 3) line_[node.ply] = {move, node.ply == 1 ? line_[2][0] : Move()};
    }
    last_tried_ = move;
    return node.best >= beta;
  }

  /// Doing nothing is as good as `standing` only if nothing is threatened. Returns the threat's move.
  Move pass(Node& node, int standing) {
    const Position next = node.position.after(Move());
    last_tried_ = Move();
    node.best = std::min(standing, -value_of({next, -node.lead, node.depth - 1, node.ply + 1,
                                              -std::min(node.beta, standing), -node.alpha}));
    if (node.ply == 1) {
      first_pass_ = node.best;
      line_[1] = {Move(), line_[2][0]};
    }
    return last_tried_;
  }

  int evade(Node& node) {
    const Position& position = node.position;
    const Square king = position.board().king(position.turn());
    const Bitboard checkers = position.checkers();
    MoveList list;
    if (!checkers.several()) list.add(position, ~Bitboard(king), [&](Role, Square) { return checkers; });
    list.add(position, king, [](Role, Square) { return ~Bitboard(); });
    const Bitboard gap = checkers.several() ? Bitboard() : between(king, checkers.first());
    if (gap) list.add(position, ~Bitboard(king), [&](Role, Square) { return gap; });
    for (const Move move : list.moves()) {
      if (position.keeps_king_safe(move) && try_move(node, move, node.depth)) break;
    }
    if (node.best > -kBeyondAll) return node.best;
    return position.en_passant() ? node.lead : node.ply - Calculation::kMate;
  }

  void try_captures(Node& node, int standing) {
    const Position& position = node.position;
    const Board& board = position.board();
    // At the last depth, a capture has to be worth enough by itself.
    const auto is_enough = [&](int prize) { return node.depth > 0 || standing + prize > node.floor(); };
    Bitboard victims;
    for (const Role role : std::span(kRoles).first(5)) {
      if (is_enough(value(role))) victims |= board.pieces(!position.turn(), role);
    }
    const Bitboard last_rank(relative(position.turn(), Rank::Eighth));
    MoveList list;
    list.add(position, victims ? ~Bitboard() : board.pieces(Role::Pawn),
             [&](Role role, Square) { return role == Role::Pawn ? victims | last_rank : victims; });
    list.put_greatest_prize_first(position);
    for (const Move move : list.moves()) {
      const int prize = prize_of(position, move);
      if (!is_enough(prize)) break;
      const bool may_lose = move.promotion() || prize < value(board.role_on(move.from()));
      const bool is_sacrifice = node.depth < 2 && may_lose && exchange_value(position, move) < 0;
      if (is_sacrifice && (node.depth == 0 || !position.after(move).in_check())) continue;
      if (position.keeps_king_safe(move) && try_move(node, move, std::max(node.depth - 1, 0))) return;
    }
  }

  void try_checks_and_threats(Node& node) {
    const Position& position = node.position;
    const Board& board = position.board();
    const Color them = !position.turn();
    const Square king = board.king(them);
    const Bitboard diagonals = bishop_attacks(king, board.occupied());
    const Bitboard straights = rook_attacks(king, board.occupied());
    const std::array checks{
        pawn_attacks(them, king), knight_attacks(king), diagonals, straights, diagonals | straights, Bitboard()};
    const auto threats = node.depth >= 2 ? threatening_squares(position) : std::array<Bitboard, 6>{};
    const Bitboard discoverers = board.shields(king, position.turn());
    MoveList list;
    list.add(position, ~Bitboard(), [&](Role role, Square from) {
      return (discoverers.contains(from) ? ~Bitboard() : checks[index(role)] | threats[index(role)]) - board.occupied();
    });
    for (const Move move : list.moves()) {
      const bool may_check =
          discoverers.contains(move.from()) || checks[index(board.role_on(move.from()))].contains(move.to());
      if (move.promotion() || (!may_check && exchange_value(position, move) < 0)) continue;
      if (position.keeps_king_safe(move) && try_move(node, move, node.depth - 1)) return;
    }
  }

  /// Looks for a quiet move that meets the threat, first among those of the piece that it may be aimed at.
  void parry(Node& node, int standing, Move threat) {
    const Position& position = node.position;
    const Bitboard target = threat.is_null() ? Bitboard() : Bitboard(threat.to());
    for (const Bitboard origins : {target, ~target}) {
      MoveList list;
      list.add(position, origins, [&](Role, Square) { return ~position.board().occupied(); });
      for (const Move move : list.moves()) {
        if (position.keeps_king_safe(move) && try_move(node, move, node.depth - 1, standing)) return;
      }
    }
  }

  int nodes_ = 0;
  std::array<std::array<Move, 2>, 3> line_{};  // by ply: the best move, and for the first ply its answer
  std::optional<int> first_pass_;
  Move last_tried_;  // by the node that ended last
};

int lead_of(const Position& position) {
  return position.board().material(position.turn()) - position.board().material(!position.turn());
}

}  // namespace

Calculation calculate(const Position& position, Move move, int depth) {
  const int lead = lead_of(position);
  const Position next = position.after(move);
  if (next.insufficient_material() || (!next.in_check() && !has_legal_move(next))) return {-lead, -lead};
  Calculator calculator;
  const int value = calculator.value_of({next, lead_of(next), depth, 1, -kBeyondAll, kBeyondAll});
  const auto gain = [&](int theirs) {
    return std::abs(theirs) >= Calculation::kMate - kMostPlies ? -theirs : std::clamp(-theirs - lead, -40, 40);
  };
  return {gain(value), gain(calculator.first_pass().value_or(value)), calculator.reply(), calculator.follow_up()};
}

bool gains_more(const Position& position, Move move, int depth, int gain) {
  const Position next = position.after(move);
  const int bound = std::abs(gain) > Calculation::kMate / 2 ? gain : gain + lead_of(position);
  return -Calculator().value_of({next, lead_of(next), depth, 1, -bound - 1, -bound}) > bound;
}

}  // namespace blindspot::tactics
