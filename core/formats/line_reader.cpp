#include "core/formats/line_reader.hpp"

#include <algorithm>
#include <utility>

#include "core/base/error.hpp"
#include "core/formats/encoding.hpp"

namespace blindspot::formats {

LineReader::LineReader(ByteSource source)
    : source_(from_utf16_if_so(decompressed(std::move(source)))), buffer_(1 << 16) {}

bool LineReader::next(std::string& line) {
  line.clear();
  while (true) {
    if (pending_.empty()) pending_ = std::span(buffer_).first(source_(buffer_));
    if (pending_.empty()) {
      if (line.empty()) return false;
      break;
    }
    if (std::exchange(after_carriage_return_, false) && pending_.front() == '\n') pending_ = pending_.subspan(1);
    const auto end = std::find_if(pending_.begin(), pending_.end(), [](char c) { return c == '\n' || c == '\r'; });
    line.append(pending_.begin(), end);
    if (line.size() > kLongestLineBytes) throw IoError("a line is longer than 16 MB");
    if (end != pending_.end()) {
      after_carriage_return_ = *end == '\r';
      pending_ = {end + 1, pending_.end()};
      break;
    }
    pending_ = {};
  }
  ++line_number_;
  mend_to_utf8(line);
  return true;
}

}  // namespace blindspot::formats
