#include "plugin/library/annotating.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"
#include "core/chess/notes.hpp"
#include "core/chess/provenance.hpp"
#include "core/chess/remarks.hpp"
#include "core/formats/pgn_writer.hpp"
#include "core/openings/book.hpp"

namespace blindspot::library {
namespace {

/// Ours, so that a title takes the place of none of the PGN's own tags.
constexpr const char* kTitleTag = "Title";

bool has_same_moves(const Variation& a, const Variation& b) {
  return std::equal(a.moves.begin(), a.moves.end(), b.moves.begin(), b.moves.end(),
                    [](const GameMove& one, const GameMove& other) { return one.move == other.move; });
}

/// As it will be read back, so that its basis is that of the stored game.
SavedNotes with_notes(Game game, Variation edited, const std::string& basis) {
  const bool is_merged = basis != basis_of_notes(game);
  keep_commands(edited, game.main_line);
  if (is_merged) {
    merge_lines(game.main_line, edited);
  } else {
    game.main_line = std::move(edited);
  }
  return {StoredGame{.pgn = formats::to_pgn(game)}.game(), is_merged};
}

}  // namespace

std::string basis_of_notes(const Game& game) {
  return fmt::format("{:016x}", stable_hash(formats::to_pgn({{}, game.start, game.variant, game.main_line})));
}

SavedNotes put_game_notes(Library& library, Id game, Variation edited, const std::string& basis) {
  SavedNotes saved;
  library.database.edit([&] {
    const Game before = library.games.get_live(game).game();
    saved = with_notes(before, std::move(edited), basis);
    if (!has_same_moves(saved.game.main_line, before.main_line))
      throw UsageError("the game has other moves; open it again");
    library.games.put_notes(game, saved.game);
  });
  return saved;
}

SavedNotes put_analysis_notes(Library& library, Id analysis, Variation edited, const std::string& basis) {
  SavedNotes saved;
  library.database.edit([&] {
    Sheet sheet = library.sheets.get(Sheet::Kind::Analysis, analysis);
    Game before = sheet.game();
    if (!has_same_moves(edited, before.main_line)) before.result = "*";
    saved = with_notes(std::move(before), std::move(edited), basis);
    sheet.pgn = formats::to_pgn(saved.game);
    library.sheets.put(sheet);
  });
  return saved;
}

void rename_analysis(Library& library, Id analysis, const std::string& title) {
  library.database.edit([&] {
    Sheet sheet = library.sheets.get(Sheet::Kind::Analysis, analysis);
    Game game = sheet.game();
    game.set_tag(kTitleTag, printable(trim(title)));
    sheet.pgn = formats::to_pgn(game);
    library.sheets.put(sheet);
  });
}

std::string title_of(const Game& analysis) {
  for (const char* tag : {kTitleTag, "ChapterName"}) {
    if (!analysis.tag(tag).empty()) return std::string(analysis.tag(tag));
  }
  if (!is_blank_tag(analysis.tag("White")) && !is_blank_tag(analysis.tag("Black")))
    return fmt::format("{} – {}", analysis.tag("White"), analysis.tag("Black"));
  if (!is_blank_tag(analysis.tag("Event"))) return std::string(analysis.tag("Event"));
  const auto opening = openings::opening_of(analysis.history());
  return opening ? std::string(opening->name) : "A position";
}

}  // namespace blindspot::library
