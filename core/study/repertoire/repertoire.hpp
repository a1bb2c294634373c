#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/chess/game.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/study/repertoire/opening_record.hpp"

namespace blindspot::study {

/// What one player means to play with one colour. It is kept by position, so transpositions meet.
class Repertoire {
 public:
  struct Entry {
    /// In UCI. On the player's turn they are the chosen moves, the main one first; else the replies that are met.
    std::vector<std::string> moves;
    std::string note;
    friend bool operator==(const Entry&, const Entry&) = default;
  };
  enum class OldMoves : std::uint8_t { Stay, Go };
  /// By the id of the position.
  using Entries = std::map<std::string, Entry>;

  /// What somebody plays is taken from so many of their newest games.
  static constexpr std::size_t kGamesLookedAt = 500;

  Repertoire() = default;
  explicit Repertoire(Color side, Entries entries = {}) : side_(side), entries_(std::move(entries)) {}
  /// The moves that the player keeps coming back to, with more weight on the newer games.
  static Repertoire as_played(const OpeningRecord& record, Color side);

  Color side() const { return side_; }
  const Entries& entries() const { return entries_; }
  bool is_empty() const { return moves_at(Position()).empty(); }
  std::vector<Move> moves_at(const Position& position) const;
  bool has(const Position& position, Move move) const;
  std::string note_at(const Position& position) const;
  /// The positions whose moves `choose` would replace.
  std::vector<Position> replaced_by(const History& line) const;
  /// A way to each position that its moves lead to, the nearest first.
  std::vector<History> positions() const;
  /// The same, without what no line leads to any more.
  Repertoire pruned() const;

  /// Adds those of the line's moves that it lacks.
  void add_line(const History& line);
  /// The same, but the player's new moves, and their last, take the place of the others in those positions.
  void choose(const History& line);
  /// Takes the last move out. What follows it stays known, and is back when the move is.
  void remove(const History& line);
  void set_note(const Position& position, std::string note);

  /// With all variations, and their comments as notes. A move of the player's that it warns against is left out.
  void add_study(const Position& start, const Variation& line, bool is_variation = false);
  /// Takes over all that `other` has, except for the player's own moves where one is chosen here.
  void fill_from(const Repertoire& other);
  /// The same, but the other's choices come first. Returns in how many positions the main move has changed.
  std::size_t overlay(const Repertoire& other, OldMoves old_moves);

  /// As a tree. A line ends where it transposes into an earlier one.
  Variation as_study() const;

  friend bool operator==(const Repertoire&, const Repertoire&) = default;

 private:
  void add(const Position& position, Move move);

  Color side_ = Color::White;
  Entries entries_;
};

using Repertoires = ByColor<Repertoire>;

}  // namespace blindspot::study
