#include "core/formats/position_reader.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/game.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"
#include "core/chess/puzzle.hpp"
#include "core/chess/square.hpp"
#include "core/chess/uci_move.hpp"
#include "core/formats/encoding.hpp"
#include "core/formats/epd.hpp"
#include "core/formats/first_move.hpp"
#include "core/formats/pgn_parser.hpp"
#include "core/formats/pgn_writer.hpp"

namespace blindspot::formats {
namespace {

constexpr std::array<std::string_view, 11> kLichessColumns{"PuzzleId",        "FEN",         "Moves",    "Rating",
                                                           "RatingDeviation", "Popularity",  "NbPlays",  "Themes",
                                                           "GameUrl",         "OpeningTags", "DailyDate"};
/// Lichess has added columns behind these over the years, and leaves them out where they are empty.
constexpr std::size_t kOldestLichessWidth = 9;
/// The work on a puzzle grows with the square of its length. Up to here, that share stays small.
constexpr std::size_t kMostPliesOfASolution = 1000;

bool starts_like_uci_move(std::string_view text) {
  return text.size() >= 4 && Square::parse(text.substr(0, 2)) && Square::parse(text.substr(2, 2));
}

bool starts_like_pgn(std::string_view line) {
  return (line.starts_with('[') && line.find('"') != std::string_view::npos) || line.starts_with("1.");
}

Expected<std::vector<Move>> parse_line(Position position, std::string_view text) {
  std::vector<Move> moves;
  for (const auto word : words(text)) {
    const auto move = parse_uci(position, word);
    if (!move) return move.failure();
    position.play(moves.emplace_back(*move));
  }
  return moves;
}

Expected<PositionRecord> from_label(const CsvReader::Row& row) {
  auto history = History::parse(row["fen"], row["moves"]);
  if (!history) return history.failure();
  auto line = parse_line(history->current(), row["line"].empty() ? row["best"] : row["line"]);
  if (!line) return line.failure();
  return PositionRecord{.fen = to_fen(history->current(), history->variant()),
                        .board = history->current().board(),
                        .puzzle = {std::move(*history), std::move(*line)},
                        .solution_is_partial = true};
}

Expected<PositionRecord> from_puzzle(const CsvReader::Row& row, std::string_view column) {
  const auto start = parse_fen(row["fen"]);
  if (!start) return start.failure();
  auto moves = parse_line(*start, row[column]);
  if (!moves) return moves.failure();
  return PositionRecord{
      .fen = std::string(row["fen"]), .board = start->board(), .puzzle = {History(*start), std::move(*moves)}};
}

/// Takes the first move of the record's line, which `what` names, as the opponent's.
void play_first_move(PositionRecord& record, const std::string& what, const std::string& remedy) {
  auto& solution = record.puzzle.solution;
  if (solution.size() < 2) {
    record.unfit = "it has no solution: " + what + " needs the opponent's move, and then the solver's";
  } else if (solution.size() % 2 == 1) {
    record.unfit = what + " ends on the opponent's move; if the solver moves first, " + remedy;
  }
  if (solution.empty()) return;
  record.puzzle.history.play(solution.front());
  solution.erase(solution.begin());
}

PositionRecord from_game(const Game& game) {
  PositionRecord record{.fen = to_fen(game.start, game.variant),
                        .board = game.start.board(),
                        .puzzle = {History(game.start, game.variant)}};
  for (const GameMove& node : game.main_line.moves) {
    if (node.move.is_null()) {
      record.unfit = "a solution cannot pass";
      break;
    }
    record.puzzle.solution.push_back(node.move);
  }
  if (game.tag("FEN").empty())
    record.unfit = "it is a whole game, with no FEN tag; `puzzles mine` finds puzzles in games";
  record.cells = {{"PuzzleId", std::string(game.tag(game.tag("PuzzleId").empty() ? "Event" : "PuzzleId"))},
                  {"FEN", record.fen}};
  record.text = to_pgn(game);
  return record;
}

}  // namespace

std::string_view PositionRecord::cell(std::string_view column) const {
  const auto found =
      std::find_if(cells.begin(), cells.end(), [&](const Tag& tag) { return same_column(tag.name, column); });
  return found == cells.end() ? std::string_view() : found->value;
}

PositionReader::PositionReader(ByteSource source, FirstMove first_move, FirstMoveRemedies remedies)
    : first_move_(first_move), remedies_(std::move(remedies)) {
  source = decoded(decompressed(std::move(source)));
  LineReader head(memory_source(peek(source, 1 << 16)));
  for (std::string whole; head.next(whole);) {
    const std::string_view line = trim(whole);
    if (line.starts_with('#') || line.starts_with("//")) continue;
    if (starts_like_pgn(line)) break;
    if (open_as_table(line, source)) {
      columns_ = table_->header();
      if (format_ == Format::Puzzles && first_move == FirstMove::Solver) format_ = Format::Positions;
      if (format_ == Format::Positions && first_move == FirstMove::Opponent) format_ = Format::Puzzles;
      return;
    }
    if (starts_like_fen(line)) {
      format_ = Format::Epd;
      first_record_line_ = head.line_number();
      lines_ = std::make_unique<LineReader>(std::move(source));
      return;
    }
  }
  games_ = std::make_unique<PgnReader>(std::move(source));
}

bool PositionReader::open_as_table(std::string_view line, ByteSource& source) {
  for (const char separator : kCsvSeparators) {
    const auto cells = split_row(line, separator).value_or(std::vector<std::string>());
    const auto names = [&](std::string_view column) {
      return std::any_of(cells.begin(), cells.end(),
                         [&](const std::string& cell) { return same_column(cell, column); });
    };
    if (names("fen") || (names("moves") && names("best"))) {
      format_ = !names("moves") ? Format::Positions : names("best") ? Format::Labels : Format::Puzzles;
      table_ = std::make_unique<CsvReader>(std::move(source),
                                           std::array<std::string_view, 1>{names("fen") ? "fen" : "best"});
      if (cells.size() > kOldestLichessWidth && same_column(cells[kOldestLichessWidth], "OpeningTags") &&
          cells.size() <= kLichessColumns.size())
        table_->accept_rows_from(kOldestLichessWidth);
      return true;
    }
    for (std::size_t at = 0; at < 2 && at + 1 < cells.size(); ++at) {
      if (!starts_like_fen(cells[at]) || !starts_like_uci_move(cells[at + 1])) continue;
      std::vector<std::string> header(kLichessColumns.begin() + (at == 0 ? 1 : 0), kLichessColumns.end());
      const bool is_whole = at == 1 && cells.size() >= kOldestLichessWidth;
      header.resize(is_whole ? std::max(cells.size(), kOldestLichessWidth + 1) : cells.size());
      format_ = Format::Puzzles;
      table_ = std::make_unique<CsvReader>(std::move(source), separator, std::move(header));
      if (is_whole) table_->accept_rows_from(kOldestLichessWidth);
      return true;
    }
  }
  return false;
}

bool PositionReader::has_column(std::string_view column) const {
  return std::any_of(columns_.begin(), columns_.end(),
                     [&](const std::string& name) { return same_column(name, column); });
}

const LineReader& PositionReader::lines() const {
  if (table_) return table_->lines();
  return games_ ? games_->lines() : *lines_;
}

Expected<PositionRecord, Refusal> PositionReader::placed(Expected<PositionRecord> record, std::size_t line) {
  if (!record) return Refusal{line, record.cause()};
  record->line = line;
  const Puzzle& puzzle = record->puzzle;
  if (puzzle.solution.size() > kMostPliesOfASolution) return Refusal{line, "its line has more than 500 moves"};
  if (!record->unfit.empty() || record->solution_is_partial) return std::move(*record);
  if (format_ == Format::Puzzles) {
    play_first_move(*record, has_column("Moves") ? "Moves" : "Solution", remedies_.solver);
  } else if (first_move_ == FirstMove::Opponent && !puzzle.solution.empty()) {
    play_first_move(*record, "its line", remedies_.solver);
    // Results give this FEN beside a solution that starts with the solver's move.
    record->cells[1].value = to_fen(puzzle.position(), puzzle.history.variant());
  } else if (!puzzle.solution.empty()) {
    const bool is_even = puzzle.solution.size() % 2 == 0;
    ++lines_seen_;
    if (is_even && first_move_ == FirstMove::ByFormat) ++lines_of_even_length_;
    if (is_even && is_checkmate(puzzle.after(puzzle.solution.size()).current()))
      record->unfit = "the side that moves first is mated; if that is the opponent, " + remedies_.opponent;
  }
  return std::move(*record);
}

Expected<PositionRecord> PositionReader::from_row(const CsvReader::Row& row) const {
  auto record =
      format_ == Format::Labels ? from_label(row) : from_puzzle(row, has_column("Moves") ? "Moves" : "Solution");
  if (!record) return record;
  record->cells.reserve(columns_.size());
  for (std::size_t at = 0; at < columns_.size(); ++at) record->cells.push_back({columns_[at], row.cells()[at]});
  record->text = csv_line(row.cells());
  return record;
}

std::optional<Expected<PositionRecord, Refusal>> PositionReader::next() {
  if (table_) {
    const auto row = table_->next();
    if (!row) return std::nullopt;
    if (!*row) return row->failure();
    return placed(from_row(**row), (*row)->line());
  }
  if (games_) {
    const auto text = games_->next();
    if (!text && games_->lines_skipped() > 0 && first_record_line_ == 0)
      throw IoError("it is not CSV with a FEN column, EPD, a list of FENs or PGN");
    if (!text) return std::nullopt;
    first_record_line_ = text->line;
    const auto game = parse_game(*text);
    if (!game) return game.failure();
    return placed(from_game(*game), text->line);
  }
  for (std::string whole; lines_->next(whole);) {
    const std::string_view line = trim(whole);
    const bool is_blank = line.find_first_not_of(",;\t \"") == std::string_view::npos;
    if (is_blank || line.starts_with('#') || line.starts_with("//") || lines_->line_number() < first_record_line_)
      continue;
    auto record = parse_epd(line);
    if (record) record->cells = {{"PuzzleId", record->cells[0].value}, {"FEN", record->fen}};
    return placed(std::move(record), lines_->line_number());
  }
  return std::nullopt;
}

}  // namespace blindspot::formats
