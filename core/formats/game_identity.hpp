#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/chess/game.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"

// When two records are one game. A site's id decides. Without one, it takes the same moves and no tag that speaks
// against it; a long game is never played twice, so there one tag may be a slip.
namespace blindspot::formats {

/// What tells a game from others. Each text is empty where it is not known.
struct GameIdentity {
  std::string site_id;
  std::string chapter;  ///< of a study, in which several may have the same moves
  std::string start;    ///< as FEN
  std::vector<Move> moves;
  std::string result;
  ByColor<std::string> names;  ///< without capitals, accents and punctuation
  std::string day;             ///< as far as it is known, as in "2024.05"
  std::string utc_time;
  std::string local_time;
  std::string round;

  /// Records that may be one game have a key in common. The keys never change, so they may be stored.
  std::vector<std::int64_t> keys() const;
};

GameIdentity identity_of(const Game& game);

enum class Likeness : std::uint8_t {
  Different,
  Corrected,  ///< one game, but for a name, a date or a move that was mended
  Same,
};

Likeness likeness(const GameIdentity& a, const GameIdentity& b);

/// Games by their identity, each with its number in the order of adding.
class GameIndex {
 public:
  /// The likest game that is no different one.
  std::optional<std::size_t> find(const GameIdentity& game) const;
  void add(GameIdentity game);
  /// False, and nothing is added, if the game is there already.
  bool add_if_new(const Game& game);
  std::size_t size() const { return games_.size(); }

 private:
  std::vector<GameIdentity> games_;
  std::map<std::int64_t, std::vector<std::size_t>> by_key_;
};

/// Only the newest so many games with one key are compared, so that the work stays linear.
inline constexpr std::size_t kMostCompared = 32;

}  // namespace blindspot::formats
