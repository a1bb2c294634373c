#pragma once

#include <string>
#include <string_view>

#include "core/formats/byte_source.hpp"

namespace blindspot::formats {

/// Whether iconv knows the name, such as "windows-1251".
bool is_known_encoding(const std::string& name);

/// Converts from `encoding` to UTF-8, unless the source starts as only Unicode does. With no encoding, only UTF-16 is
/// converted, and anything else passes through. Throws UsageError for an unknown encoding.
ByteSource decoded(ByteSource source, const std::string& encoding = {});

/// Keeps valid UTF-8, reads every other byte as Windows-1252, and drops byte order marks. False if it met such a byte.
bool mend_to_utf8(std::string& text);

}  // namespace blindspot::formats
