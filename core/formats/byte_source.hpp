#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace blindspot::formats {

/// Fills the start of a buffer and returns the count; 0 is the end. Throws IoError.
using ByteSource = std::function<std::size_t(std::span<char>)>;

ByteSource memory_source(std::string bytes);

/// Unpacks gzip and zstd, which it knows by their first bytes, and passes anything else through.
/// A stream that is damaged or cut short throws once all before the damage has been delivered.
ByteSource decompressed(ByteSource source);

/// As zstd, with a checksum.
std::string compressed(std::string_view bytes);

/// Reads up to `count` bytes that the source will then deliver again.
std::string peek(ByteSource& source, std::size_t count);

std::string read_all(const ByteSource& source);
/// CRC-32 of all the bytes.
std::uint32_t checksum(const ByteSource& source);

}  // namespace blindspot::formats
