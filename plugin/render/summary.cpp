#include "plugin/render/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "core/analysis/game_analysis.hpp"
#include "core/base/text.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/san.hpp"
#include "core/review/note.hpp"

namespace blindspot::render {
namespace {

std::string counted(int count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string side_line(const review::Review& review, Color side) {
  std::array<int, 3> judged{};
  int only_moves = 0;
  int found = 0;
  double expected = 0;
  for (std::size_t ply = 0; ply < review.analysis.plies(); ++ply) {
    if (review.analysis.mover(ply) != side) continue;
    const analysis::MoveLabels& labels = review.analysis.labels[ply];
    if (labels.judgement) ++judged[static_cast<std::size_t>(*labels.judgement)];
    if (!labels.only_move) continue;
    ++only_moves;
    found += labels.missed ? 0 : 1;
    expected += 1 - *review.miss_chance(ply);
  }
  std::string line = fmt::format("  {}: accuracy {:.0f}%; {}, {}, {}", name(side), *review.accuracy(side),
                                 counted(judged[0], "inaccuracy", "inaccuracies"),
                                 counted(judged[1], "mistake", "mistakes"), counted(judged[2], "blunder", "blunders"));
  if (only_moves > 0)
    line += fmt::format("; found {} of {} (peers: {:.1f})", found, counted(only_moves, "only move", "only moves"),
                        expected);
  return line + '\n';
}

std::string moment_lines(const review::Review& review, std::size_t ply, const review::Note& note) {
  constexpr std::array<std::string_view, 7> kMarks{"", "!", "?", "!!", "??", "!?", "?!"};
  constexpr std::size_t kIndent = 18;
  constexpr std::size_t kWidth = 100;
  const Position& position = review.analysis.positions[ply];
  std::string line = fmt::format("  {} {}{}", move_number_text(position), to_san(position, review.analysis.played(ply)),
                                 kMarks[note.glyph ? static_cast<std::size_t>(*note.glyph) : 0]);
  line.resize(std::max(line.size(), kIndent), ' ');
  std::string lines;
  for (const auto word : words(note.text)) {
    if (line.size() + 1 + word.size() > kWidth) lines += std::exchange(line, std::string(kIndent, ' ')) + '\n';
    line.append(" ").append(word);
  }
  return lines + line + '\n';
}

}  // namespace

std::string game_summary(std::size_t index, const Game& game, const review::Review& review) {
  const auto player = [&](Color side) {
    return player_name(game, side).empty() ? std::string(name(side)) : printable(player_name(game, side));
  };
  std::string text =
      fmt::format("Game {}: {} - {}, {}\n", index, player(Color::White), player(Color::Black), game.result);
  for (const Color side : kColors) {
    if (review.accuracy(side)) text += side_line(review, side);
  }

  constexpr std::size_t kMostMoments = 5;
  std::vector<std::pair<std::size_t, review::Note>> positions;
  for (std::size_t ply = 0; ply < review.analysis.plies(); ++ply) {
    if (review::Note note = review::note_on_move(review, ply); note.weight > 0)
      positions.emplace_back(ply, std::move(note));
  }
  std::stable_sort(positions.begin(), positions.end(),
                   [](const auto& a, const auto& b) { return a.second.weight > b.second.weight; });
  positions.resize(std::min(positions.size(), kMostMoments));
  std::sort(positions.begin(), positions.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  for (const auto& [ply, note] : positions) text += moment_lines(review, ply, note);
  return text + '\n';
}

}  // namespace blindspot::render
