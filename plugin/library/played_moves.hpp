#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/chess/game.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"
#include "core/study/repertoire/opening_record.hpp"
#include "plugin/library/database.hpp"

// What was played in a position, in one person's games.
namespace blindspot::library {

/// The positions of a game's first 25 moves, each with the move that was made, in the form in which they are searched.
std::string path_of(const Game& game);

struct PlayedMove {
  struct InGame {
    Id game = 0;
    std::size_t ply = 0;  ///< how many moves came before it
    std::string opponent;
    std::string date;
    std::string result;
  };

  Move move;
  std::vector<InGame> games;  ///< newest first
  std::size_t won = 0;        ///< by the person
  std::size_t drawn = 0;
  std::size_t lost = 0;
  study::Results results;
};

/// In the games in which they had `side`, whoever is to move. The most frequent comes first.
std::vector<PlayedMove> played_moves(Database& database, Id person, Color side, const Position& position);

/// Of all the games in which they had `side`.
study::Results results_with(Database& database, Id person, Color side);
/// The first `plies` of the newest of those games that start as usual.
study::OpeningRecord opening_record(Database& database, Id person, Color side, std::size_t most_games,
                                    std::size_t plies);

}  // namespace blindspot::library
