#include "plugin/cli/game_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "core/error.hpp"
#include "core/formats/pgn_parser.hpp"

namespace blindspot {
namespace {

/// Each position is given to the models with all the moves before it, so some of the work grows with the square of a
/// game's length. Up to here, that share stays small.
constexpr std::size_t kMostPliesAnalysed = 2000;

/// The main line's, without playing them.
std::size_t count_plies(const PgnRecord& record) {
  std::size_t plies = 0;
  int depth = 0;
  for (const PgnToken& token : record.movetext) {
    depth += token.kind == PgnToken::Kind::Open ? 1 : token.kind == PgnToken::Kind::Close ? -1 : 0;
    if (depth == 0 && token.kind == PgnToken::Kind::Move) ++plies;
  }
  return plies;
}

}  // namespace

bool is_stream(const std::string& file) {
  std::error_code ignored;
  return file == "-" || std::filesystem::is_other(file, ignored);
}

void check_readable(std::span<const std::string> files) {
  for (const std::string& file : files) {
    if (!is_stream(file)) file_source(file);
  }
}

GameInput::GameInput(std::vector<std::string> files, Console& console, GameSelection selection)
    : files_(std::move(files)), console_(console), selection_(std::move(selection)) {
  check_readable(files_);
  if (!selection_.needs_survey()) return;
  for (const std::string& file : files_) {
    if (is_stream(file)) held_.emplace(file, read_all(file_source(file)));
  }
  survey();
}

void GameInput::survey() {
  GameSurvey survey(selection_);
  Cursor cursor;
  while (!survey.has_seen_enough()) {
    const auto record = next_record(cursor, true);
    if (!record) break;
    survey.add(cursor.index, Game{record->tags}, count_plies(*record));
  }
  survey.check_players();
  chosen_ = survey.chosen();
}

std::optional<double> GameInput::count_positions() {
  const auto is_quick = [&](const std::string& file) {
    std::error_code ignored;
    return !is_stream(file) && (selection_.first || std::filesystem::file_size(file, ignored) < (50 << 20));
  };
  if (!console_.is_terminal()) return std::nullopt;
  if (!chosen_ && std::all_of(files_.begin(), files_.end(), is_quick)) survey();
  if (!chosen_) return std::nullopt;
  double positions = 0;
  for (const auto& [index, plies] : *chosen_)
    positions += selection_.shard.takes(index) ? static_cast<double>(plies + 1) : 0;
  return positions;
}

std::optional<PgnRecord> GameInput::next_record(Cursor& cursor, bool quietly) {
  while (cursor.reader || cursor.next_file < files_.size()) {
    try {
      if (!cursor.reader) {
        const std::string& file = files_[cursor.next_file++];
        cursor.index_at_file_start = cursor.index;
        cursor.reader.emplace(held_.contains(file) ? memory_source(held_.at(file)) : file_source(file));
      }
      if (auto record = cursor.reader->next()) {
        ++cursor.index;
        return record;
      }
      if (!quietly) finish_file(cursor);
    } catch (const IoError& error) {
      const std::size_t line = cursor.reader ? cursor.reader->line_number() + 1 : 1;
      if (!quietly) console_.refuse(files_[cursor.next_file - 1], {line, error.what()});
      file_failed_ = true;
    }
    cursor.reader.reset();
  }
  return std::nullopt;
}

void GameInput::finish_file(const Cursor& cursor) {
  const std::string& file = files_[cursor.next_file - 1];
  const std::size_t skipped = cursor.reader->lines_skipped();
  if (skipped == 0) return;
  if (cursor.index > cursor.index_at_file_start) {
    const std::string more = skipped == 1 ? "" : fmt::format(", and {} more such lines", skipped - 1);
    return console_.note(file, cursor.reader->first_line_skipped(), "passed over text outside any game" + more);
  }
  console_.refuse(file, {1, "it is not PGN"});
  file_failed_ = true;
}

std::optional<InputGame> GameInput::next() {
  while (!selection_.first || admitted_ < *selection_.first) {
    const auto record = next_record(cursor_, false);
    if (!record) break;
    if (chosen_ ? !chosen_->contains(cursor_.index) : !selection_.admits(Game{record->tags})) continue;
    ++admitted_;
    if (!selection_.shard.takes(cursor_.index)) continue;
    const Origin origin{"game", cursor_.index, files_[cursor_.next_file - 1], record->line, cursor_.index};
    auto game = parse_game(*record);
    if (game && !any_length_ && game->main_line.moves.size() > kMostPliesAnalysed)
      game = Refusal{record->line, "it has more than 1,000 moves, which is too many to analyse"};
    if (game && game->doubt)
      console_.note(origin.file, game->doubt->line, fmt::format("game {}: {}", origin.index, game->doubt->text));
    if (game) return InputGame{origin, std::move(*game)};
    console_.refuse(origin.file, {game.failure().line, origin.refusal(game.cause())});
  }
  if (cursor_.index == 0 && file_failed_) throw IoError("no game could be read");
  if (admitted_ == 0)
    console_.note(cursor_.index == 0 ? "the input holds no games" : "no game fits the choice of games");
  return std::nullopt;
}

}  // namespace blindspot
