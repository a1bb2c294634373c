#include "core/formats/names.hpp"

#include <utf8proc.h>

#include <memory>

#include "core/formats/encoding.hpp"

namespace blindspot::formats {
namespace {

constexpr int kFolded = UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;

std::string mapped(std::string name, int options) {
  mend_to_utf8(name);
  utf8proc_uint8_t* result = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &result,
                                 static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owned(result, std::free);
  return size < 0 ? name : std::string(result, result + size);
}

}  // namespace

std::string fold_case(std::string_view name) { return mapped(std::string(name), kFolded); }

std::string bare_letters(std::string_view name) { return mapped(std::string(name), kFolded | UTF8PROC_STRIPMARK); }

}  // namespace blindspot::formats
