#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "plugin/api/job.hpp"
#include "plugin/library/importing.hpp"
#include "plugin/library/library.hpp"

// The export, which is also the form of a backup: as JSON, all that cannot be worked out again.
namespace blindspot::library {

inline constexpr std::size_t kLargestArchiveMegabytes = 300;

std::string export_library(Library& library, std::optional<Id> only = {});

/// Adds an export of this version or an earlier one, which may be compressed. People are known again by their aliases.
/// Nothing that is here is lost, and a second time changes nothing. It is one transaction. Throws UsageError if the
/// bytes are no export; and Cancelled.
Import restore_library(Library& library, std::string_view bytes, const api::Job& job);

}  // namespace blindspot::library
