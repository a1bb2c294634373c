#pragma once

#include <array>
#include <filesystem>
#include <optional>

// Every call that only Linux has. The rest of this folder is POSIX.
namespace blindspot::os {

/// The cores that this process may run on, which in a container or a batch job is fewer than the machine has.
int usable_cores();

/// The read and the write end of a pipe that no child inherits by accident. Throws IoError.
std::array<int, 2> private_pipe();

/// In a child between fork and exec: has the system kill it when the thread that started it ends, however it ends.
void die_with_parent(int parent_process);

/// A file in `folder` that has no name yet, so that a kill leaves nothing behind. Absent if that cannot be had there.
std::optional<int> open_nameless_file(const std::filesystem::path& folder);
bool give_name(int nameless_file, const std::filesystem::path& path);

/// Where the running program is; empty if that is not known.
std::filesystem::path program_folder();

/// Whether other machines may see the same folder.
bool is_on_network(const std::filesystem::path& folder);

}  // namespace blindspot::os
