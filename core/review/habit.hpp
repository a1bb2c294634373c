#pragma once

#include <cstdint>
#include <string_view>

#include "core/explain/explanation.hpp"

namespace blindspot::review {

/// What a player would have had to do to avoid an error.
enum class Habit : std::uint8_t {
  SafeSquare,
  AttackedMen,
  Threats,
  Guards,
  OpenLines,
  Counting,
  Recaptures,
  Sacrifices,
  PawnGrabs,
  IdleChecks,
  TheirMates,
  TheirForks,
  TheirPins,
  Retreats,
  TheirReplies,
  OwnMates,
  FreeMaterial,
  OwnTactics,
  OwnThreats,
  OwnAttack,
  KingCover,
  Castling,
  PassedPawns,
  Trades,
  KingActivity,
  Endings,
  Development,
  PawnPlay,
  PiecePlay,
  TheirDraws,
  OwnDraws,
  Comparing,
};

/// As in the catalogue's keys.
std::string_view name(Habit habit);

Habit habit_against(const explain::Explanation& why);

}  // namespace blindspot::review
