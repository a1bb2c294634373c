#include "core/analysis/pawn_bitbase.hpp"

#include <cstddef>
#include <optional>
#include <vector>

#include "core/chess/attacks.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/board.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/square.hpp"

namespace blindspot::analysis {
namespace {

/// White's men, with the pawn on the queenside.
struct Attackers {
  Square pawn;
  Square king;
  std::optional<Square> bishop;

  Bitboard men() const { return Bitboard(pawn) | king | (bishop ? Bitboard(*bishop) : Bitboard()); }
  Bitboard bishop_reach() const { return bishop ? bishop_attacks(*bishop, men()) : Bitboard(); }
  Bitboard attacked() const { return pawn_attacks(Color::White, pawn) | king_attacks(king) | bishop_reach(); }
};

/// The squares from which a king steps to any of `squares`.
Bitboard next_to(Bitboard squares) {
  const Bitboard row = squares | squares.beside();
  return squares.beside() | row.ahead(Color::White) | row.ahead(Color::Black);
}

/// For each placing of White's men, the squares on which the black king loses.
class Bitbase {
 public:
  Bitbase() {
    // A pawn never goes back, and a bishop once taken is gone, so each part needs only those before it.
    for (int rank = index(Rank::Seventh); rank >= index(Rank::Second); --rank) {
      for (const File file : {File::A, File::B, File::C, File::D}) {
        const Square pawn(file, static_cast<Rank>(rank));
        solve(pawn, false);
        solve(pawn, true);
      }
    }
  }

  Bitboard lost(const Attackers& white, Color turn) const { return lost_[place_of(white)][turn]; }

 private:
  static constexpr std::size_t kBishopPlaces = 65;  // the last is for none

  static std::size_t place_of(const Attackers& white) {
    const int pawn = 4 * (index(white.pawn.rank()) - 1) + index(white.pawn.file());
    return (pawn * 64 + white.king.number()) * kBishopPlaces + (white.bishop ? white.bishop->number() : 64);
  }

  void solve(Square pawn, bool with_bishop) {
    std::vector<Attackers> placings;
    for (const Square king : ~Bitboard(pawn)) {
      if (!with_bishop) placings.push_back({pawn, king, std::nullopt});
      for (const Square bishop : with_bishop ? ~Bitboard(pawn) - king : Bitboard())
        placings.push_back({pawn, king, bishop});
    }
    for (bool has_grown = true; has_grown;) {
      has_grown = false;
      for (const Attackers& white : placings) {
        ByColor<Bitboard>& known = lost_[place_of(white)];
        const ByColor<Bitboard> before = known;
        known[Color::White] = with_white_to_move(white);
        known[Color::Black] = with_black_to_move(white);
        has_grown = has_grown || known != before;
      }
    }
  }

  Bitboard with_white_to_move(const Attackers& white) const {
    const auto& [pawn, king, bishop] = white;
    Bitboard wins = by_a_pawn_move(white);
    for (const Square to : king_attacks(king) - white.men()) wins |= lost({pawn, to, bishop}, Color::Black);
    for (const Square to : white.bishop_reach() - white.men()) wins |= lost({pawn, king, to}, Color::Black);
    return wins - white.attacked() - white.men();
  }

  Bitboard by_a_pawn_move(const Attackers& white) const {
    const auto& [pawn, king, bishop] = white;
    const Square ahead = pawn.ahead(Color::White);
    if (white.men().contains(ahead)) return {};
    const Attackers pushed{ahead, king, bishop};
    // A new piece that cannot be taken wins: where a queen would stalemate, a rook does not.
    if (ahead.rank() == Rank::Eighth)
      return ~(pushed.attacked().contains(ahead) ? Bitboard(ahead) : king_attacks(ahead) | ahead);
    Bitboard wins = lost(pushed, Color::Black);
    if (const Square further = ahead.ahead(Color::White); pawn.rank() == Rank::Second && !white.men().contains(further))
      wins |= lost({further, king, bishop}, Color::Black) - ahead;
    return wins;
  }

  Bitboard with_black_to_move(const Attackers& white) const {
    const Bitboard open = ~white.attacked() - white.king;
    Bitboard escapes = open - lost(white, Color::White);
    if (white.bishop) escapes -= lost({white.pawn, white.king, std::nullopt}, Color::White) & *white.bishop;
    const Bitboard not_stalemated = next_to(open) | white.attacked();
    return not_stalemated - next_to(escapes) - white.men() - king_attacks(white.king);
  }

  std::vector<ByColor<Bitboard>> lost_ = std::vector<ByColor<Bitboard>>(std::size_t{24} * 64 * kBishopPlaces);
};

}  // namespace

bool lone_pawn_wins(const Position& position) {
  static const Bitbase kBitbase;
  const Board& board = position.board();
  const Square pawn = board.pieces(Role::Pawn).first();
  const Color side = board.at(pawn)->color;
  const auto turned = [&](Square square) {
    return Square(square.seen_by(side).number() ^ (pawn.file() > File::D ? 7 : 0));
  };
  Attackers white{turned(pawn), turned(board.king(side)), std::nullopt};
  if (const Bitboard bishop = board.pieces(Role::Bishop)) white.bishop = turned(bishop.first());
  return kBitbase.lost(white, position.turn() == side ? Color::White : Color::Black)
      .contains(turned(board.king(!side)));
}

}  // namespace blindspot::analysis
