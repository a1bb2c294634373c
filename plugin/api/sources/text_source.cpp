#include "plugin/api/sources/text_source.hpp"

#include <string>
#include <utility>

#include "core/formats/byte_source.hpp"
#include "core/formats/encoding.hpp"
#include "core/formats/line_reader.hpp"
#include "plugin/api/job.hpp"

namespace blindspot::api {

formats::ByteSource text_source(formats::ByteSource bytes, const Job& job) {
  if (job.reading.encoding.empty()) return bytes;
  return formats::decoded(formats::decompressed(std::move(bytes)), job.reading.encoding);
}

void EncodingNotice::check(const formats::LineReader& lines, const std::string& file, const Job& job) {
  const auto line = lines.first_line_not_unicode();
  if (!line || !told_.insert(file).second) return;
  const std::string text = job.reading.encoding.empty()
                               ? "this is not Unicode, and is read as Windows-1252; if letters come out wrong, " +
                                     job.reading.encoding_remedy
                               : "some bytes are not " + job.reading.encoding + "; is --encoding right?";
  job.tell(Notice{text, file, *line});
}

}  // namespace blindspot::api
