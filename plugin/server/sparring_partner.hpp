#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "core/human/personal_policy.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/server/library.hpp"

namespace blindspot::server {

/// The model of the library's player who was last played against. Learning one takes some seconds, so it is kept until
/// they have a new game. Safe on any thread.
class SparringPartner {
 public:
  SparringPartner(Library& library, api::Analyst& analyst) : library_(library), analyst_(analyst) {}

  /// Absent if the player has no game.
  std::optional<human::Person> model_of(Id player);

 private:
  Library& library_;
  api::Analyst& analyst_;
  std::mutex mutex_;
  std::vector<Id> learnt_from_;  // the player, and then the games
  std::optional<human::Person> person_;
};

}  // namespace blindspot::server
