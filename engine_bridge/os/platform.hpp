#pragma once

#include <filesystem>

// The machine that the program runs on.
namespace blindspot::os {

/// The cores that this process may run on, which in a container or a batch job is fewer than the machine has.
int usable_cores();

/// Where the running program is; empty if that is not known.
std::filesystem::path program_folder();

/// Whether other machines may see the same folder.
bool is_on_network(const std::filesystem::path& folder);

}  // namespace blindspot::os
