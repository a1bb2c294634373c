#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.hpp"
#include "core/explain/catalogue.hpp"

namespace blindspot::explain {
namespace {

/// Empty if a slot has no value.
std::string filled(std::string_view text, const Slots& slots) {
  std::string result;
  for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
    const std::size_t close = text.find('}', open);
    const auto slot = slots.find(text.substr(open + 1, close - open - 1));
    if (slot == slots.end() || slot->second.empty()) return "";
    result.append(text.substr(0, open)).append(slot->second);
    text.remove_prefix(close + 1);
  }
  return result.append(text);
}

}  // namespace

std::string try_to_say(std::string_view key, const Slots& slots) {
  for (const CatalogueEntry& entry : catalogue()) {
    if (entry.key != key) continue;
    if (std::string text = filled(entry.text, slots); !text.empty()) return text;
  }
  return "";
}

std::string say(std::string_view key, const Slots& slots) {
  std::string text = try_to_say(key, slots);
  if (text.empty()) throw std::logic_error("the catalogue has no sentence for " + std::string(key));
  return text;
}

std::string sentences(std::vector<std::string> all) {
  std::erase(all, "");
  return join(all, " ");
}

}  // namespace blindspot::explain
