#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/analysis/score.hpp"
#include "core/chess/history.hpp"
#include "core/chess/piece.hpp"

// Mistakes and accuracy by Lichess's convention.
namespace blindspot::analysis {

enum class Judgement : std::uint8_t { Inaccuracy, Mistake, Blunder };

/// The Win% points that a move must lose to earn each judgement.
constexpr double least_drop(Judgement judgement) { return 5.0 * (static_cast<int>(judgement) + 1); }

/// A move counts as a mistake for the human models when it loses this many Win% points.
inline constexpr double kMistakeDrop = least_drop(Judgement::Mistake);

std::string_view name(Judgement judgement);

/// Win% points lost. Both scores are the mover's.
double drop(Score before, Score after);

/// Centipawns. Stockfish scores even queen against bare king little higher until it sees the mate.
inline constexpr int kDecisiveLead = 400;

/// Losing or allowing a mate is a blunder while the winner's lead on the other side of the move is at most so many
/// centipawns, then a mistake, and beyond that an inaccuracy. The defaults are Lichess's, on the scale of
/// Stockfish 15.1.
struct MateLimits {
  int blunder = 700;
  int mistake = 999;
};

/// Won, or lost, with the move as without it. Both scores are the mover's.
inline bool stays_decided(Score before, Score after) {
  return after.clamped() >= kDecisiveLead || before.clamped() <= -kDecisiveLead;
}

/// Whether a promotion to a queen serves as well as one to a lesser piece: only a short mate has to be as fast.
bool does_as_well(Score queen, Score lesser);

/// Judges a move that is not the engine's own choice, from searches of at most `depth` plies. A mate that is longer
/// than that is seen only by luck. With a decisive lead it may be there on both sides of the move, and earns no mark.
/// The same goes for a tablebase win.
std::optional<Judgement> judge(Score before, Score after, int depth, MateLimits limits = {});

/// From 0 to 100. `scores` holds every position of a game, the first included. Absent if the side made no move.
///
/// As on Lichess, the usual first position counts as +15 centipawns, and a last move that mates is left out.
std::optional<double> accuracy(std::span<const WhiteScore> scores, const History& game, Color side);

}  // namespace blindspot::analysis
