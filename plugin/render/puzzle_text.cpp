#include "plugin/render/puzzle_text.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <string_view>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/game.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/puzzle.hpp"
#include "core/chess/san.hpp"
#include "core/chess/uci_move.hpp"
#include "core/formats/csv.hpp"
#include "core/formats/pgn_writer.hpp"
#include "core/puzzles/tag_audit.hpp"

namespace blindspot::render {
namespace {

std::string source_of(const api::InputGame& record, std::size_t ply) {
  for (const char* tag : {"Link", "Site"}) {
    const std::string_view url = record.game.tag(tag);
    if (url.starts_with("http")) return fmt::format("{}#{}", url.substr(0, url.find('#')), ply);
  }
  return fmt::format("game {}#{}", record.origin.index, ply);
}

std::string kind_of(const puzzles::GamePuzzle& found) {
  return std::string(puzzles::kPuzzleKindNames[static_cast<std::size_t>(found.kind)]);
}

}  // namespace

std::string puzzle_csv_header(bool explained) {
  return fmt::format(
      "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags,DailyDate{}\n",
      explained ? ",Kind,Explanation" : "");
}

std::string puzzle_csv(const api::InputGame& record, const puzzles::GamePuzzle& found, bool explained) {
  const History& history = found.puzzle.history;
  std::vector<std::string> cells{position_id(history.current()),
                                 to_fen(history.start(), history.variant()),
                                 to_uci(found.puzzle.after(found.puzzle.solution.size()).moves(), history.variant()),
                                 std::to_string(found.rating.rounded()),
                                 fmt::format("{:.0f}", found.rating.guess.deviation),
                                 "0",
                                 "0",
                                 join(found.themes, " "),
                                 source_of(record, found.ply),
                                 "",
                                 ""};
  if (explained) cells.insert(cells.end(), {kind_of(found), found.explanation});
  return formats::csv_line(cells);
}

std::string puzzle_chapter(const api::InputGame& record, const puzzles::GamePuzzle& found) {
  const History& history = found.puzzle.history;
  const std::string id = position_id(history.current());
  const auto kept = [&](const char* tag, const char* unknown) {
    return Tag{tag, std::string(record.game.tag(tag).empty() ? unknown : record.game.tag(tag))};
  };
  Game chapter{{{"Event", "Puzzle " + id},
                {"Site", source_of(record, found.ply)},
                kept("Date", "????.??.??"),
                kept("Round", "?"),
                kept("White", "?"),
                kept("Black", "?"),
                {"Result", "*"},
                {"SetUp", "1"},
                {"FEN", to_fen(history.current(), history.variant())},
                {"PuzzleId", id},
                {"PuzzleRating", std::to_string(found.rating.rounded())},
                {"PuzzleThemes", join(found.themes, " ")},
                {"PuzzleKind", kind_of(found)}},
               history.current(),
               history.variant()};
  if (history.variant() == Variant::Chess960) chapter.tags.push_back({"Variant", "Chess960"});
  chapter.main_line.comments_before = {
      fmt::format("After {}, {} to play{}.", to_numbered_san(history.start(), history.moves()),
                  name(history.current().turn()), found.kind == puzzles::PuzzleKind::Defence ? " and hold" : "")};
  for (const Move move : found.puzzle.solution) chapter.main_line.moves.push_back({move});
  chapter.main_line.moves.back().comments = {found.explanation};
  return formats::to_pgn(chapter);
}

std::string audit_header() { return "index,PuzzleId,theme,tagged,votes,rule\n"; }

std::string audit_line(const api::DoubtedTag& doubted) {
  const auto digit = [](bool yes) { return yes ? "1" : "0"; };
  const puzzles::TagAudit::Doubt& doubt = doubted.doubt;
  return formats::csv_line(std::vector<std::string>{std::to_string(doubted.index), doubted.puzzle_id, doubt.theme,
                                                    digit(doubt.tagged), fmt::format("{:.2f}", doubt.votes),
                                                    doubt.by_rule ? digit(*doubt.by_rule) : ""});
}

}  // namespace blindspot::render
