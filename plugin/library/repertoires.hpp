#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "core/chess/piece.hpp"
#include "core/study/repertoire/repertoire.hpp"
#include "plugin/library/database.hpp"

namespace blindspot::library {

/// The repertoires that people have edited. Each keeps the one before it, so that a change can be undone.
class KeptRepertoires {
 public:
  explicit KeptRepertoires(Database& database) : database_(database) {}

  std::optional<study::Repertoire> of(Id person, Color side);
  void put(Id person, const study::Repertoire& repertoire);
  /// It follows the person's games again.
  void forget(Id person, Color side);
  /// Goes back one change, and with a second call forward again.
  void undo(Id person, Color side);

  /// By colour, for an export.
  nlohmann::json json_of(Id person);
  /// Adds what such JSON has. Where both have chosen a move, the one here stays.
  void merge(Id person, const nlohmann::json& by_colour);

 private:
  void write(Id person, Color side, const std::optional<std::string>& json);

  Database& database_;
};

}  // namespace blindspot::library
