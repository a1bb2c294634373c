#include "plugin/cli/summary.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/annotation/note.hpp"
#include "core/chess/san.hpp"
#include "core/text.hpp"

namespace blindspot {
namespace {

std::string counted(int count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string side_line(const Review& review, Color side) {
  std::array<int, 3> judged{};
  int only_moves = 0;
  int found = 0;
  double expected = 0;
  for (std::size_t ply = 0; ply < review.analysis.plies(); ++ply) {
    if (review.analysis.mover(ply) != side) continue;
    const MoveVerdict& verdict = review.analysis.verdicts[ply];
    if (verdict.judgement) ++judged[static_cast<std::size_t>(*verdict.judgement)];
    if (!verdict.only_move) continue;
    ++only_moves;
    found += verdict.missed ? 0 : 1;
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

std::string moment_lines(const Review& review, std::size_t ply, const Note& note) {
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

std::string game_summary(std::size_t index, const Game& game, const Review& review) {
  const auto player = [&](Color side) {
    return player_name(game, side).empty() ? std::string(name(side)) : printable(player_name(game, side));
  };
  std::string text =
      fmt::format("Game {}: {} - {}, {}\n", index, player(Color::White), player(Color::Black), game.result);
  for (const Color side : kColors) {
    if (review.accuracy(side)) text += side_line(review, side);
  }

  constexpr std::size_t kMostMoments = 5;
  std::vector<std::pair<std::size_t, Note>> moments;
  for (std::size_t ply = 0; ply < review.analysis.plies(); ++ply) {
    if (Note note = note_on_move(review, ply); note.weight > 0) moments.emplace_back(ply, std::move(note));
  }
  std::stable_sort(moments.begin(), moments.end(),
                   [](const auto& a, const auto& b) { return a.second.weight > b.second.weight; });
  moments.resize(std::min(moments.size(), kMostMoments));
  std::sort(moments.begin(), moments.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  for (const auto& [ply, note] : moments) text += moment_lines(review, ply, note);
  return text + '\n';
}

}  // namespace blindspot
