#pragma once

#include <string>

#include "core/formats/byte_source.hpp"

namespace blindspot::formats {

/// Converts UTF-16 of either byte order to UTF-8, and passes anything else through.
ByteSource from_utf16_if_so(ByteSource source);

/// Keeps valid UTF-8, reads every other byte as Windows-1252, and drops byte order marks.
void mend_to_utf8(std::string& text);

}  // namespace blindspot::formats
