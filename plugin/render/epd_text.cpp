#include "plugin/render/epd_text.hpp"

#include <fmt/core.h>

#include <span>

#include "core/base/text.hpp"
#include "core/chess/fen.hpp"

namespace blindspot::render {

std::string game_epd(std::size_t index, const Game& game, bool every_position) {
  const auto positions = game.history().positions();
  std::string lines;
  for (std::size_t ply = every_position ? 0 : positions.size() - 1; ply < positions.size(); ++ply) {
    const std::string fen = to_fen(positions[ply], game.variant);
    const auto fields = words(fen);
    lines += fmt::format("{} hmvc {}; fmvn {}; id \"game {} ply {}\";\n", join(std::span(fields).first(4), " "),
                         fields[4], fields[5], index, ply);
  }
  return lines;
}

}  // namespace blindspot::render
