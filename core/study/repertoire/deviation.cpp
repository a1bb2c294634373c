#include "core/study/repertoire/deviation.hpp"

#include "core/chess/game_facts.hpp"

namespace blindspot::study {

std::optional<Deviation> deviation_in(std::size_t number, const Game& game, const Repertoire& repertoire) {
  const History history = game.history();
  if (repertoire.is_empty() || !history.starts_as_usual() || history.variant() != Variant::Standard)
    return std::nullopt;
  const std::vector<Position> positions = history.positions();
  std::size_t last = 0;  // the last ply with a position of the repertoire
  for (std::size_t ply = 1; ply < positions.size(); ++ply) {
    // The player's own departure counts even if the game came back.
    const Position& before = positions[ply - 1];
    if (last == ply - 1 && before.turn() == repertoire.side() && !repertoire.moves_at(before).empty() &&
        !repertoire.has(before, history.moves()[ply - 1]))
      break;
    if (!repertoire.moves_at(positions[ply]).empty() || repertoire.has(positions[ply - 1], history.moves()[ply - 1]))
      last = ply;
  }
  Deviation deviation{.game = number,
                      .side = repertoire.side(),
                      .opponent = std::string(player_name(game, !repertoire.side())),
                      .date = date_of(game).value_or(""),
                      .history = history.first(last),
                      .meant = repertoire.moves_at(positions[last])};
  if (last == history.plies()) return deviation;
  deviation.played = history.moves()[last];
  if (!deviation.meant.empty())
    deviation.by = positions[last].turn() == repertoire.side() ? Deviation::By::Player : Deviation::By::Opponent;
  return deviation;
}

}  // namespace blindspot::study
