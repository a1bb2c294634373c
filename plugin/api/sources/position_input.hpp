#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/expected.hpp"
#include "core/formats/position_reader.hpp"
#include "core/formats/position_record.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/sources/origin.hpp"
#include "plugin/api/sources/text_source.hpp"

namespace blindspot::api {

struct InputPosition {
  Origin origin;
  formats::PositionRecord record;
};

/// The positions or puzzles of some files, one at a time. Those that cannot be read are told to the job as Refused.
class PositionInput {
 public:
  /// Throws IoError at once if a file cannot be opened.
  PositionInput(std::vector<std::string> files, Job job = {}, Slice slice = {});

  /// From a file's bytes in memory. `name` stands for it in messages.
  static PositionInput from_text(const std::string& name, std::string text, Job job = {});

  /// Of the first file.
  const formats::PositionReader& reader() const { return *readers_.front(); }
  /// Throws IoError unless every file has one of these columns.
  void require_one_of(std::span<const std::string> columns) const;

  /// Absent at the end. Throws IoError then if a file failed and there was no record at all.
  std::optional<InputPosition> next();
  /// Also refuses what is no puzzle, and a position without a solution unless `may_be_bare`.
  std::optional<InputPosition> next_puzzle(bool may_be_bare = false);
  void refuse(const Origin& origin, const std::string& cause) { job_.tell(origin.refused(cause)); }

  /// For a progress line. Absent unless the job wants totals, for pipes and for PGN.
  std::optional<double> count() const;

 private:
  void add_reader(const std::string& file, formats::ByteSource source);

  std::vector<std::string> files_;
  std::vector<std::unique_ptr<formats::PositionReader>> readers_;
  std::size_t current_ = 0;
  std::size_t index_ = 0;
  bool file_failed_ = false;
  bool has_named_first_move_ = false;
  EncodingNotice encoding_notice_;
  Job job_;
  Slice slice_;
};

/// From the `Rating` column.
Expected<int> rating_of(const formats::PositionRecord& record);
/// From the first of these columns that is filled: `Rating`, above 1500; or one that says `easy` or `difficult`.
Expected<bool> is_difficult(const formats::PositionRecord& record, std::span<const std::string> columns);
}  // namespace blindspot::api
