#include "core/tactics/motifs.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "core/chess/attacks.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/board.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/square.hpp"
#include "core/tactics/pins.hpp"

namespace blindspot::tactics {
namespace {

int rank_of(Square square, Color side) { return index(square.seen_by(side).rank()); }

/// An idea in three plies: the solver's move, the reply, and the move that collects.
struct Combination {
  const PlayedMove& first;
  const PlayedMove& reply;
  const PlayedMove& next;

  Square target() const { return next.to(); }
  /// The capture that collects is not of the piece that just moved.
  bool takes_a_bystander() const { return next.victim && reply.to() != target(); }
};

template <bool (*Rule)(const Combination&)>
bool in_three_plies(const Playout& play, std::size_t step) {
  return !play.is_last(step) && Rule({play.ours[step], play.theirs[step], play.ours[step + 1]});
}

/// The first move takes a piece for nothing, and the line keeps it.
bool hanging_piece(const Playout& play, std::size_t step) {
  const PlayedMove& first = play.ours[0];
  if (step > 0 || !first.victim || first.victim == Role::Pawn || !is_loose(first.before.board(), first.to()))
    return false;
  const PlayedMove* last = play.prelude(0);
  const bool evens_a_trade =
      last != nullptr && last->to() == first.to() && last->victim && value(*last->victim) >= value(*first.victim);
  return !evens_a_trade && (play.is_last(0) || play.lead(play.ours[1].after) >= play.lead(first.after));
}

/// One piece, from a safe square, attacks two that are worth more or are loose.
bool fork(const Playout& play, std::size_t step) {
  const PlayedMove& ply = play.ours[step];
  const Board& board = ply.after.board();
  if (play.is_last(step) || ply.role == Role::King || is_en_prise(board, ply.to())) return false;
  const Bitboard can_take_it = board.attackers(ply.to(), !play.us);
  int prongs = 0;
  for (const Square target : ply.reach() & (board.pieces(!play.us) - board.pieces(Role::Pawn))) {
    const bool is_greater = value(board.role_on(target)) > value(board.role_on(ply.to()));
    prongs += is_greater || (is_loose(board, target) && !can_take_it.contains(target)) ? 1 : 0;
  }
  return prongs >= 2;
}

/// The greater piece steps aside, and the lesser one behind it falls.
bool skewer(const Combination& c) {
  return c.takes_a_bystander() && c.next.slides() && c.next.path().contains(c.reply.from()) &&
         value(c.reply.role) > value(*c.next.victim) &&
         is_en_prise(c.next.before.board(), c.next.move.victim_square()) && !is_checkmate(c.next.after);
}

bool discovered_check(const Playout& play, std::size_t step) {
  const PlayedMove& ply = play.ours[step];
  return !ply.move.is_castling() && ply.after.checkers() - ply.to();
}

bool double_check(const Playout& play, std::size_t step) { return play.ours[step].after.checkers().several(); }

bool unmasks_capture(const Combination& c) {
  return c.takes_a_bystander() && c.next.path().contains(c.first.from()) && c.first.to() != c.next.from() &&
         c.first.to() != c.target() && !c.first.move.is_castling();
}

bool discovered_attack(const Playout& play, std::size_t step) {
  return discovered_check(play, step) || in_three_plies<unmasks_capture>(play, step);
}

/// A check or an offer draws a guard away from the square where the solver then captures or promotes.
bool deflection(const Combination& c) {
  const bool promotes = c.next.move.promotion().has_value();
  if ((!c.next.victim && !promotes) || c.target() == c.reply.to() || c.target() == c.first.to()) return false;
  if (c.next.victim && value(*c.next.victim) > value(c.next.move.promotion().value_or(c.next.role))) return false;
  const bool was_forced = c.first.checks || c.reply.to() == c.first.to();
  const bool cost_something = !c.first.victim || value(*c.first.victim) < index(c.first.role) + 1;
  const Board& board = c.reply.before.board();
  const Bitboard guarded = attacks(*board.at(c.reply.from()), c.reply.from(), board.occupied());
  const bool held_it = guarded.contains(c.target()) || (promotes && !c.next.victim && guarded.contains(c.next.from()));
  return was_forced && cost_something && held_it && !c.reply.reach().contains(c.target());
}

/// The king, queen or a rook is made to capture on a square where it is then attacked.
bool attraction(const Playout& play, std::size_t step) {
  if (play.is_last(step)) return false;
  const PlayedMove& lured = play.theirs[step];
  if (lured.to() != play.ours[step].to() || lured.role < Role::Rook ||
      !play.ours[step + 1].reach().contains(lured.to()))
    return false;
  return lured.role == Role::King || (!play.is_last(step + 1) && play.ours[step + 2].to() == lured.to());
}

bool captures_defender(const Combination& c) {
  if (!c.first.victim || c.first.checks || c.first.to() == c.next.from() || c.first.to() == c.target()) return false;
  const bool collects = c.takes_a_bystander() && c.next.role != Role::King &&
                        value(*c.next.victim) <= value(c.next.role) &&
                        is_loose(c.next.before.board(), c.next.move.victim_square());
  return c.first.before.board().attackers(c.target(), !c.first.before.turn()).contains(c.first.to()) &&
         (collects || is_checkmate(c.next.after));
}

/// A piece that is attacked and has nowhere safe to go is then won.
bool traps_piece(const Combination& c) {
  if (!c.next.victim || c.next.victim == Role::Pawn || c.first.checks) return false;
  const Square home = c.reply.to() == c.target() ? c.reply.from() : c.target();
  const Position& position = c.first.after;
  const Board& board = position.board();
  if (!board.pieces(position.turn()).contains(home) || board.role_on(home) == Role::Pawn || !is_en_prise(board, home))
    return false;
  if (board.shields(board.king(position.turn()), !position.turn()).contains(home)) return false;
  const auto escapes = legal_moves(position, home, ~Bitboard());
  return std::none_of(escapes.begin(), escapes.end(), [&](Move escape) {
    const auto prize = position.victim(escape);
    return (prize && value(*prize) >= value(board.role_on(home))) ||
           !is_en_prise(position.after(escape).board(), escape.destination());
  });
}

/// A piece of either side comes between a defender and what it defends.
bool interference(const Combination& c) {
  if (!c.takes_a_bystander() || !is_loose(c.next.before.board(), c.next.move.victim_square())) return false;
  const auto cuts = [&](const PlayedMove& ply) {
    for (const Square guard : ply.before.board().attackers(c.target(), c.reply.before.turn())) {
      if (between(guard, c.target()).contains(ply.to())) return true;
    }
    return false;
  };
  return cuts(c.first) || cuts(c.reply);
}

/// The solver takes back through the square that the enemy piece has just left.
bool x_ray(const Combination& c) {
  return c.first.to() == c.target() && c.reply.to() == c.target() && c.reply.role != Role::King &&
         c.next.path().contains(c.reply.from());
}

/// A recapture is put off for one move.
bool intermezzo(const Playout& play, std::size_t step) {
  const PlayedMove* capture = play.prelude(step);
  if (play.is_last(step) || capture == nullptr || !capture->victim) return false;
  const PlayedMove& inserted = play.ours[step];
  const PlayedMove& recapture = play.ours[step + 1];
  return recapture.victim && recapture.to() == capture->to() && inserted.to() != capture->to() &&
         is_legal(inserted.before, recapture.move) &&
         !inserted.after.board().attackers(capture->to(), !play.us).contains(play.theirs[step].from());
}

/// A piece makes way for another's move that takes nothing.
bool clearance(const Combination& c) {
  if (c.next.victim || !c.next.slides() || c.first.move.promotion() || c.reply.checks) return false;
  if (c.first.to() == c.next.from() || c.first.to() == c.target() || (c.next.checks && c.reply.role == Role::King))
    return false;
  return (c.next.path() | c.target()).contains(c.first.from()) &&
         (!c.first.victim || is_en_prise(c.first.after.board(), c.first.to()));
}

/// After the solver's next move, at least two pawns' worth is still missing.
bool sacrifice(const Playout& play, std::size_t step) {
  const bool they_promote =
      std::any_of(play.theirs.begin(), play.theirs.end(), [](const PlayedMove& ply) { return ply.move.promotion(); });
  return !play.is_last(step) && !they_promote && play.lead(play.ours[step + 1].after) <= play.lead(play.start()) - 2;
}

/// No check, no capture, no threat against any man, and no pawn about to queen.
bool is_calm(const Playout& play, const PlayedMove& ply) {
  return !ply.checks && !ply.victim && !(ply.reach() & ply.after.board().pieces(!play.us)) &&
         (ply.role != Role::Pawn || rank_of(ply.to(), play.us) < 5);
}

bool quiet_move(const Playout& play, std::size_t step) {
  const PlayedMove& ply = play.ours[step];
  return !play.is_last(step) && ply.role != Role::King && !ply.before.in_check() && is_calm(play, ply);
}

/// The line ends on a calm move, or begins by getting out of check with nothing to show for it.
bool defensive_move(const Playout& play, std::size_t step) {
  const auto has_choice = [](const PlayedMove& ply) { return legal_moves(ply.before).size() >= 3; };
  const PlayedMove& ply = play.ours[step];
  if (play.is_last(step) && is_calm(play, ply) && has_choice(ply)) return true;
  const auto so_far = std::span(play.ours).first(step + 1);
  return ply.before.in_check() && std::all_of(so_far.begin(), so_far.end(), [&](const PlayedMove& p) {
           return !p.checks && !p.victim && has_choice(p);
         });
}

bool advanced_pawn(const Playout& play, std::size_t step) {
  return play.ours[step].role == Role::Pawn && rank_of(play.ours[step].to(), play.us) >= 6;
}

bool promotion(const Playout& play, std::size_t step) { return play.ours[step].move.promotion().has_value(); }

/// A mate by a new rook or bishop would be one by a queen too.
bool under_promotion(const Playout& play, std::size_t step) {
  const auto role = play.ours[step].move.promotion();
  return role && role != Role::Queen && (role == Role::Knight || !play.is_last(step) || !play.mates);
}

bool castling(const Playout& play, std::size_t step) { return play.ours[step].move.is_castling(); }
bool en_passant(const Playout& play, std::size_t step) { return play.ours[step].move.is_en_passant(); }

bool attacks_f2_or_f7(const Playout& play, std::size_t step) {
  const PlayedMove& ply = play.ours[step];
  return ply.victim && ply.to().seen_by(play.us) == Square(File::F, Rank::Seventh) &&
         ply.after.board().king(!play.us).seen_by(play.us) == Square(File::E, Rank::Eighth);
}

/// A slider moves along the line on which it faces an enemy slider, and takes nothing.
bool collinear_move(const Playout& play, std::size_t step) {
  const PlayedMove& ply = play.ours[step];
  if (!ply.slides() || ply.victim) return false;
  const Board& board = ply.before.board();
  for (const Square enemy :
       board.attackers(ply.from(), !play.us) & (board.diagonal_sliders() | board.straight_sliders())) {
    if (between(ply.from(), enemy).contains(ply.to()) || between(ply.to(), enemy).contains(ply.from())) return true;
  }
  return false;
}

/// A king near home with no pawn beside or before it is checked in the midst of the line.
bool exposed_king(const Playout& play, std::size_t step) {
  if (step == 0 || play.is_last(step) || !play.ours[step].checks) return false;
  const Board& board = play.start().board();
  const Square king = board.king(!play.us);
  const Bitboard shelter = king_attacks(king) - Bitboard(king).ahead(play.us) - Bitboard(king).beside().ahead(play.us);
  return rank_of(king, play.us) >= 5 && !(shelter & board.pieces(!play.us, Role::Pawn));
}

/// On a full board, checks and captures close in on a king that has castled to one corner.
template <File Corner, int Width, int FewestMen>
bool wing_attack(const Playout& play, std::size_t step) {
  const Board& board = play.start().board();
  const Square corner(Corner, relative(play.us, Rank::Eighth));
  const Square king = board.king(!play.us);
  if (step > 0 || king.rank() != corner.rank() || distance(king, corner) >= Width ||
      board.occupied().count() < FewestMen)
    return false;
  int checks = 0;
  int nearness = 0;
  for (const PlayedMove& ply : play.ours) {
    checks += ply.checks ? 1 : 0;
    const int steps = distance(ply.to(), corner);
    nearness += ply.victim && steps <= 3 ? 1 : steps >= 5 ? -1 : 0;
  }
  return checks > 0 && checks + nearness >= 2;
}

constexpr auto kMotifs = std::to_array<Motif>({
    {"hangingPiece", hanging_piece},
    {"doubleCheck", double_check},
    {"discoveredCheck", discovered_check},
    {"discoveredAttack", discovered_attack},
    {"fork", fork},
    {"skewer", in_three_plies<skewer>},
    {"trappedPiece", in_three_plies<traps_piece>},
    {"capturingDefender", in_three_plies<captures_defender>},
    {"attraction", attraction},
    {"deflection", in_three_plies<deflection>},
    {"interference", in_three_plies<interference>},
    {"xRayAttack", in_three_plies<x_ray>},
    {"intermezzo", intermezzo},
    {"pin", exploits_pin},
    {"underPromotion", under_promotion},
    {"promotion", promotion},
    {"sacrifice", sacrifice},
    {"clearance", in_three_plies<clearance>},
    {"quietMove", quiet_move},
    {"defensiveMove", defensive_move},
    {"advancedPawn", advanced_pawn},
    {"castling", castling},
    {"enPassant", en_passant},
    {"attackingF2F7", attacks_f2_or_f7},
    {"collinearMove", collinear_move},
    {"exposedKing", exposed_king},
    {"kingsideAttack", wing_attack<File::H, 2, 20>},
    {"queensideAttack", wing_attack<File::A, 3, 18>},
});

}  // namespace

std::span<const Motif> motifs() { return kMotifs; }

}  // namespace blindspot::tactics
