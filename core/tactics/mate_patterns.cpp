#include "core/tactics/mate_patterns.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/chess/attacks.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/board.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/square.hpp"

namespace blindspot::tactics {
namespace {

int files_apart(Square a, Square b) { return std::abs(index(a.file()) - index(b.file())); }
int ranks_apart(Square a, Square b) { return std::abs(index(a.rank()) - index(b.rank())); }

constexpr Bitboard kSideFiles = Bitboard(File::A) | Bitboard(File::H);
constexpr Bitboard kEndRanks = Bitboard(Rank::First) | Bitboard(Rank::Eighth);

/// The final position, as the patterns speak of it.
struct Mate {
  explicit Mate(const Playout& play)
      : board(play.end().board()),
        us(play.us),
        king(board.king(!us)),
        checker(play.end().checkers().contains(play.ours.back().to()) ? play.ours.back().to()
                                                                      : play.end().checkers().first()),
        by(board.role_on(checker)),
        around(king_attacks(king)),
        blocked(around & board.pieces(!us)) {}

  /// Our pieces of one kind that cover a square, through the king too.
  Bitboard covering(Square square, Role role) const { return covering(square) & board.pieces(role); }
  Bitboard covering(Square square) const { return board.attackers(square, board.occupied() - king) & board.pieces(us); }
  /// The flights that the checking piece leaves to others.
  Bitboard left_open() const { return around - blocked - attacks({us, by}, checker, board.occupied() - king); }
  bool all_covered_by(Bitboard squares, Role role) const {
    for (const Square square : squares) {
      if (!covering(square, role)) return false;
    }
    return static_cast<bool>(squares);
  }
  /// Every flight but the checker's square is either blocked and not attacked, or covered by the checker alone.
  bool needs_no_help() const {
    for (const Square square : around - checker) {
      const Bitboard cover = board.attackers(square, us);
      if (cover - checker || (cover && blocked.contains(square))) return false;
    }
    return true;
  }
  bool touches() const { return around.contains(checker); }
  bool by_heavy_piece() const { return by == Role::Rook || by == Role::Queen; }
  bool on_edge() const { return (kSideFiles | kEndRanks).contains(king); }
  bool in_corner() const { return (kSideFiles & kEndRanks).contains(king); }
  bool along_edge() const {
    return (kSideFiles.contains(king) && checker.file() == king.file()) ||
           (kEndRanks.contains(king) && checker.rank() == king.rank());
  }
  bool straight() const { return checker.file() == king.file() || checker.rank() == king.rank(); }
  /// The king's neighbours that are a knight's move from the checker: behind it, and out of a queen's reach.
  Bitboard tail() const { return around & knight_attacks(checker); }

