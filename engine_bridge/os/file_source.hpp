#pragma once

#include <string>

#include "core/formats/byte_source.hpp"

namespace blindspot::os {

/// The bytes of a file as they are; "-" is standard input.
formats::ByteSource file_source(const std::string& path);

}  // namespace blindspot::os
