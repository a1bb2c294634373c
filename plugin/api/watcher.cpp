#include "plugin/api/watcher.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <utility>

#include "core/analysis/search.hpp"
#include "core/analysis/stopping_rule.hpp"
#include "core/base/error.hpp"
#include "core/chess/move.hpp"
#include "engine_bridge/os/line_channel.hpp"
#include "engine_bridge/uci/engine.hpp"

namespace blindspot::api {

/// Makes reports of one search, no more often than they are needed.
class Watcher::Reporter : public engine::LiveListener {
 public:
  Reporter(Watcher& watcher, const engine::LiveSearch& search, const WatchRequest& request,
           const WatchListener& listener)
      : models_(watcher.models()), memory_(watcher.memory_), search_(search), request_(request), listener_(listener) {}

  void on_line(const std::string& line, const engine::ScoredInfo* info) override {
    if (listener_.on_line) listener_.on_line(line, info, [this]() -> const PositionReport& { return current(); });
    const analysis::Iterations iterations = search_.iterations();
    if (std::exchange(iterations_seen_, iterations.size()) == iterations.size()) return;
    report_.reset();
    is_due_ = !iterations.empty() && iterations.back().depth >= analysis::StoppingRule::kLeastDepth;
  }

  os::Deadline alarm() const override { return is_due_ ? next_report_ : os::kNever; }

  void on_alarm() override {
    if (listener_.on_report) listener_.on_report(current());
    is_due_ = false;
    next_report_ = os::Clock::now() + std::chrono::milliseconds(500);
  }

  void conclude(Move chosen) {
    report_.reset();
    PositionReport& report = current();
    if (!chosen.is_null() && (report.iterations.empty() || chosen != report.iterations.back().best().move()))
      report.other_choice = chosen;
    const bool has_failed = chosen.is_null() && !report.forecast.moves.empty();
    if (listener_.on_report && !has_failed) listener_.on_report(report);
  }

 private:
  PositionReport& current() {
    if (report_) return *report_;
    const bool restricted = !request_.go.among.empty();
    report_ =
        report_on(request_.history, request_.player, search_.iterations(), restricted, request_.only_move, models_);
    const analysis::Iterations iterations = restricted ? analysis::Iterations() : search_.iterations();
    if (report_->forecast.moves.empty() || !iterations.empty())
      report_->last_move = memory_.review_last_move(request_.history, iterations, request_.only_move);
    return *report_;
  }

  const human::HumanModels& models_;
  const SearchMemory& memory_;
  const engine::LiveSearch& search_;
  const WatchRequest& request_;
  const WatchListener& listener_;
  std::optional<PositionReport> report_;
  std::size_t iterations_seen_ = 0;
  bool is_due_ = false;
  os::Deadline next_report_ = os::Clock::now() + std::chrono::milliseconds(100);
};

Watcher::Watcher(const pool::PoolSettings& settings, ModelSet models, Warn warn)
    : engine_(settings.engine, settings.options, std::move(warn)), model_set_(std::move(models)) {}

engine::LiveResult Watcher::search(const WatchRequest& request, const WatchListener& listener, const Job& job) {
  if (const auto problem = engine::unfit_for_engines(request.history.start())) throw UsageError(problem->cause);
  engine::LiveSearch live(engine_, request.history, request.go, std::max(2, request.lines));
  Reporter reporter(*this, live, request, listener);
  const engine::LiveResult result = live.run(reporter, job.stop, request.ponder_hit);
  reporter.conclude(result.best);
  if (request.go.among.empty()) memory_.remember(request.history.current(), live.iterations());
  return result;
}

std::vector<engine::OfferedOption> Watcher::engine_options() { return engine_.get().offered_options(); }

void Watcher::set_engine_path(const std::string& path) {
  engine_.set_path(path);
  engine_path_is_new_ = true;
}

void Watcher::set_models(const ModelSet& models) {
  models.expect_only(ModelSet::human_kinds());
  models_ = models.human();
}

void Watcher::new_game() { engine_.if_running(&engine::Engine::new_game); }

void Watcher::get_ready() {
  models();
  try {
    if (std::exchange(engine_path_is_new_, false)) engine_.get();
  } catch (const EngineError&) {
    return;  // the next search tells of it
  }
  engine_.if_running(&engine::Engine::synchronise);
}

const human::HumanModels& Watcher::models() {
  if (!models_) models_ = model_set_.human();
  return *models_;
}

}  // namespace blindspot::api
