#include "plugin/api/watcher.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <random>
#include <utility>

#include "core/analysis/judgement.hpp"
#include "core/analysis/mate_proof.hpp"
#include "core/analysis/search.hpp"
#include "core/analysis/stopping_rule.hpp"
#include "core/base/error.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/human/opponent.hpp"
#include "engine_bridge/os/line_channel.hpp"
#include "engine_bridge/uci/engine.hpp"
#include "engine_bridge/uci/engine_slot.hpp"
#include "engine_bridge/uci/live_search.hpp"

namespace blindspot::api {

namespace {

class OneEngine : public analysis::Evaluator {
 public:
  explicit OneEngine(engine::Engine& engine) : engine_(engine) {}

  std::vector<analysis::Search> search_all(std::span<const analysis::SearchRequest> requests) override {
    std::vector<analysis::Search> searches;
    for (const analysis::SearchRequest& request : requests) searches.push_back(engine_.search(request));
    return searches;
  }

 private:
  engine::Engine& engine_;
};

}  // namespace

/// Makes reports of one search, no more often than they are needed.
class Watcher::Reporter : public engine::LiveListener {
 public:
  Reporter(Watcher& watcher, const engine::LiveSearch& search, const WatchRequest& request,
           const WatchListener& listener)
      : models_(watcher.models()),
        engine_(*watcher.engine_),
        memory_(watcher.memory_),
        search_(search),
        request_(request),
        listener_(listener) {}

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
    const analysis::Iterations iterations = search_.iterations();
    if (!chosen.is_null() && (iterations.empty() || chosen != iterations.back().best().move())) {
      report.other_choice = chosen;
      report.refuted = analysis::refuted_by_mate(report.history, chosen);
    }
    const bool has_failed = chosen.is_null() && !report.forecast.moves.empty();
    if (listener_.on_report && !has_failed) listener_.on_report(report);
  }

 private:
  analysis::MateLimits mate_limits() const {
    return engine_.running() != nullptr ? engine_.running()->scale().mate_limits : analysis::MateLimits();
  }

  PositionReport& current() {
    if (report_) return *report_;
    const bool restricted = !request_.go.among.empty();
    report_ =
        report_on(request_.history, request_.player, search_.iterations(), restricted, request_.only_move, models_);
    const analysis::Iterations iterations = restricted ? analysis::Iterations() : search_.iterations();
    if (report_->forecast.moves.empty() || !iterations.empty())
      report_->last_move = memory_.review_last_move(request_.history, iterations, request_.only_move, mate_limits());
    return *report_;
  }

  const human::HumanModels& models_;
  engine::EngineSlot& engine_;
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
    : engine_(std::make_unique<engine::EngineSlot>(settings.engine, settings.options, std::move(warn))),
      model_set_(std::move(models)),
      random_(std::random_device()()) {}

Watcher::~Watcher() = default;

engine::LiveResult Watcher::search(const WatchRequest& request, const WatchListener& listener, const Job& job) {
  if (const auto problem = engine::unfit_for_engines(request.history.start())) throw UsageError(problem->cause);
  engine::Go go = request.go;
  // A person's move needs no deep search, so the clock is not spent on one.
  if (request.plays_like_human && !go.waits_for_caller() && !go.limit("depth"))
    go.limits.emplace_back("depth", analysis::StoppingRule::kLeastDepth);
  engine::LiveSearch live(*engine_, request.history, std::move(go), std::max(2, request.lines));
  Reporter reporter(*this, live, request, listener);
  const engine::LiveResult result = live.run(reporter, job.stop, request.ponder_hit);
  reporter.conclude(result.best);
  if (request.go.among.empty()) memory_.remember(request.history.current(), live.iterations());
  return request.plays_like_human && has_legal_move(request.history.current()) ? engine::LiveResult{human_move(request)}
                                                                               : result;
}

Move Watcher::human_move(const WatchRequest& request) {
  const auto draw = [&](analysis::Evaluator* evaluator) {
    return human::draw_move(models(), request.history, request.player, request.go.among, evaluator, random_);
  };
  if (engine_->running() == nullptr) return draw(nullptr);
  try {
    OneEngine engine(*engine_->running());
    return draw(&engine);
  } catch (const EngineError& error) {
    engine_->discard();
    engine_->warn(error.what());
    return draw(nullptr);
  }
}

std::vector<engine::OfferedOption> Watcher::engine_options() { return engine_->get().offered_options(); }

void Watcher::set_engine_option(const std::string& name, const std::string& value) { engine_->set_option(name, value); }

void Watcher::set_engine_path(const std::string& path) {
  engine_->set_path(path);
  engine_path_is_new_ = true;
}

void Watcher::set_models(const ModelSet& models) {
  models.expect_only(ModelSet::human_kinds());
  models_ = models.human();
}

void Watcher::new_game() { engine_->if_running(&engine::Engine::new_game); }

void Watcher::get_ready() {
  models();
  try {
    if (std::exchange(engine_path_is_new_, false)) engine_->get();
  } catch (const EngineError&) {
    return;  // the next search tells of it
  }
  engine_->if_running(&engine::Engine::synchronise);
}

const human::HumanModels& Watcher::models() {
  if (!models_) models_ = model_set_.human();
  return *models_;
}

}  // namespace blindspot::api
