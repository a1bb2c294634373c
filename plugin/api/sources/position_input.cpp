#include "plugin/api/sources/position_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/formats/byte_source.hpp"
#include "core/formats/csv.hpp"
#include "core/puzzles/rating_model.hpp"
#include "engine_bridge/os/file_source.hpp"
#include "plugin/api/sources/row_input.hpp"
#include "plugin/api/sources/text_source.hpp"

namespace blindspot::api {
namespace {

std::uint64_t game_of(const formats::PositionRecord& record, std::size_t file, std::size_t index) {
  std::string url(record.cell("GameUrl").substr(0, record.cell("GameUrl").find('#')));
  replace_all(url, "/black", "");
  if (!url.empty()) return stable_hash(url);
  return (std::uint64_t{file} << 40) + parse_number<std::uint32_t>(record.cell("index")).value_or(index);
}

}  // namespace

PositionInput::PositionInput(std::vector<std::string> files, Job job, Slice slice)
    : files_(std::move(files)), job_(std::move(job)), slice_(slice) {
  for (const std::string& file : files_) add_reader(file, os::file_source(file));
}

PositionInput PositionInput::from_text(const std::string& name, std::string text, Job job) {
  PositionInput input({}, std::move(job));
  input.job_.wants_totals = false;  // counting would read the file again
  input.files_.push_back(name);
  input.add_reader(name, formats::memory_source(std::move(text)));
  return input;
}

void PositionInput::add_reader(const std::string& file, formats::ByteSource source) {
  try {
    readers_.push_back(std::make_unique<formats::PositionReader>(
        text_source(std::move(source), job_), job_.reading.first_move, job_.reading.first_move_remedies));
  } catch (const IoError& error) {
    throw IoError("cannot read " + file + ": " + error.what());
  }
}

void PositionInput::require_one_of(std::span<const std::string> columns) const {
  for (std::size_t at = 0; at < files_.size(); ++at) {
    if (std::none_of(columns.begin(), columns.end(),
                     [&](const std::string& column) { return readers_[at]->has_column(column); }))
      throw IoError(fmt::format("cannot read {}: it has no column named {}", files_[at], join(columns, ", nor ")));
  }
}

std::optional<InputPosition> PositionInput::next() {
  for (; current_ < readers_.size(); ++current_) {
    formats::PositionReader& reader = *readers_[current_];
    try {
      while (auto record = reader.next()) {
        encoding_notice_.check(reader.lines(), files_[current_], job_);
        if (!slice_.takes(++index_)) continue;
        Origin origin{"record", index_, files_[current_], *record ? (*record)->line : record->failure().line};
        if (!*record) {
          refuse(origin, record->cause());
          continue;
        }
        if (reader.seems_opponent_first() && (*record)->unfit.empty() && !std::exchange(has_named_first_move_, true)) {
          job_.tell(Notice{"the solutions end on the other side's move; if they begin with the opponent's move, " +
                               job_.reading.first_move_remedies.opponent,
                           origin.file, origin.line});
        }
        origin.game = game_of(**record, current_, index_);
        return InputPosition{std::move(origin), std::move(**record)};
      }
    } catch (const IoError& error) {
      job_.tell(Refused{files_[current_], index_ == 0 ? 1 : reader.lines().line_number() + 1, error.what()});
      file_failed_ = true;
    }
  }
  if (index_ == 0 && file_failed_) throw IoError("no position could be read");
  return std::nullopt;
}

std::optional<InputPosition> PositionInput::next_puzzle(bool may_be_bare) {
  while (auto input = next()) {
    const formats::PositionRecord& record = input->record;
    if (record.unfit.empty() && (may_be_bare || !record.puzzle.solution.empty())) return input;
    refuse(input->origin,
           record.unfit.empty() ? "it has no solution; `puzzles rate` with an engine finds one" : record.unfit);
  }
  return std::nullopt;
}

std::optional<double> PositionInput::count() const {
  return reader().format() == formats::PositionReader::Format::Pgn ? std::nullopt : count_rows(files_, job_, slice_);
}

Expected<int> rating_of(const formats::PositionRecord& record) {
  const auto rating = formats::parse_decimal(record.cell("Rating"));
  if (!rating || *rating < 100 || *rating > 4000)
    return Problem{fmt::format("Rating is {}, not a plain number from 100 to 4000", in_quotes(record.cell("Rating")))};
  return static_cast<int>(std::lround(*rating));
}

Expected<bool> is_difficult(const formats::PositionRecord& record, std::span<const std::string> columns) {
  for (const std::string& column : columns) {
    const std::string cell = to_lower(record.cell(column));
    if (cell.empty()) continue;
    if (column == "Rating") {
      const auto rating = rating_of(record);
      return rating ? Expected<bool>(*rating > puzzles::kDifficultAbove) : rating.failure();
    }
    if (cell != "easy" && cell != "difficult")
      return Problem{fmt::format("{} is {}, not easy or difficult", column, in_quotes(cell))};
    return cell == "difficult";
  }
  return Problem{"it has no " + join(columns, ", nor ")};
}

}  // namespace blindspot::api
