#pragma once

#include <set>
#include <string>

#include "core/formats/byte_source.hpp"
#include "core/formats/line_reader.hpp"
#include "plugin/api/job.hpp"

namespace blindspot::api {

/// For any of the readers: the bytes as they are, or unpacked and in UTF-8 if the job names an encoding. Throws
/// IoError.
formats::ByteSource text_source(formats::ByteSource bytes, const Job& job);

/// Says once for each file that it is not Unicode.
class EncodingNotice {
 public:
  void check(const formats::LineReader& lines, const std::string& file, const Job& job);

 private:
  std::set<std::string> told_;
};

}  // namespace blindspot::api
