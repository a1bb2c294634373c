#pragma once

#include <cstdint>

namespace blindspot::explain {

enum class IdeaId : std::uint8_t {
  // How a line ends.
  Mate,
  BackRankMate,
  SmotheredMate,
  LongMate,
  Stalemate,
  PerpetualCheck,
  Repetition,
  FiftyMoves,
  DeadDraw,
  TheoreticalDraw,
  RookPawn,
  WrongBishop,
  TwoKnights,

  // Material. The first man is the one that is taken.
  HangingPiece,
  LoosePawn,
  Outnumbered,
  PinnedDefender,     ///< the second man cannot take back
  PoisonedRecapture,  ///< to take back would lose the second man
  Recapture,
  Capture,  ///< whatever comes of it later
  CaptureWithCheck,
  WinningExchange,  ///< on its square
  Combination,      ///< a gain that takes some moves, by no device with a name

  // Tactics. The men are those that the move acts on, the greater or the one in front first.
  Fork,
  Skewer,
  Pin,
  PinnedPiece,  ///< a pin that was there is put to use
  DoubleCheck,
  DiscoveredCheck,
  DiscoveredAttack,
  TrappedPiece,
  RemovedDefender,  ///< of the man
  ChasedDefender,   ///< likewise
  Attraction,
  Deflection,   ///< the defender, and what it guards
  Overloading,  ///< likewise
  Interference,
  InBetweenMove,

  // Threats, against the men.
  MateThreat,  ///< on the square
  DoubleThreat,
  MateAndMaterial,
  ForkThreat,
  PinThreat,
  TrapThreat,
  DiscoveryThreat,
  Threat,
  Siege,  ///< of a man that cannot be held
  Tempo,
  Kick,  ///< a tempo by a pawn
  ShortOfSquares,

  // Play against the king.
  KingHunt,
  Checks,
  StrongCheck,
  OpenedKing,
  KingSacrifice,  ///< of the man, for the king's cover
  PawnStorm,
  KingAttack,  ///< which the man joins
  CastlingPrevented,
  OpenedCentre,  ///< while the king is still there

  // Pawns. The first man is the pawn.
  Promotion,
  NewQueen,        ///< at once
  PawnCostsPiece,  ///< the second man
  PawnRace,
  RunningPawn,
  SupportedPawn,
  PassedPawn,  ///< that the line makes
  Blockade,
  PawnBreak,  ///< against the pawn
  Space,
  DoubledPawns,
  IsolatedPawn,
  WeakPawn,  ///< that comes under attack

  // Pieces. The first man is the piece.
  OpenFile,
  OpenedFile,  ///< by a pawn's capture
  SeventhRank,
  Invasion,
  Outpost,
  Diagonal,  ///< from its square to the square
  FreedBishop,
  ShutOut,  ///< of a bishop of the other side
  Activity,
  ForcedTrade,  ///< of queens
  QueenTrade,   ///< that is offered
  PawnEnding,   ///< that is won
  GoodTrade,    ///< for the man, which is active
  BishopPair,
  Trade,
  Simplification,  ///< by a side that is ahead
  Castling,
  Development,

  // Endings.
  ActiveKing,  ///< towards the man, or else the centre
  Opposition,
  Zugzwang,
  KingCutOff,  ///< along the line between the squares
  RookBehindPawn,
  Fortress,

  // How a move meets a danger to the man or the square.
  StopsMate,
  Rescue,
  RescueWithTempo,  ///< against the second man
  TakesAttacker,    ///< which is the man
  Block,
  Guard,
  Unpin,
  Prevention,  ///< of the first man's move to the square
  Forestalling,
  Air,  ///< for the king
  WayBack,
  Attack,  ///< on the man, whatever comes of it

  // How the move played lets a tactic work. The man is the one that is lost.
  WrongPiece,  ///< the better move makes the same capture with another piece
  Miscount,
  GuardedMan,  ///< which the move takes
  UnsoundSacrifice,
  EnPrise,  ///< it is taken where it went
  ShortOfGuards,
  LeftHanging,  ///< it could be taken before the move too
  TwoHanging,
  IgnoredThreat,
  MovedDefender,
  BlockedDefender,
  UnguardedSquare,  ///< to which the reply goes
  OpenedLine,       ///< between the squares
  PawnGrab,
  IdleCheck,
  TooSoon,  ///< the better line makes the same move later

  // What the move played gives up for good.
  WeakenedKing,
  OpenedKingFile,
  LostCastling,
  KingInCentre,
  CastledIntoAttack,
  BuriedBishop,
  SelfPin,
  KnightOnRim,
  PassivePiece,
  WeakSquare,
  LostFile,
  BadTrade,  ///< of the first man for the second
  PiecesForRook,
  HelpfulTrade,  ///< the man takes back, and gains by it
  StrongCentre,  ///< by the pawn that takes back
  LostBishopPair,
  BadQueenTrade,
  LostPawnEnding,
  SpoiltPawns,
  ReleasedTension,
  RushedPawn,
  LostBlockade,
  StrayKing,  ///< away from the pawn, or else the centre
  EarlyQueen,
  SlowDevelopment,
};

}  // namespace blindspot::explain
