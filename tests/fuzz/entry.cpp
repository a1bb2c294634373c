// libFuzzer's way into each parser. BLINDSPOT_FUZZ names the parser; `./bootstrap fuzz` runs them all.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <string_view>

#include "core/base/error.hpp"
#include "tests/fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace blindspot::fuzz;
  static const std::map<std::string_view, void (*)(std::string_view)> targets{
      {"pgn", pgn},   {"fen", fen},           {"san", san},     {"csv", csv},       {"positions", positions},
      {"host", host}, {"engine", engine},     {"model", model}, {"policy", policy}, {"shard", shard},
      {"tags", tags}, {"question", question}, {"sites", sites}};
  static const char* const name = std::getenv("BLINDSPOT_FUZZ");
  try {
    targets.at(name != nullptr ? name : "pgn")({reinterpret_cast<const char*>(data), size});
  } catch (const blindspot::Error&) {  // a clear refusal is a right answer
  }
  return 0;
}
