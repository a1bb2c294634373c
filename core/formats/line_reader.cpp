#include "core/formats/line_reader.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <utility>

#include "core/base/error.hpp"
#include "core/formats/encoding.hpp"

namespace blindspot::formats {

LineReader::LineReader(ByteSource source, CutLine cut_line)
    : source_(decoded(decompressed(std::move(source)))), cut_line_(cut_line), buffer_(1 << 16) {}

bool LineReader::next(std::string& line) {
  if (!ahead_.empty()) {
    line = std::move(ahead_.front());
    ahead_.pop_front();
  } else if (!read(line)) {
    if (fault_) throw IoError(*fault_);
    return false;
  }
  ++line_number_;
  return true;
}

const std::string* LineReader::ahead(std::size_t count) {
  while (ahead_.size() <= count) {
    std::string line;
    if (!read(line)) return nullptr;
    ahead_.push_back(std::move(line));
  }
  return &ahead_[count];
}

/// False at the end, and at a fault, which it keeps for later.
bool LineReader::read(std::string& line) {
  line.clear();
  if (fault_) return false;
  try {
    if (!read_bytes(line)) return false;
  } catch (const IoError& error) {
    fault_ = error.what();
    if (cut_line_ == CutLine::Dropped || line.empty() || line.size() > kLongestLineBytes) return false;
  }
  if (!mend_to_utf8(line) && !first_line_not_unicode_) first_line_not_unicode_ = line_number_ + ahead_.size() + 1;
  return true;
}

bool LineReader::read_bytes(std::string& line) {
  while (true) {
    if (pending_.empty()) pending_ = std::span(buffer_).first(source_(buffer_));
    if (pending_.empty()) return !line.empty();
    if (std::exchange(after_carriage_return_, false) && pending_.front() == '\n') pending_ = pending_.subspan(1);
    const auto end = std::find_if(pending_.begin(), pending_.end(), [](char c) { return c == '\n' || c == '\r'; });
    line.append(pending_.begin(), end);
    if (line.size() > kLongestLineBytes) throw IoError("a line is longer than 16 MB");
    if (end != pending_.end()) {
      after_carriage_return_ = *end == '\r';
      pending_ = {end + 1, pending_.end()};
      return true;
    }
    pending_ = {};
  }
}

}  // namespace blindspot::formats
