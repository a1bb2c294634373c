#include "core/explain/concession.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>

#include "core/chess/attacks.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/board.hpp"

namespace blindspot::explain {
namespace {

Bitboard files_around(Square square) { return Bitboard(square.file()) | Bitboard(square.file()).beside(); }

Bitboard ranks_ahead(Square square, Color side, int count) {
  Bitboard ranks;
  Bitboard rank(square.rank());
  for (int step = 0; step < count; ++step) {
    rank = rank.ahead(side);
    ranks |= rank;
  }
  return ranks;
}

template <class Test>
Bitboard those(Bitboard squares, Test test) {
  Bitboard found;
  for (const Square square : squares) {
    if (test(square)) found |= square;
  }
  return found;
}

// Each gives the squares on which `side` has a weakness of one kind. More squares are worse.

Bitboard pawn_ending(const Position& position, Color side) {
  const Board& board = position.board();
  return board.occupied() - board.pieces(Role::Pawn) - board.pieces(Role::King) ? Bitboard() : board.king(side);
}

/// Those that are on their way.
Bitboard passed_pawns_against(const Position& position, Color side) {
  const Board& board = position.board();
  return those(board.pieces(!side, Role::Pawn), [&](Square pawn) {
    return pawn.seen_by(!side).rank() >= Rank::Fourth &&
           !(board.pieces(side, Role::Pawn) & files_around(pawn) & ranks_ahead(pawn, !side, 7));
  });
}

Bitboard stuck_in_centre(const Position& position, Color side) {
  const Board& board = position.board();
  const Square king = board.king(side);
  const bool is_central = king.file() >= File::D && king.file() <= File::F;
  const bool may_castle = static_cast<bool>(position.castling_rooks() & board.pieces(side));
  return is_central && !may_castle && board.pieces(!side, Role::Queen) ? king : Bitboard();
}

/// Before a king on the wing, the files that have no pawn within two steps.
Bitboard gaps_in_cover(const Position& position, Color side) {
  const Board& board = position.board();
  const Square king = board.king(side);
  const bool is_on_wing = king.file() <= File::C || king.file() >= File::G;
  if (!is_on_wing || king.seen_by(side).rank() > Rank::Second || !board.pieces(!side, Role::Queen)) return {};
  const Bitboard near =
      board.pieces(side, Role::Pawn) & ranks_ahead({king.file(), relative(side, Rank::First)}, side, 2);
  return those(files_around(king) & Bitboard(king.rank()),
               [&](Square square) { return !(near & Bitboard(square.file())); });
}

Bitboard doubled_pawns(const Position& position, Color side) {
  const Bitboard pawns = position.board().pieces(side, Role::Pawn);
  return those(pawns, [&](Square pawn) { return (pawns & Bitboard(pawn.file())).several(); });
}

Bitboard isolated_pawns(const Position& position, Color side) {
  const Bitboard pawns = position.board().pieces(side, Role::Pawn);
  const Bitboard edges = Bitboard(File::A) | Bitboard(File::H);
  return those(pawns - edges - passed_pawns_against(position, !side),
               [&](Square pawn) { return !(pawns & Bitboard(pawn.file()).beside()); });
}

/// Bishops and knights with no square to go to that a pawn does not attack.
Bitboard shut_in(const Position& position, Color side) {
  const Board& board = position.board();
  const Bitboard closed = board.pieces(side) | pawn_attacks(!side, board.pieces(!side, Role::Pawn));
  return those(board.pieces(side, Role::Bishop) | board.pieces(side, Role::Knight),
               [&](Square piece) { return !(attacks(*board.at(piece), piece, board.occupied()) - closed); });
}

Bitboard lone_bishop(const Position& position, Color side) {
  const Board& board = position.board();
  const int pairs =
      (board.pieces(side, Role::Bishop).several() ? 1 : 0) - (board.pieces(!side, Role::Bishop).several() ? 1 : 0);
  return pairs < 0 ? board.king(side) : Bitboard();
}

Bitboard rooks_on_seventh(const Position& position, Color side) {
  return position.board().pieces(!side, Role::Rook) & Bitboard(relative(side, Rank::Second));
}

Bitboard rooks_on_open_files(const Position& position, Color side) {
  const Board& board = position.board();
  constexpr int kFewestPawns = 9;  // with fewer, open files are plenty
  if (board.pieces(Role::Pawn).count() < kFewestPawns) return {};
  const Bitboard in_the_way = board.pieces(Role::Pawn) | board.pieces(side, Role::Rook);
  return those(board.pieces(!side, Role::Rook), [&](Square rook) { return !(in_the_way & Bitboard(rook.file())); });
}

/// Bishops and knights on the first rank, and a king that has yet to castle.
Bitboard undeveloped(const Position& position, Color side) {
  constexpr int kOpeningMoves = 14;
  const Board& board = position.board();
  const Bitboard minors = board.pieces(side, Role::Bishop) | board.pieces(side, Role::Knight);
  const Bitboard king = position.castling_rooks() & board.pieces(side) ? board.king(side) : Bitboard();
  return position.move_number() > kOpeningMoves ? Bitboard() : (minors & Bitboard(relative(side, Rank::First))) | king;
}

struct Rule {
  Concession::Kind kind;
  Bitboard (*weak_squares)(const Position&, Color);
  std::size_t within;  ///< plies; what comes later is not the move's doing
};

constexpr auto kRules = std::to_array<Rule>({
    {Concession::Kind::PawnEnding, pawn_ending, 5},
    {Concession::Kind::PassedPawn, passed_pawns_against, 4},
    {Concession::Kind::Castling, stuck_in_centre, 3},
    {Concession::Kind::KingCover, gaps_in_cover, 3},
    {Concession::Kind::DoubledPawns, doubled_pawns, 3},
    {Concession::Kind::IsolatedPawn, isolated_pawns, 3},
    {Concession::Kind::ShutIn, shut_in, 1},
    {Concession::Kind::BishopPair, lone_bishop, 3},
    {Concession::Kind::SeventhRank, rooks_on_seventh, 2},
    {Concession::Kind::OpenFile, rooks_on_open_files, 2},
});

std::optional<Concession> by_rule(const Rule& rule, Color side, const PlayedLine& line, const PlayedLine& other) {
  const Bitboard at_first = rule.weak_squares(line.start, side);
  const int bearable = std::max(at_first.count(), rule.weak_squares(other.end(), side).count());
  const auto is_worse_after = [&](std::size_t plies) {
    return rule.weak_squares(line.after(plies), side).count() > bearable;
  };
  // It counts from when it is there for good, and not in the midst of a trade.
  std::size_t plies = line.moves.size() + 1;
  while (plies > 1 && is_worse_after(plies - 1)) --plies;
  if (plies > std::min(rule.within, line.moves.size())) return std::nullopt;
  const Position position = line.after(plies);
  const Square square = (rule.weak_squares(position, side) - at_first).first();
  const bool was_passed =
      rule.kind == Concession::Kind::PassedPawn &&
      !(line.start.board().pieces(side, Role::Pawn) & files_around(square) & ranks_ahead(square, !side, 7));
  if (was_passed) return std::nullopt;
  if (rule.kind == Concession::Kind::Castling && !(line.start.castling_rooks() & line.start.board().pieces(side)))
    return std::nullopt;
  // To castle is not to lose cover.
  if (rule.kind == Concession::Kind::KingCover && position.board().king(side) != line.start.board().king(side))
    return std::nullopt;
  // A file that opens in front of a rook is not given to it.
  if (rule.kind == Concession::Kind::OpenFile && line.moves[plies - 1].to() != square) return std::nullopt;
  return Concession{rule.kind, {position.board().role_on(square), square}, plies};
}

/// The side's own first move brings nothing out, where the other line's does.
bool falls_behind(Color side, const PlayedLine& line, const PlayedLine& other) {
  if (line.start.turn() != side || line.start.victim(line.moves[0]) || line.start.in_check()) return false;
  const auto waiting = [&](const Position& position) { return undeveloped(position, side).count(); };
  const bool frees_a_bishop = line.start.board().role_on(line.moves[0].from()) == Role::Pawn &&
                              (line.moves[0].from().file() == File::D || line.moves[0].from().file() == File::E);
  return !frees_a_bishop && waiting(line.after(1)) >= std::max(waiting(line.start), 2) &&
         waiting(other.after(1)) < waiting(line.start);
}

}  // namespace

std::optional<Concession> concession_of(Color side, const PlayedLine& line, const PlayedLine& other) {
  if (line.moves.empty() || other.moves.empty()) return std::nullopt;
  for (const Rule& rule : kRules) {
    if (const auto concession = by_rule(rule, side, line, other)) return concession;
  }
  if (!falls_behind(side, line, other)) return std::nullopt;
  return Concession{Concession::Kind::Development, {Role::King, line.start.board().king(side)}, 1};
}

}  // namespace blindspot::explain
