// Files, ranks, diagonals and squares for the pieces.

#include <cstddef>
#include <optional>

#include "core/chess/attacks.hpp"
#include "core/explain/idea_id.hpp"
#include "core/explain/ideas/detectors.hpp"
#include "core/explain/ideas/piece_play.hpp"
#include "core/explain/ideas/structure.hpp"

namespace blindspot::explain::detect {
namespace {

bool is_quiet_move_of(const Continuation& line, Role role) {
  return line.first().role == role && !line.first().victim && !line.first().checks && !line.is_taken_at_once(0);
}

bool gets_in(const PlayedMove& move, Color side) {
  const int rank = rank_for(side, move.to());
  return rank_for(side, move.from()) < 7 && (rank == 7 || (move.role == Role::Queen && rank >= 6));
}

}  // namespace

Offer open_file(const Continuation& line) {
  constexpr int kFewestPawns = 7;  // with fewer, open files are plenty
  const PlayedMove& first = line.first();
  const Board& board = first.after.board();
  const File file = first.to().file();
  if (!is_quiet_move_of(line, Role::Rook) || first.from().file() == file || !is_open(board, file) ||
      board.pieces(Role::Pawn).count() < kFewestPawns)
    return std::nullopt;
  Proposal proposal = by_first_move({IdeaId::OpenFile, {{Role::Rook, first.to()}}}, line);
  const PlayedMove* next = line.at(2);
  if (next != nullptr && next->from() == first.to() && next->to().file() == file && gets_in(*next, line.us()))
    proposal.idea.squares = {next->to()};
  return proposal;
}

Offer opened_file(const Continuation& line) {
  const PlayedMove& first = line.first();
  const Bitboard file(first.from().file());
  if (first.role != Role::Pawn || !first.victim || (first.after.board().pieces(line.us(), Role::Pawn) & file) ||
      !(line.after(5).board().pieces(line.us(), Role::Rook) & file))
    return std::nullopt;
  return Proposal{{.id = IdeaId::OpenedFile, .squares = {first.from()}},
                  forbidding(line.history, [&](Move move) { return move == first.move; })};
}

Offer invasion(const Continuation& line) {
  for (const std::size_t ply : line.shown_plies(3)) {
    const PlayedMove& move = line.moves[ply];
    const bool is_heavy = move.role == Role::Rook || move.role == Role::Queen;
    const bool has_targets = move.after.board().pieces(!line.us(), Role::Pawn).several();
    if (!is_heavy || move.victim || !gets_in(move, line.us()) || line.is_taken_at_once(ply) || !has_targets ||
        (ply > 0 && move.from() != line.first().to()))
      continue;
    const IdeaId id = move.role == Role::Rook ? IdeaId::SeventhRank : IdeaId::Invasion;
    return by_first_move({.id = id, .men = {{move.role, move.to()}}, .ply = ply}, line);
  }
  return std::nullopt;
}

Offer outpost(const Continuation& line) {
  if (line.first().role != Role::Knight || line.first().victim || line.first().checks) return std::nullopt;
  for (const std::size_t ply : line.our_plies(3)) {
    const PlayedMove& move = line.moves[ply];
    if ((ply > 0 && move.from() != line.first().to()) || move.victim || line.is_taken_at_once(ply)) break;
    const int rank = rank_for(line.us(), move.to());
    const bool is_inland = move.to().file() >= File::C && move.to().file() <= File::F;
    const bool stays = line.follow(move.to(), ply + 1, ply + 3) == move.to();
    if (is_inland && rank >= 5 && rank <= 6 && (stays || is_hole(move.after.board(), move.to(), !line.us())))
      return by_first_move(ply == 0 ? Idea{IdeaId::Outpost, {{Role::Knight, move.to()}}}
                                    : Idea{IdeaId::Outpost, {{Role::Knight, line.first().to()}}, {move.to()}},
                           line);
  }
  return std::nullopt;
}

Offer diagonal(const Continuation& line) {
  constexpr int kMoreSquares = 3;
  const PlayedMove& first = line.first();
  const Board& before = first.before.board();
  const Board& after = first.after.board();
  if (first.role == Role::Pawn && !first.victim) {
    for (const Square bishop : after.pieces(line.us(), Role::Bishop)) {
      if (mobility(before, bishop) <= 2 && mobility(after, bishop) >= mobility(before, bishop) + kMoreSquares)
        return by_first_move({IdeaId::FreedBishop, {{Role::Bishop, bishop}}}, line);
    }
  }
  if (!is_quiet_move_of(line, Role::Bishop)) return std::nullopt;
  // The longest new diagonal that leads into the other camp.
  std::optional<Square> end;
  for (const Square square : first.reach() - reach_of(before, first.from()) - after.pieces(line.us())) {
    const bool leads_in = rank_for(line.us(), square) >= 6 && distance(first.to(), square) >= 3;
    if (leads_in && square != first.from() && (!end || distance(first.to(), square) > distance(first.to(), *end)))
      end = square;
  }
  if (!end) return std::nullopt;
  return by_first_move({IdeaId::Diagonal, {{Role::Bishop, first.to()}}, {*end}}, line);
}

Offer shut_out(const Continuation& line) {
  const PlayedMove& first = line.first();
  if (first.role != Role::Pawn || first.victim || line.is_taken_at_once(0)) return std::nullopt;
  for (const Square bishop : first.after.board().pieces(!line.us(), Role::Bishop)) {
    const Bitboard was = reach_of(first.before.board(), bishop);
    const int lost = (was - reach_of(first.after.board(), bishop)).count();
    const bool aimed_at_king = static_cast<bool>((was - reach_of(first.after.board(), bishop)) &
                                                 king_attacks(first.after.board().king(line.us())));
    if (lost >= 2 && (aimed_at_king || mobility(first.after.board(), bishop) <= 2))
      return by_first_move({IdeaId::ShutOut, {{Role::Bishop, bishop}}}, line);
  }
  return std::nullopt;
}

Offer development(const Continuation& line) {
  const auto develops = [&](Move move) {
    return move.is_castling() || (is_minor(line.start().board().role_on(move.from())) &&
                                  rank_for(line.us(), move.from()) == 1 && !line.start().victim(move));
  };
  const PlayedMove& first = line.first();
  constexpr int kLastMove = 20;
  if (!develops(first.move) || first.checks || (line.start().move_number() > kLastMove && !first.move.is_castling()))
    return std::nullopt;
  return Proposal{{first.move.is_castling() ? IdeaId::Castling : IdeaId::Development, {{first.role, first.to()}}},
                  forbidding(line.history, develops)};
}

Offer activity(const Continuation& line) {
  const PlayedMove& first = line.first();
  if (first.role == Role::Pawn || first.role == Role::King || !is_quiet_move_of(line, first.role)) return std::nullopt;
  const int gained = mobility(first.after.board(), first.to()) - mobility(first.before.board(), first.from());
  if (gained < (first.role == Role::Queen ? 4 : 2) || first.checks) return std::nullopt;
  return by_first_move({IdeaId::Activity, {{first.role, first.to()}}}, line);
}

}  // namespace blindspot::explain::detect
