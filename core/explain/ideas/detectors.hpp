#pragma once

#include "core/explain/continuation.hpp"
#include "core/explain/ideas/proposal.hpp"

// Every detector, under the name of its file.
namespace blindspot::explain::detect {

// proposal.cpp
Offer winning_preparation(const Continuation& line);
Offer preparation(const Continuation& line);

// results.cpp
Offer short_mate(const Continuation& line);
Offer long_mate(const Continuation& line);
Offer forced_draw(const Continuation& line);
Offer distant_draw(const Continuation& line);

// material.cpp
Offer poisoned_recapture(const Continuation& line);
Offer free_material(const Continuation& line);
Offer recapture(const Continuation& line);
Offer combination(const Continuation& line);
Offer distant_pawn(const Continuation& line);
Offer winning_exchange(const Continuation& line);
Offer capture(const Continuation& line);

// devices.cpp
Offer removed_defender(const Continuation& line);
Offer first_device(const Continuation& line);
Offer later_device(const Continuation& line);
Offer trapped_piece(const Continuation& line);
Offer cornered_piece(const Continuation& line);
Offer chased_defender(const Continuation& line);
Offer pin(const Continuation& line);
Offer in_between_move(const Continuation& line);

// threats.cpp
Offer mate_threat(const Continuation& line);
Offer later_mate_threat(const Continuation& line);
Offer plain_fork(const Continuation& line);
Offer double_threat(const Continuation& line);
Offer tactical_threat(const Continuation& line);
Offer tempo(const Continuation& line);
Offer plain_threat(const Continuation& line);

// king_attack.cpp
Offer king_hunt(const Continuation& line);
Offer opened_king(const Continuation& line);
Offer pawn_storm(const Continuation& line);
Offer king_attack(const Continuation& line);
Offer strong_check(const Continuation& line);
Offer castling_prevented(const Continuation& line);
Offer opened_centre(const Continuation& line);

// pawns.cpp
Offer promotion(const Continuation& line);
Offer supported_pawn(const Continuation& line);
Offer running_pawn(const Continuation& line);
Offer new_passed_pawn(const Continuation& line);
Offer blockade(const Continuation& line);
Offer pawn_break(const Continuation& line);
Offer broken_pawns(const Continuation& line);
Offer weak_pawn(const Continuation& line);
Offer space(const Continuation& line);

// pieces.cpp
Offer open_file(const Continuation& line);
Offer opened_file(const Continuation& line);
Offer invasion(const Continuation& line);
Offer outpost(const Continuation& line);
Offer diagonal(const Continuation& line);
Offer shut_out(const Continuation& line);
Offer development(const Continuation& line);
Offer activity(const Continuation& line);

// trades.cpp
Offer won_pawn_ending(const Continuation& line);
Offer queen_trade(const Continuation& line);
Offer simplification(const Continuation& line);
Offer good_trade(const Continuation& line);
Offer lost_pawn_ending(const Comparison& moves);
Offer bad_queen_trade(const Comparison& moves);
Offer pieces_for_rook(const Comparison& moves);
Offer bad_trade(const Comparison& moves);

// endings.cpp
Offer zugzwang(const Continuation& line);
Offer active_king(const Continuation& line);
Offer king_cut_off(const Continuation& line);
Offer rook_behind_pawn(const Continuation& line);
Offer fortress(const Continuation& line);
Offer stray_king(const Comparison& moves);

// king_safety.cpp
Offer weakened_king(const Comparison& moves);
Offer opened_king_file(const Comparison& moves);
Offer lost_castling(const Comparison& moves);
Offer king_in_centre(const Comparison& moves);
Offer castled_into_attack(const Comparison& moves);

// concessions.cpp
Offer self_pin(const Comparison& moves);
Offer rushed_pawn(const Comparison& moves);
Offer lost_blockade(const Comparison& moves);
Offer lost_file(const Comparison& moves);
Offer weak_square(const Comparison& moves);
Offer buried_bishop(const Comparison& moves);
Offer misplaced_piece(const Comparison& moves);
Offer spoilt_pawns(const Comparison& moves);
Offer released_tension(const Comparison& moves);
Offer slow_development(const Comparison& moves);
Offer wrong_piece(const Comparison& moves);

}  // namespace blindspot::explain::detect
