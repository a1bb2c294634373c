#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

namespace blindspot {

using Json = nlohmann::json;

inline std::vector<Json> json_lines(const std::string& text) {
  std::vector<Json> objects;
  for (const std::string& line : lines_of(text)) objects.push_back(Json::parse(line));
  return objects;
}

/// The output of a command that must succeed.
inline std::string output_of(const Sandbox& box, const std::string& command) {
  const Ran ran = box.run(command);
  INFO(command << "\n" << ran.err);
  REQUIRE(ran.status == 0);
  return ran.out;
}

}  // namespace blindspot
