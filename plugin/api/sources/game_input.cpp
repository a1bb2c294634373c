#include "plugin/api/sources/game_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "core/base/error.hpp"
#include "core/formats/byte_source.hpp"
#include "core/formats/game_survey.hpp"
#include "core/formats/line_reader.hpp"
#include "core/formats/pgn_lexer.hpp"
#include "core/formats/pgn_parser.hpp"
#include "engine_bridge/os/file_source.hpp"
#include "plugin/api/sources/sites/fetch.hpp"
#include "plugin/api/sources/text_source.hpp"

namespace blindspot::api {
namespace {

/// Each position is given to the models with all the moves before it, so some of the work grows with the square of a
/// game's length. Up to here, that share stays small.
constexpr std::size_t kMostPliesAnalysed = 2000;

const formats::GameFilter& checked(const formats::GameFilter& filter) {
  filter.check();
  return filter;
}

}  // namespace

bool is_stream(const std::string& file) {
  std::error_code ignored;
  return file == "-" || std::filesystem::is_other(file, ignored);
}

void check_readable(std::span<const std::string> files) {
  for (const std::string& file : files) {
    if (!is_stream(file) && !is_site_source(file)) os::file_source(file);
  }
}

GameTexts fetch_sources(std::span<const std::string> files, const formats::GameFilter& filter, const Job& job) {
  check_readable(files);
  GameTexts texts;
  std::size_t failures = 0;
  for (const std::string& source : files) {
    if (!is_site_source(source) || texts.contains(source)) continue;
    Fetched fetched = fetch(source, filter, job);
    if (fetched.failure && fetched.pgn().empty() && ++failures == files.size())
      throw IoError(source + ": " + *fetched.failure);
    if (fetched.failure) job.tell(Refused{source, 0, *fetched.failure});
    texts.emplace(source, fetched.pgn());
  }
  return texts;
}

GameInput::GameInput(const std::vector<std::string>& files, const Job& job, const formats::GameFilter& filter,
                     Slice slice)
    : GameInput(files, fetch_sources(files, checked(filter), job), job, filter, slice) {}

GameInput GameInput::from_text(const std::string& name, std::string text, Job job, formats::GameFilter filter) {
  return {{name}, {{name, std::move(text)}}, std::move(job), std::move(filter), {}};
}

GameInput::GameInput(std::vector<std::string> files, GameTexts texts, Job job, formats::GameFilter filter, Slice slice)
    : files_(std::move(files)),
      job_(std::move(job)),
      filter_(std::move(filter)),
      slice_(slice),
      texts_(std::move(texts)) {
  if (!checked(filter_).needs_survey()) return;
  for (const std::string& file : files_) {
    if (!texts_.contains(file) && !held_.contains(file) && is_stream(file))
      held_.emplace(file, formats::read_all(os::file_source(file)));
  }
  survey();
}

void GameInput::survey() {
  formats::GameSurvey survey(filter_);
  Cursor cursor;
  while (!survey.has_seen_enough()) {
    const auto record = next_record(cursor, true);
    if (!record) break;
    unclear_tags_.add(survey.add(cursor.index, *record), origin_of(cursor, *record));
  }
  survey.check_names();
  unclear_tags_.tell(job_);
  chosen_ = survey.chosen();
}

formats::ByteSource GameInput::open(const std::string& file) const {
  if (texts_.contains(file)) return formats::memory_source(texts_.at(file));
  return text_source(held_.contains(file) ? formats::memory_source(held_.at(file)) : os::file_source(file), job_);
}

Origin GameInput::origin_of(const Cursor& cursor, const formats::PgnRecord& record) const {
  return {"game", cursor.index, files_[cursor.next_file - 1], record.line, cursor.index};
}

bool GameInput::is_chosen(const formats::PgnRecord& record, const Origin& origin) {
  if (chosen_) return chosen_->contains(origin.index);
  const formats::Admission admission = filter_.admit(record);
  unclear_tags_.add(admission, origin);
  return admission.is_admitted;
}

std::optional<double> GameInput::count_positions() {
  const auto is_quick = [&](const std::string& file) {
    std::error_code ignored;
    if (texts_.contains(file) || held_.contains(file)) return true;
    return !is_stream(file) && (filter_.first || std::filesystem::file_size(file, ignored) < (50 << 20));
  };
  if (!job_.wants_totals) return std::nullopt;
  if (!chosen_ && std::all_of(files_.begin(), files_.end(), is_quick)) survey();
  if (!chosen_) return std::nullopt;
  double positions = 0;
  for (const auto& [index, plies] : *chosen_) positions += slice_.takes(index) ? static_cast<double>(plies + 1) : 0;
  return positions;
}

std::optional<formats::PgnRecord> GameInput::next_record(Cursor& cursor, bool quietly) {
  while (cursor.reader || cursor.next_file < files_.size()) {
    try {
      if (!cursor.reader) {
        const std::string& file = files_[cursor.next_file++];
        cursor.index_at_file_start = cursor.index;
        cursor.reader.emplace(open(file));
      }
      if (auto record = cursor.reader->next()) {
        ++cursor.index;
        encoding_notice_.check(cursor.reader->lines(), files_[cursor.next_file - 1], job_);
        return record;
      }
      if (!quietly) finish_file(cursor);
    } catch (const IoError& error) {
      const std::size_t line = cursor.reader ? cursor.reader->lines().line_number() + 1 : 1;
      if (!quietly) job_.tell(Refused{files_[cursor.next_file - 1], line, error.what()});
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
    return job_.tell(Notice{"passed over text outside any game" + more, file, cursor.reader->first_line_skipped()});
  }
  job_.tell(Refused{file, 1, "it is not PGN"});
  file_failed_ = true;
}

std::optional<InputGame> GameInput::next() {
  while (!filter_.first || admitted_ < *filter_.first) {
    const auto record = next_record(cursor_, false);
    if (!record) break;
    const Origin origin = origin_of(cursor_, *record);
    if (!is_chosen(*record, origin)) continue;
    ++admitted_;
    if (!slice_.takes(cursor_.index)) continue;
    auto game = formats::parse_game(*record);
    if (game && !any_length_ && game->main_line.moves.size() > kMostPliesAnalysed)
      game = formats::Refusal{record->line, "it has more than 1,000 moves, which is too many to analyse"};
    if (game && seen_ && !seen_->add_if_new(*game)) {
      ++duplicates_;
      continue;
    }
    if (game) {
      for (const Doubt& doubt : game->doubts)
        job_.tell(Notice{fmt::format("game {}: {}", origin.index, doubt.text), origin.file, doubt.line});
      const ByColor<bool> judged = filter_.sides(*game);
      return InputGame{origin, std::move(*game), judged};
    }
    job_.tell(Refused{origin.file, game.failure().line, origin.refusal(game.cause())});
  }
  unclear_tags_.tell(job_);
  if (duplicates_ > 0)
    job_.tell(Notice{fmt::format("games that came again are counted once ({})", std::exchange(duplicates_, 0))});
  if (cursor_.index == 0 && file_failed_) throw IoError("no game could be read");
  if (admitted_ == 0)
    job_.tell(Notice{cursor_.index == 0 ? "the input holds no games" : "no game fits the choice of games"});
  return std::nullopt;
}

}  // namespace blindspot::api
