// What a move threatens, and what it attacks.

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "core/chess/attacks.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/explain/idea_id.hpp"
#include "core/explain/ideas/detectors.hpp"
#include "core/explain/ideas/piece_play.hpp"
#include "core/explain/ideas/structure.hpp"
#include "core/explain/tactic.hpp"
#include "core/tactics/exchange.hpp"
#include "core/tactics/playout.hpp"

namespace blindspot::explain::detect {
namespace {

/// Where the first move threatens mate, if it does.
std::optional<Square> mating_square(const Continuation& line) {
  const Position& after = line.first().after;
  if (after.in_check()) return std::nullopt;
  if (const auto mate = mating_move(after.after(Move()))) return mate->destination();
  if (line.threat && line.threat->kind == Outcome::Kind::Mate) return line.threat->line.moves.back().destination();
  return std::nullopt;
}

/// The men that the first move puts in danger, and that were safe before.
std::vector<Man> newly_hanging(const Continuation& line) {
  const PlayedMove& first = line.first();
  std::vector<Man> men = hanging_men(first.after);
  if (first.checks) {
    for (const Square square :
         (first.reach() & first.after.board().pieces(!line.us())) - first.after.board().pieces(Role::King)) {
      if (tactics::capture_gain(first.after.board(), square, line.us()) > 0)
        men.push_back(man_on(first.after.board(), square));
    }
    std::stable_sort(men.begin(), men.end(), [](Man a, Man b) { return a.role > b.role; });
  }
  const Board& before = line.start().board();
  std::erase_if(men, [&](Man man) {
    const Board& after = first.after.board();
    const Bitboard see_through = after.attackers(man.square, line.us());
    const Bitboard attackers = after.attackers(man.square, after.occupied() - see_through) & after.pieces(line.us());
    const Bitboard new_attackers = (attackers & first.to()) | (see_through - before.attackers(man.square, line.us()));
    return !new_attackers || tactics::capture_gain(before, man.square, line.us()) > 0;
  });
  return men;
}

/// What the threat would win, unless the line could have taken it at once.
std::optional<Man> threatened_man(const Continuation& line) {
  if (!line.threat || line.threat->kind == Outcome::Kind::Mate || !line.stands(0)) return std::nullopt;
  const auto man = line.threat->victim;
  return man && tactics::capture_gain(line.start().board(), man->square, line.us()) <= 0 ? man : std::nullopt;
}

/// A safe check by a knight that also attacks the queen or a rook, if the side to move has one.
std::optional<PlayedMove> royal_fork(const Position& position) {
  const Board& board = position.board();
  const Bitboard prizes = board.straight_sliders() & board.pieces(!position.turn());
  const Bitboard checks = knight_attacks(board.king(!position.turn()));
  for (const Move move : legal_moves(position, board.pieces(Role::Knight), checks)) {
    const PlayedMove fork(position, move);
    if ((fork.reach() & prizes) && legal_moves(fork.after, ~Bitboard(), fork.to()).empty()) return fork;
  }
  return std::nullopt;
}

/// The search for a threat finds only the greatest, which may be an old one.
Offer fork_threat(const Continuation& line) {
  const PlayedMove& first = line.first();
  if (first.checks || !line.stands(0)) return std::nullopt;
  const auto fork = royal_fork(first.after.after(Move()));
  if (!fork || !line.at(2) || (line.moves[2].move != fork->move && royal_fork(line.start()))) return std::nullopt;
  const Board& board = fork->after.board();
  const Bitboard prizes = fork->reach() & board.straight_sliders() & board.pieces(!line.us());
  return by_first_move(
      {IdeaId::ForkThreat, {man_on(board, board.king(!line.us())), man_on(board, prizes.first())}, {fork->to()}}, line);
}

}  // namespace

Offer mate_threat(const Continuation& line) {
  const auto square = mating_square(line);
  // Half of a trade threatens much, and is simply taken back.
  const PlayedMove& first = line.first();
  const bool is_a_trade =
      first.victim && line.is_taken_at_once(0) && tactics::exchange_value(first.before, first.move) == 0;
  if (!square || is_a_trade) return std::nullopt;
  std::vector<Man> men = newly_hanging(line);
  // The man whose capture begins the mate is no second threat.
  const Square entry =
      line.threat && line.threat->kind == Outcome::Kind::Mate ? line.threat->line.moves[0].to() : *square;
  std::erase_if(men, [&](Man man) { return man.square == entry || man.square == *square; });
  const bool wins_it = !men.empty() && line.stands(0) &&
                       (men[0].role != Role::Pawn || tactics::is_loose(line.first().after.board(), men[0].square));
  return by_first_move(wins_it ? Idea{IdeaId::MateAndMaterial, {men[0]}, {*square}}
                               : Idea{.id = IdeaId::MateThreat, .squares = {*square}},
                       line);
}

Offer later_mate_threat(const Continuation& line) {
  if (line.outcome.kind != Outcome::Kind::Material || line.outcome.gain < 2) return std::nullopt;
  constexpr std::size_t kSecond = 2;
  if (line.first().checks || line.outcome.collected <= kSecond + 1) return std::nullopt;
  const PlayedMove& second = line.moves[kSecond];
  const auto mate = second.checks || second.victim ? std::nullopt : mating_move(second.after.after(Move()));
  if (!mate) return std::nullopt;
  return by_first_move({.id = IdeaId::MateThreat, .squares = {mate->destination()}, .ply = kSecond}, line);
}

Offer double_threat(const Continuation& line) {
  const PlayedMove& first = line.first();
  std::vector<Man> men = newly_hanging(line);
  if (first.checks) men.insert(men.begin(), man_on(first.after.board(), first.after.board().king(!line.us())));
  if (men.size() < 2 || !line.stands(0)) return std::nullopt;
  men.resize(2);
  const bool is_fork = first.reach().contains(men[0].square) && first.reach().contains(men[1].square);
  // With a check, the other man must really fall.
  if (first.checks && (!is_fork || line.follow(men[1].square, 1, 5))) return std::nullopt;
  const bool hits_pieces = first.checks || men[1].role != Role::Pawn;
  return by_first_move({is_fork && hits_pieces ? IdeaId::Fork : IdeaId::DoubleThreat, men}, line);
}

Offer plain_fork(const Continuation& line) {
  Offer offer = double_threat(line);
  return offer && offer->idea.id == IdeaId::Fork && offer->idea.men[1].role != Role::Pawn ? offer : std::nullopt;
}

Offer tactical_threat(const Continuation& line) {
  if (!threatened_man(line) || line.threat->gain < 2) return fork_threat(line);
  const Tactic& tactic = line.threat->tactic;
  const Move next = line.threat->line.moves[0];
  const Position after = line.threat->line.after(1);
  const auto offer = [&](IdeaId id, std::vector<Man> men) {
    return by_first_move({id, std::move(men), {next.destination()}}, line);
  };
  if (tactic.ply == 0 && tactic.theme == "fork") return offer(IdeaId::ForkThreat, tactic.men);
  const Man man = *threatened_man(line);
  if (tactic.ply == 0 && tactic.theme.starts_with("discovered") && man.role != Role::Pawn)
    return offer(IdeaId::DiscoveryThreat, {man});
  if (after.board().at(man.square) != Piece{!line.us(), man.role} || man.role == Role::Pawn ||
      tactics::capture_gain(line.first().after.board(), man.square, line.us()) > 0)
    return std::nullopt;
  const auto behind = pinned_to(after.board(), man.square);
  if (behind && !pinned_to(line.first().after.board(), man.square)) return offer(IdeaId::PinThreat, {man, *behind});
  return !behind && has_no_retreat(after, man.square) ? Offer(offer(IdeaId::TrapThreat, {man})) : std::nullopt;
}

Offer tempo(const Continuation& line) {
  const PlayedMove& first = line.first();
  const std::vector<Man> men = newly_hanging(line);
  if (first.checks || men.empty() || men[0].role == Role::Pawn || !line.stands(0)) return std::nullopt;
  const Man man = men[0];
  const auto later = line.follow(man.square, 1, 4);
  const bool is_guarded_in_reply = line.at(1) != nullptr && !line.moves[1].victim && !line.moves[1].checks &&
                                   later == man.square &&
                                   tactics::capture_gain(line.after(2).board(), man.square, line.us()) <= 0;
  const bool is_answered = (later && later != man.square) || (is_guarded_in_reply && value(man.role) > 3);
  if (!is_answered && value(man.role) <= value(first.role)) return std::nullopt;
  // A piece that falls where it stands was not merely chased.
  if (!later && line.outcome.gain > 1) return std::nullopt;
  const auto moves = legal_moves(first.after, man.square, ~Bitboard());
  const auto is_safe = [&](Move move) { return tactics::exchange_value(first.after, move) >= 0; };
  const bool is_cramped = std::count_if(moves.begin(), moves.end(), is_safe) <= 1 &&
                          rank_for(!line.us(), man.square) >= 4 && !pinned_to(first.after.board(), man.square);
  if (is_cramped && is_answered) return by_first_move({IdeaId::ShortOfSquares, {man}}, line);
  const IdeaId id = !first.reach().contains(man.square) ? IdeaId::DiscoveredAttack
                    : first.role == Role::Pawn          ? IdeaId::Kick
                                                        : IdeaId::Tempo;
  return by_first_move({id, {man}}, line);
}

Offer plain_threat(const Continuation& line) {
  // Only what would be taken at once, so that the reader can see the threat.
  std::optional<Man> man = threatened_man(line);
  if (man && line.threat->line.moves[0].victim_square() != man->square) man.reset();
  const std::vector<Man> hanging = newly_hanging(line);
  if (!man && !line.first().checks && line.stands(0) && !hanging.empty() && !line.follow(hanging[0].square, 1, 7))
    man = hanging[0];
  if (!man) return std::nullopt;
  Proposal proposal = by_first_move({IdeaId::Threat, {*man}}, line);
  if (!proposal.idea.gain) return proposal;
  if (line.outcome.victim != man) return line.outcome.gain > 1 ? std::nullopt : Offer(proposal);
  if (line.outcome.gain == value(man->role)) proposal.idea.id = IdeaId::Siege;
  proposal.idea.is_gain_open = man->role != Role::Pawn;
  return proposal;
}

}  // namespace blindspot::explain::detect
