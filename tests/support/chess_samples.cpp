#include "tests/support/chess_samples.hpp"

#include <stdexcept>
#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/legal_moves.hpp"

namespace blindspot {

History game_of(std::string_view fen, std::string_view uci_moves) {
  auto history = History::parse(fen, uci_moves);
  if (!history) throw std::runtime_error(history.cause());
  return *history;
}

History random_game(Random& random, Variant variant, std::size_t most_plies) {
  std::string white = "RNBQKBNR";
  while (variant == Variant::Chess960) {
    std::vector<char> pieces(white.begin(), white.end());
    random.shuffle(pieces);
    white.assign(pieces.begin(), pieces.end());
    if (white.find('R') < white.find('K') && white.find('K') < white.rfind('R')) break;
  }
  History game(*parse_fen(to_lower(white) + "/pppppppp/8/8/8/8/PPPPPPPP/" + white + " w KQkq -", variant), variant);
  while (game.plies() < most_plies && has_legal_move(game.current())) {
    const auto moves = legal_moves(game.current());
    game.play(moves.back().is_castling() && random.chance(0.3) ? moves.back() : moves[random.below(moves.size())]);
  }
  return game;
}

}  // namespace blindspot
