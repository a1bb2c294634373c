#pragma once

#include "core/formats/pgn_reader.hpp"
#include "plugin/cli/game_selection.hpp"
#include "plugin/cli/origin.hpp"

namespace blindspot {

struct InputGame {
  Origin origin;
  Game game;
};

/// The chosen games of some PGN files, one at a time. Those that cannot be read are named on the console.
class GameInput {
 public:
  /// Throws before any work is done if a file cannot be opened or a player is not there.
  GameInput(std::vector<std::string> files, Console& console, GameSelection selection = {});

  /// For work that stays linear in a game's length. Otherwise a game far longer than any real one is refused.
  void accept_any_length() { any_length_ = true; }

  /// Absent at the end. Throws IoError then if the input had content but not one game.
  std::optional<InputGame> next();
  /// The chosen games' positions, for a progress line. Absent without a terminal, or if counting would be slow.
  std::optional<double> count_positions();

 private:
  struct Cursor {
    std::size_t next_file = 0;
    std::optional<PgnReader> reader;
    std::size_t index = 0;
    std::size_t index_at_file_start = 0;
  };

  std::optional<PgnRecord> next_record(Cursor& cursor, bool quietly);
  void finish_file(const Cursor& cursor);
  void survey();

  std::vector<std::string> files_;
  Console& console_;
  GameSelection selection_;
  std::map<std::string, std::string> held_;  // pipes that must be read twice
  std::optional<std::map<std::size_t, std::size_t>> chosen_;
  Cursor cursor_;
  std::size_t admitted_ = 0;
  bool file_failed_ = false;
  bool any_length_ = false;
};

/// A pipe or the like, which can be read only once.
bool is_stream(const std::string& file);

/// Throws IoError for the first that cannot be opened. It reads nothing, so that pipes stay whole.
void check_readable(std::span<const std::string> files);

}  // namespace blindspot