  const Board& board;
  Color us;
  Square king;
  Square checker;
  Role by;
  Bitboard around;
  Bitboard blocked;
};

template <bool (*Rule)(const Mate&)>
bool in_final_position(const Playout& play) {
  return Rule(Mate(play));
}

bool smothered(const Mate& m) { return m.by == Role::Knight && m.blocked == m.around; }

bool back_rank(const Mate& m) {
  const Rank home = relative(!m.us, Rank::First);
  if (m.king.rank() != home || m.checker.rank() != home) return false;
  for (const Square square : m.around - Bitboard(home)) {
    if (!m.blocked.contains(square) || m.board.attackers(square, m.us)) return false;
  }
  return true;
}

/// Down the side file, with the king's own man beside it and a knight three files away.
bool anastasia(const Mate& m) {
  if (!kSideFiles.contains(m.king) || kEndRanks.contains(m.king) || !m.by_heavy_piece() ||
      m.checker.file() != m.king.file())
    return false;
  const Square knight(m.king.file() == File::A ? File::D : File::E, m.king.rank());
  return (Bitboard(m.king).beside() & m.blocked) && m.board.pieces(m.us, Role::Knight).contains(knight);
}

/// A rook, held by a knight, held by a pawn.
bool hook(const Mate& m) {
  if (m.by != Role::Rook || !m.touches()) return false;
  for (const Square knight : m.covering(m.checker, Role::Knight) & m.around) {
    if (m.covering(knight, Role::Pawn)) return true;
  }
  return false;
}

bool arabian(const Mate& m) {
  if (m.by != Role::Rook || !m.touches() || !m.in_corner()) return false;
  for (const Square knight : m.covering(m.checker, Role::Knight)) {
    if (files_apart(knight, m.king) == 2 && ranks_apart(knight, m.king) == 2) return true;
  }
  return false;
}

/// Two bishops do it all: from both sides of the king for Boden's mate, or else from one.
template <bool Crossing>
bool two_bishops(const Mate& m) {
  const Bitboard bishops = m.board.pieces(m.us, Role::Bishop);
  if (bishops.count() != 2) return false;
  for (const Square square : m.around | m.king) {
    if (m.board.attackers(square, m.us) - bishops) return false;
  }
  return ((bishops.first().file() < m.king.file()) == (bishops.last().file() > m.king.file())) == Crossing;
}

bool dovetail(const Mate& m) {
  return m.by == Role::Queen && m.touches() && !m.straight() && !m.on_edge() && m.needs_no_help();
}

bool swallows_tail(const Mate& m) {
  return m.by == Role::Queen && m.touches() && m.straight() && m.tail().count() == 2 && m.tail() == m.blocked;
}

/// A check from straight ahead, with the king's own men on both its shoulders.
bool epaulette(const Mate& m) {
  const Bitboard across = m.checker.file() == m.king.file() ? Bitboard(m.king.rank()) : Bitboard(m.king.file());
  return m.by_heavy_piece() && m.straight() && (m.blocked & across).count() == 2;
}

/// Queen and rook stand on opposite corners of a box of three squares by three, with the king in it.
bool kill_box(const Mate& m) {
  if (!m.by_heavy_piece()) return false;
  for (const Square other : m.board.pieces(m.us, m.by == Role::Rook ? Role::Queen : Role::Rook)) {
    const bool king_is_inside = std::max(distance(m.king, other), distance(m.king, m.checker)) <= 2;
    if (files_apart(other, m.checker) == 2 && ranks_apart(other, m.checker) == 2 && king_is_inside &&
        !(between(other, m.checker) & m.board.occupied()))
      return true;
  }
  return false;
}

/// Queen and rook stand on the king's two near corners.
bool triangle(const Mate& m) {
  return m.by == Role::Queen && m.touches() && !m.straight() &&
         (m.covering(m.checker, Role::Rook) & m.around & bishop_attacks(m.king, {}));
}

/// A held rook in front of the king, and a knight that covers both its sides.
bool vukovic(const Mate& m) {
  return m.by == Role::Rook && m.touches() && m.on_edge() && !m.along_edge() &&
         (m.board.pieces(m.us, Role::Knight) & king_attacks(m.checker) & (rook_attacks(m.king, {}) - m.around));
}

/// Two rooks side by side, both touching the king.
bool blind_swine(const Mate& m) {
  return m.by == Role::Rook && m.touches() && (m.covering(m.checker, Role::Rook) & m.around & king_attacks(m.checker));
}

/// The bishop checks, and the queen covers the rest.
bool balestra(const Mate& m) {
  return m.by == Role::Bishop && !m.touches() && !m.blocked && m.all_covered_by(m.left_open(), Role::Queen) &&
         (knight_attacks(m.king) & m.board.pieces(m.us, Role::Queen));
}

bool corner(const Mate& m) {
  return m.by == Role::Knight && m.in_corner() && m.blocked &&
         (m.all_covered_by(m.left_open(), Role::Rook) || m.all_covered_by(m.left_open(), Role::Queen));
}

/// The bishop checks, and a rook shuts the king in.
bool morphy(const Mate& m) { return m.by == Role::Bishop && m.all_covered_by(m.left_open(), Role::Rook); }

/// The rook checks at close range, held by a bishop.
bool opera(const Mate& m) { return m.by == Role::Rook && m.touches() && m.covering(m.checker, Role::Bishop); }

/// The rook checks from afar, and a bishop shuts the king in.
bool pillsbury(const Mate& m) {
  return m.by == Role::Rook && !m.touches() && m.all_covered_by(m.left_open(), Role::Bishop);
}

constexpr auto kPatterns = std::to_array<MatePattern>({
    {"smotheredMate", "a smothered mate", in_final_position<smothered>},
    {"backRankMate", "a back-rank mate", in_final_position<back_rank>},
    {"anastasiaMate", "Anastasia's mate", in_final_position<anastasia>},
    {"hookMate", "a hook mate", in_final_position<hook>},
    {"arabianMate", "an Arabian mate", in_final_position<arabian>},
    {"bodenMate", "Boden's mate", in_final_position<two_bishops<true>>},
    {"doubleBishopMate", "a two-bishop mate", in_final_position<two_bishops<false>>},
    {"dovetailMate", "a dovetail mate", in_final_position<dovetail>},
    {"epauletteMate", "an epaulette mate", in_final_position<epaulette>},
    {"swallowstailMate", "a swallow's tail mate", in_final_position<swallows_tail>},
    {"killBoxMate", "a kill box mate", in_final_position<kill_box>},
    {"triangleMate", "a triangle mate", in_final_position<triangle>},
    {"vukovicMate", "Vuković's mate", in_final_position<vukovic>},
    {"blindSwineMate", "a blind swine mate", in_final_position<blind_swine>},
    {"balestraMate", "a balestra mate", in_final_position<balestra>},
    {"cornerMate", "a corner mate", in_final_position<corner>},
    {"morphysMate", "Morphy's mate", in_final_position<morphy>},
    {"operaMate", "an opera mate", in_final_position<opera>},
    {"pillsburysMate", "Pillsbury's mate", in_final_position<pillsbury>},
});

}  // namespace

std::span<const MatePattern> mate_patterns() { return kPatterns; }

const MatePattern* named_mate(const Playout& play) {
  for (const MatePattern& pattern : kPatterns) {
    if (play.mates && pattern.fits(play)) return &pattern;
  }
  return nullptr;
}

}  // namespace blindspot::tactics
