#include "plugin/cli/earlier_notes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <system_error>
#include <utility>

#include "core/base/error.hpp"
#include "core/chess/notes.hpp"
#include "core/formats/line_reader.hpp"
#include "core/formats/pgn_lexer.hpp"
#include "core/formats/pgn_parser.hpp"
#include "core/formats/pgn_reader.hpp"
#include "core/formats/pgn_writer.hpp"
#include "core/review/own_notes.hpp"
#include "plugin/api/files.hpp"

namespace blindspot::cli {

EarlierNotes::EarlierNotes(const std::string& file) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored)) return;
  const auto is_ours = [](const formats::PgnToken& token) { return review::has_receipt(token.text); };
  formats::PgnReader reader(api::file_source(file));
  bool is_annotated = false;
  std::optional<formats::Refusal> unreadable;
  while (const auto record = reader.next()) {
    is_annotated = is_annotated || std::any_of(record->movetext.begin(), record->movetext.end(), is_ours);
    if (!is_annotated) continue;
    auto game = formats::parse_game(*record);
    if (!game && !unreadable) unreadable = game.failure();
    if (!game || !review::has_later_notes(*game)) continue;
    std::string pgn = formats::to_pgn(*game);
    review::strip_notes(*game);
    index_.add(formats::identity_of(*game));
    games_.push_back({std::move(*game), std::move(pgn)});
  }
  if (unreadable)
    throw IoError(fmt::format("{}:{}: {}. Your notes in that file could be lost, so mend it, or write to another", file,
                              unreadable->line, unreadable->cause));
}

bool EarlierNotes::carry_into(Game& game) {
  const auto found = index_.find(formats::identity_of(game));
  if (!found) return false;
  Noted& earlier = games_[*found];
  // Moves that were typed in behind the last one would leave the review without its game.
  if (earlier.game.main_line.moves.size() > game.main_line.moves.size()) return false;
  earlier.has_come = true;
  return merge_notes(game.main_line, earlier.game.main_line);
}

std::string EarlierNotes::others() const {
  std::string pgn;
  for (const Noted& earlier : games_) pgn += earlier.has_come ? "" : earlier.pgn;
  return pgn;
}

}  // namespace blindspot::cli
