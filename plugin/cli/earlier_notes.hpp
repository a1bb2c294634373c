#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/chess/game.hpp"
#include "core/formats/game_identity.hpp"

namespace blindspot::cli {

/// The notes that the user has typed into an annotated file, which is about to be written anew.
class EarlierNotes {
 public:
  EarlierNotes() = default;
  /// Throws IoError if the file holds notes of ours and a game that cannot be read, since that may hold the user's too.
  explicit EarlierNotes(const std::string& file);

  /// Returns whether the game got notes that it lacked.
  bool carry_into(Game& game);
  /// The PGN of the games with such notes that have not come again.
  std::string others() const;
  std::size_t games() const { return games_.size(); }

 private:
  struct Noted {
    Game game;  // without our notes
    std::string pgn;
    bool has_come = false;
  };

  std::vector<Noted> games_;
  formats::GameIndex index_;
};

}  // namespace blindspot::cli
