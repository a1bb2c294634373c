#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "plugin/library/database.hpp"

namespace blindspot::library {

/// What a coach has set a student. The answers are in the student's progress, under its key.
struct Assignment {
  Id id = 0;
  Id person = 0;
  std::string key;   ///< by which it is known again, in an export and in the student's answers
  std::string json;  ///< all of it but the first two

  /// Throws UsageError.
  static Assignment from(Id person, const nlohmann::json& given);
};

class Homework {
 public:
  explicit Homework(Database& database) : database_(database) {}

  /// One that is known by its key stays as it is. Returns its id.
  Id add(const Assignment& assignment);
  /// Throws NotFound.
  Assignment get(Id id);
  /// The newest first.
  std::vector<Assignment> all();
  void remove(Id id);

 private:
  Database& database_;
};

}  // namespace blindspot::library
