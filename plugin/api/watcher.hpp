#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/analysis/only_move.hpp"
#include "core/base/random.hpp"
#include "core/chess/history.hpp"
#include "core/chess/player.hpp"
#include "core/human/forecaster.hpp"
#include "engine_bridge/pool/pool_settings.hpp"
#include "engine_bridge/uci/protocol.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/models.hpp"
#include "plugin/api/position_report.hpp"
#include "plugin/api/search_memory.hpp"

namespace blindspot::engine {
class EngineSlot;
}

namespace blindspot::api {

// The words of UCI that a front end needs in order to pass an engine's options and lines on.
using engine::find_option;
using engine::Go;
using engine::LiveResult;
using engine::OfferedOption;
using engine::ScoredInfo;
using engine::unfit_for_engines;

struct WatchRequest {
  History history;
  engine::Go go;  ///< by default, until the job is stopped
  Player player;
  int lines = 2;  ///< at least two are searched
  analysis::OnlyMoveRule only_move;
  std::stop_token ponder_hit;  ///< asked for when the move pondered on has been played
  /// The result is drawn from the human model, and a search on the clock is cut short.
  bool plays_like_human = false;
};

/// Told on the caller's thread. Either may be empty.
struct WatchListener {
  /// Gives the report on the search so far, which takes a millisecond or so if it has changed.
  using Report = std::function<const PositionReport&()>;

  /// Each of the engine's own `info` lines. The second argument is null if it has no variation.
  std::function<void(const std::string&, const engine::ScoredInfo*, const Report&)> on_line;
  /// About twice a second while the search deepens, and at its end.
  std::function<void(const PositionReport&)> on_report;
};

/// Live analysis for one board. Its engine keeps its hash, and it remembers the positions searched, so that it can
/// judge the move just played. For one thread at a time.
class Watcher {
 public:
  using Warn = std::function<void(const std::string&)>;

  Watcher(const pool::PoolSettings& settings, ModelSet models, Warn warn);
  ~Watcher();

  /// Searches until the request's limits or the job's stop, which here is no failure. Faults of the engine are
  /// warnings.
  engine::LiveResult search(const WatchRequest& request, const WatchListener& listener, const Job& job);

  /// Starts the engine if need be. Throws EngineError.
  std::vector<engine::OfferedOption> engine_options();
  void set_engine_option(const std::string& name, const std::string& value);
  void set_engine_path(const std::string& path);
  /// Throws Error, and then keeps the models that it has.
  void set_models(const ModelSet& models);
  void new_game();
  /// Does the slow things now, not on the clock.
  void get_ready();

 private:
  class Reporter;

  const human::HumanModels& models();
  Move human_move(const WatchRequest& request);

  std::unique_ptr<engine::EngineSlot> engine_;
  bool engine_path_is_new_ = false;
  ModelSet model_set_;
  std::optional<human::HumanModels> models_;
  SearchMemory memory_;
  Random random_;
};

}  // namespace blindspot::api
