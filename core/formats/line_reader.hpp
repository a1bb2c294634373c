#pragma once

#include <cstddef>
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

  explicit LineReader(ByteSource source);

  /// False at the end. Throws IoError.
  bool next(std::string& line);
  /// Of the line last read, from 1.
  std::size_t line_number() const { return line_number_; }

 private:
  ByteSource source_;
  std::vector<char> buffer_;
  std::span<char> pending_;
  std::size_t line_number_ = 0;
  bool after_carriage_return_ = false;
};

}  // namespace blindspot::formats
