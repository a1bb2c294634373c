#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/formats/byte_source.hpp"

namespace blindspot::formats {

/// Where a record begins, or where reading it went wrong, and why it cannot be used.
struct Refusal {
  std::size_t line = 0;
  std::string cause;
};

/// The one way in for users' text files. It unpacks them, and turns UTF-8, UTF-16 and Windows-1252, with any line
/// ends, into lines of valid UTF-8 without byte order marks.
class LineReader {
 public:
  static constexpr std::size_t kLongestLineBytes = 16 << 20;

  /// What becomes of a line that a fault of the file cuts short.
  enum class CutLine : std::uint8_t { Dropped, Delivered };

  explicit LineReader(ByteSource source, CutLine cut_line = CutLine::Dropped);

  /// False at the end. Throws IoError, once the lines before the fault have been delivered.
  bool next(std::string& line);
  /// A line that `next` has yet to deliver; 0 is the next. Null at the end or at a fault.
  const std::string* ahead(std::size_t count);
  /// Of the line last delivered, from 1.
  std::size_t line_number() const { return line_number_; }
  /// The first line so far with a byte that had to be read as Windows-1252.
  std::optional<std::size_t> first_line_not_unicode() const { return first_line_not_unicode_; }

 private:
  bool read(std::string& line);
  bool read_bytes(std::string& line);

  ByteSource source_;
  CutLine cut_line_;
  std::vector<char> buffer_;
  std::span<char> pending_;
  std::deque<std::string> ahead_;
  std::optional<std::string> fault_;
  std::size_t line_number_ = 0;
  std::optional<std::size_t> first_line_not_unicode_;
  bool after_carriage_return_ = false;
};

}  // namespace blindspot::formats
