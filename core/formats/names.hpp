#pragma once

#include <string>
#include <string_view>

// People's names, which each system spells in its own way. Bytes that are not UTF-8 are read as Windows-1252.
namespace blindspot::formats {

/// The same for all spellings that differ only in letter case, or in how Unicode composes their characters.
std::string fold_case(std::string_view name);

/// Folded, and without accents.
std::string bare_letters(std::string_view name);

}  // namespace blindspot::formats
