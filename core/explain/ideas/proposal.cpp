#include "core/explain/ideas/proposal.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include "core/explain/idea_id.hpp"
#include "core/explain/ideas/detectors.hpp"
#include "core/explain/ideas/piece_play.hpp"
#include "core/tactics/exchange.hpp"

namespace blindspot::explain {
namespace {

// Where two ideas account for the loss equally well, the earlier is named.

constexpr std::array kLineDetectors{
    // What is forced.
    detect::short_mate, detect::free_material, detect::poisoned_recapture, detect::forced_draw, detect::recapture,
    detect::promotion, detect::removed_defender, detect::first_device, detect::trapped_piece, detect::mate_threat,
    detect::pin, detect::plain_fork, detect::later_device, detect::double_threat, detect::chased_defender,
    detect::cornered_piece, detect::later_mate_threat, detect::won_pawn_ending, detect::king_hunt, detect::long_mate,
    detect::winning_exchange, detect::opened_king, detect::tactical_threat, detect::in_between_move,
    // What a move sets out to do.
    detect::zugzwang, detect::supported_pawn, detect::running_pawn, detect::rook_behind_pawn, detect::blockade,
    detect::opened_centre, detect::tempo, detect::plain_threat, detect::winning_preparation, detect::combination,
    detect::capture, detect::castling_prevented, detect::queen_trade, detect::simplification, detect::open_file,
    detect::king_cut_off, detect::active_king, detect::fortress, detect::pawn_storm, detect::king_attack,
    detect::pawn_break, detect::outpost, detect::opened_file, detect::invasion, detect::broken_pawns,
    detect::new_passed_pawn, detect::shut_out, detect::preparation, detect::good_trade, detect::weak_pawn,
    detect::strong_check, detect::distant_pawn, detect::distant_draw,
    // What any sound move may do.
    detect::development, detect::diagonal, detect::space, detect::activity};

/// The ideas for which a quiet move may prepare.
constexpr std::array kSecondMoveDetectors{
    detect::mate_threat,    detect::double_threat, detect::pin,        detect::opened_king, detect::opened_centre,
    detect::supported_pawn, detect::king_attack,   detect::pawn_storm, detect::open_file,   detect::invasion,
    detect::tempo,          detect::pawn_break,    detect::outpost,    detect::running_pawn};

constexpr std::array kConcessionDetectors{
    detect::lost_pawn_ending,    detect::pieces_for_rook,  detect::self_pin,
    detect::opened_king_file,    detect::weakened_king,    detect::lost_castling,
    detect::castled_into_attack, detect::king_in_centre,   detect::lost_blockade,
    detect::rushed_pawn,         detect::stray_king,       detect::lost_file,
    detect::bad_queen_trade,     detect::bad_trade,        detect::weak_square,
    detect::buried_bishop,       detect::spoilt_pawns,     detect::misplaced_piece,
    detect::released_tension,    detect::slow_development, detect::wrong_piece};

/// A check, a capture, or a new attack on a man that could then be won.
bool is_forcing(const PlayedMove& move) {
  if (move.checks || move.victim) return true;
  const Board& board = move.after.board();
  const Bitboard targets =
      (move.reach() - reach_of(move.before.board(), move.from())) & board.pieces(move.after.turn());
  for (const Square square : targets) {
    if (tactics::capture_gain(board, square, move.before.turn()) > 0) return true;
  }
  return false;
}

template <class Detectors, class Subject>
std::vector<Proposal> offers_of(const Detectors& detectors, const Subject& subject) {
  std::vector<Proposal> proposals;
  for (const auto detector : detectors) {
    if (Offer offer = detector(subject)) proposals.push_back(std::move(*offer));
  }
  return proposals;
}

}  // namespace

bool takes_something(const Continuation& line) {
  const PlayedMove& first = line.first();
  const auto last = last_move_of(line.history);
  const int owed = last && last->victim && last->to() == first.to() ? value(*last->victim) : 0;
  if (!first.victim) return false;
  const int net = tactics::exchange_value(first.before, first.move);
  // A piece whose recapture the line only puts off is traded, even if a pawn goes with it.
  const bool is_put_off = *first.victim != Role::Pawn && net <= 1 && !line.is_taken_at_once(0);
  return !is_put_off && net > owed && line.gain_by_trades() > owed;
}

Proposal by_first_move(Idea idea, const Continuation& line) {
  constexpr std::size_t kSoon = 5;  // plies; a pawn that falls later is incidental
  const Move key = line.first().move;
  const Topic topic = topic_of(idea.id);
  Trial trial = forbidding(line.history, [&](Move move) { return move.to() == key.to(); });
  if ((topic == Topic::Threat || topic == Topic::Tactic || topic == Topic::Capture) && idea.ply == 0 &&
      idea.id != IdeaId::InBetweenMove) {
    trial.among_fewer = trial.among;
    std::erase_if(trial.among_fewer, [&](Move move) { return is_forcing(PlayedMove(line.start(), move)); });
  }
  const Outcome& outcome = line.outcome;
  const bool can_win_it = topic == Topic::Capture || topic == Topic::Tactic || topic == Topic::Threat ||
                          idea.id == IdeaId::SupportedPawn ||
                          (topic == Topic::King && (idea.id != IdeaId::CastlingPrevented || line.first().victim));
  const PlayedMove& first = line.first();
  const bool is_worth_saying =
      outcome.gain > 1 ||
      (outcome.collected <= kSoon && idea.id != IdeaId::MateThreat && idea.id != IdeaId::MateAndMaterial) ||
      outcome.tactic.is_plain_capture;
  if (can_win_it && outcome.kind == Outcome::Kind::Material && is_worth_saying) {
    const auto victim = outcome.victim;
    const auto is_the_victim = [&](Man man) { return victim && man.role == victim->role; };
    idea.gain = outcome.spoils;
    idea.is_gain_open = topic == Topic::Threat && outcome.gain > 1 && outcome.collected > 4 &&
                        std::none_of(idea.men.begin(), idea.men.end(), is_the_victim);
    trial.pawns = outcome.gain;
  } else if (topic != Topic::Capture && idea.ply == 0 && takes_something(line) && !line.is_taken_at_once(0)) {
    idea.takes = {*first.victim, first.move.victim_square()};
  }
  return {std::move(idea), std::move(trial)};
}

Proposal by_gain(Idea idea, const Continuation& line) {
  if (line.outcome.gain > 1) return by_first_move(std::move(idea), line);
  idea.gain = line.outcome.spoils;
  return {std::move(idea), {.pawns = line.outcome.gain}};
}

Offer detect::winning_preparation(const Continuation& line) {
  Offer offer = line.outcome.gain > 1 && line.outcome.collected > 4 ? preparation(line) : std::nullopt;
  return offer && offer->idea.gain ? offer : std::nullopt;
}

Offer detect::preparation(const Continuation& line) {
  const PlayedMove& first = line.first();
  if (line.outcome.line.moves.size() < 3 || line.moves[1].checks) return std::nullopt;
  // The first move must have a part in the second: it is the same man, or it makes way, it gives support, or it is a
  // trade.
  const PlayedMove& second = line.moves[2];
  const bool has_a_part = (first.victim && line.is_taken_at_once(0)) || second.from() == first.to() ||
                          (second.path() | second.to()).contains(first.from()) || first.reach().contains(second.to());
  if (!has_a_part) return std::nullopt;
  analysis::Line rest{line.score};
  for (const PlayedMove& move : std::span(line.moves).subspan(2)) rest.pv.push_back(move.move);
  const Continuation later(line.history.after(first.move).after(line.moves[1].move), rest,
                           {{second.before, {second.move}}});
  std::vector<Proposal> proposals = offers_of(kSecondMoveDetectors, later);
  if (proposals.empty() || proposals[0].idea.ply > 0) return std::nullopt;
  // What the second move acts on must be there to see already.
  const Idea& idea = proposals[0].idea;
  const auto has_come_since = [&](Man man) {
    return second.before.board().pieces(!line.us()).contains(man.square) &&
           line.start().board().at(man.square) != Piece{!line.us(), man.role};
  };
  const bool needs_no_trade =
      idea.id == IdeaId::PawnStorm || idea.id == IdeaId::PawnBreak || idea.id == IdeaId::KingAttack;
  if (idea.id == IdeaId::KingSacrifice || (first.victim && needs_no_trade) ||
      std::any_of(idea.men.begin(), idea.men.end(), has_come_since))
    return std::nullopt;
  proposals[0].idea.ply = 2;
  return by_first_move(std::move(proposals[0].idea), line);
}

Trial instead_of_the_move(const Comparison& moves) {
  Trial trial = passing(moves.history());
  trial.control = moves.refutation.history;
  return trial;
}

Trial putting_back(const Comparison& moves) {
  const PlayedMove& played = moves.played;
  const PlayedMove& better = moves.better.first();
  if (better.from() == played.from() && !better.victim && !played.victim) return {.is_decisive = true};
  if (played.victim) return shifting(moves.refutation.history, played.to(), played.from());
  if (hanging_men(played.before).empty() || played.move.is_castling()) return instead_of_the_move(moves);
  // A pass would lose something. So the move is added to the better one, where it must do its harm too.
  Trial trial = shifting(moves.history().after(better.move), played.from(), played.to());
  if (trial.history) std::swap(trial.history, trial.control);
  return trial;
}

std::vector<Proposal> ideas_in(const Continuation& line) { return offers_of(kLineDetectors, line); }

std::vector<Proposal> concessions_in(const Comparison& moves) { return offers_of(kConcessionDetectors, moves); }

Idea Comparison::wrong_piece() const {
  return {IdeaId::WrongPiece, {{std::max(played.role, better.first().role), played.to()}}};
}

}  // namespace blindspot::explain
