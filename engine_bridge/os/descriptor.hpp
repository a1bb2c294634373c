#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

// What systems do differently with open files. Each leaves the cause of a failure in errno.
namespace blindspot::os {

enum class Opening : std::uint8_t {
  Append,   ///< to a stream that is there
  New,      ///< fails if the file is there
  Private,  ///< a new file is for its owner's eyes only
};

/// For bytes as they are, and not for children to inherit. Negative on failure.
int open_for_writing(const std::filesystem::path& path, Opening opening);

/// Whether it is a device or a pipe, which cannot be replaced.
bool is_stream(const std::string& path);

/// Waits for some bytes. Returns 0 at the end, or on failure.
std::size_t read_some(int descriptor, std::span<char> bytes);

void copy_permissions(const std::filesystem::path& from, int to);

/// Returns once the file is on the disk.
bool sync_file(int descriptor);

/// Until the file is closed, or the process ends. It keeps nobody from reading or writing.
bool try_lock(int descriptor);

/// A file in `folder` that has no name yet, so that a kill leaves nothing behind. Absent if that cannot be had there.
std::optional<int> open_nameless_file(const std::filesystem::path& folder);
bool give_name(int nameless_file, const std::filesystem::path& path);

}  // namespace blindspot::os
