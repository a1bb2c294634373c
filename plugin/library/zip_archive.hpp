#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/formats/byte_source.hpp"

namespace blindspot::library {

bool is_zip_archive(std::string_view bytes);

/// Calls `visit` with the name and the content of each file. The content can be read only during that call, and throws
/// IoError if it is damaged or has a password. Throws IoError if the archive itself cannot be read.
void for_each_zipped_file(std::string_view bytes,
                          const std::function<void(const std::string&, formats::ByteSource)>& visit);

}  // namespace blindspot::library
