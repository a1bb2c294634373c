#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/only_move.hpp"
#include "core/base/expected.hpp"
#include "core/chess/move.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/watcher.hpp"

namespace blindspot::uci {

/// The UCI options that are ours, not the engine's.
class OwnOptions {
 public:
  explicit OwnOptions(const api::Config& defaults);

  const std::vector<api::OfferedOption>& offered() const { return offered_; }
  bool has(std::string_view name) const { return find(name) != nullptr; }
  /// The option must be ours. A bad value changes nothing.
  std::optional<Problem> set(std::string_view name, std::string_view value);

  std::string engine_path() const { return text("EnginePath"); }
  std::string model_file() const { return text("ModelFile"); }
  int rating() const { return number("HumanRating"); }
  int lines() const { return number("MultiPV"); }
  analysis::OnlyMoveRule only_move() const { return {number("OnlyMoveGap")}; }
  bool plays_like_human() const { return text("PlayLikeHuman") == "true"; }
  bool scid_comments() const { return text("ScidComments") == "true"; }
  bool nibbler_policy() const { return text("NibblerPolicy") == "true"; }
  Variant variant() const { return text("UCI_Chess960") == "true" ? Variant::Chess960 : Variant::Standard; }

 private:
  void declare(std::string_view name, std::string_view type, const std::string& value, std::string_view range = "");
  const api::OfferedOption* find(std::string_view name) const;
  std::string text(const std::string& name) const;
  int number(const std::string& name) const;

  std::vector<api::OfferedOption> offered_;
  std::map<std::string, std::string> values_;
};

}  // namespace blindspot::uci
