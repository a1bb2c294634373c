#include "engine_bridge/pool/pool.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <exception>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "core/analysis/draw_claims.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/history.hpp"
#include "engine_bridge/os/system.hpp"
#include "engine_bridge/uci/protocol.hpp"
#include "engine_bridge/uci/score_scale.hpp"

namespace blindspot::pool {
namespace {

constexpr int kUsualHash = 16;  // MB

/// The size and a checksum of the start of a file: enough to tell two builds or two networks apart, and quick.
std::string fingerprint(const std::filesystem::path& file) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error)) return {};
  std::string start(1 << 18, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
  return fmt::format(" {}:{:x}", std::filesystem::file_size(file, error),
                     crc32_z(0, reinterpret_cast<const Bytef*>(start.data()), start.size()));
}

/// An engine that cannot start a thread dies, so no more are started than have room.
int affordable_jobs(int wanted) {
  // A worker, two readers, three in Stockfish, and two callers' threads that keep it fed.
  constexpr int kThreadsPerJob = 8;
  return wanted <= 1 ? 1 : std::max(1, os::startable_threads((wanted + 1) * kThreadsPerJob) / kThreadsPerJob - 1);
}

/// Only with a fixed hash does a search repeat exactly.
int hash_megabytes(const engine::Engine& engine, const PoolSettings& settings) {
  // From version 17, depth 14 takes about 70,000 nodes, and 2 MB hold 200,000.
  return settings.searches_are_short && engine::stockfish_version(engine.name()) >= 17 ? 2 : kUsualHash;
}

std::string identity(const engine::Engine& engine, const PoolSettings& settings) {
  std::string text = engine.name() + fingerprint(engine.program());
  if (engine.scale().factor != 1) text += fmt::format(" x{:.3f}", engine.scale().factor);
  if (const int hash = hash_megabytes(engine, settings); hash != kUsualHash) text += fmt::format(";hash={}", hash);
  for (const auto& [option, value] : settings.options) {
    text += fmt::format(";{}={}{}", to_lower(option), value, fingerprint(value));
  }
  return text;
}

}  // namespace

/// One `search_all`, on its caller's stack. The pool's mutex guards it.
struct EnginePool::Call {
  std::span<const analysis::SearchRequest> requests;
  std::stop_token stop;
  std::vector<analysis::Search> answers;
  std::size_t unfinished;
  /// By request, since the first one's is thrown, whichever failed sooner.
  std::map<std::size_t, std::exception_ptr> failures;
  std::condition_variable finished;
};

EnginePool::EnginePool(const PoolSettings& settings, const cache::SearchCache::Warn& warn) : settings_(settings) {
  const int jobs = affordable_jobs(settings.jobs);
  auto first = start_engine(warn);
  mate_limits_ = first->scale().mate_limits;
  identity_ = identity(*first, settings_);
  if (settings.cache.enabled) cache_.emplace(settings.cache, identity_, warn);
  try {
    while (this->jobs() < jobs) workers_.emplace_back(&EnginePool::serve, this, std::exchange(first, nullptr));
  } catch (const std::system_error& error) {
    if (workers_.empty()) throw EngineError("cannot start a thread for the engine: " + error.code().message());
  }
  if (this->jobs() < settings.jobs)
    warn(fmt::format("the system's limit on processes allows {} of the {} jobs", this->jobs(), settings.jobs));
}

EnginePool::~EnginePool() {
  const std::lock_guard lock(mutex_);
  closing_ = true;
  changed_.notify_all();
}

std::vector<analysis::Search> EnginePool::search_all(std::span<const analysis::SearchRequest> requests,
                                                     Priority priority, const std::stop_token& stop) {
  Call call{requests, stop, std::vector<analysis::Search>(requests.size()), requests.size()};
  {
    const std::lock_guard lock(mutex_);
    for (std::size_t index = 0; index < requests.size(); ++index) queue_.emplace(priority, Task{&call, index});
    changed_.notify_all();
  }
  const std::stop_callback on_stop(stop, [&] {
    const std::lock_guard lock(mutex_);
    withdraw(call);
  });
  // All must have ended before one throws, because the workers point into the caller's requests.
  std::unique_lock lock(mutex_);
  call.finished.wait(lock, [&] { return call.unfinished == 0; });
  if (stop.stop_requested()) throw Cancelled();
  if (!call.failures.empty()) std::rethrow_exception(call.failures.begin()->second);
  return std::move(call.answers);
}

std::size_t EnginePool::waiting() {
  const std::lock_guard lock(mutex_);
  return queue_.size();
}

void EnginePool::withdraw(Call& call) {
  call.unfinished -= std::erase_if(queue_, [&](const auto& waiting) { return waiting.second.call == &call; });
  call.finished.notify_all();
}

/// With `warn`, it also checks that the options work.
std::unique_ptr<engine::Engine> EnginePool::start_engine(const cache::SearchCache::Warn& warn) const {
  auto engine = std::make_unique<engine::Engine>(settings_.engine);
  // Only with one thread does a search repeat exactly. The user's own options come after, and win.
  if (engine->offered("Threads") != nullptr) engine->set_option("Threads", "1");
  if (engine->offered("Hash") != nullptr)
    engine->set_option("Hash", std::to_string(hash_megabytes(*engine, settings_)));
  bool names_a_file = false;
  for (const auto& [option, value] : settings_.options) {
    engine->set_option(option, value);
    names_a_file = names_a_file || engine->offered(option)->type == "string";
  }
  if (!warn) return engine;
  if (const auto warning = engine::scale_warning(engine->name())) warn(*warning);
  if (!names_a_file) return engine;
  for (const std::string& remark : engine->synchronise()) {
    if (remark.starts_with("Found 0 ")) warn("the engine found no tablebases in SyzygyPath");
  }
  engine->search({History(), {.depth = 1}});  // only now does Stockfish miss its network
  return engine;
}

void EnginePool::serve(std::unique_ptr<engine::Engine> engine) {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closing_ || !queue_.empty(); });
    if (closing_) return;
    const auto [call, index] = queue_.extract(queue_.begin()).mapped();
    lock.unlock();
    const analysis::SearchRequest& request = call->requests[index];
    std::exception_ptr failure;
    try {
      call->answers[index] = answer(request, engine, call->stop);
      if (request.on_done) request.on_done();
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    if (failure) {
      call->failures.emplace(index, std::move(failure));
      withdraw(*call);  // the rest is of no use now
    }
    if (--call->unfinished == 0) call->finished.notify_all();
  }
}

analysis::Search EnginePool::answer(analysis::SearchRequest request, std::unique_ptr<engine::Engine>& engine,
                                    const std::stop_token& stop) {
  if (const auto problem = engine::unfit_for_engines(request.history.start())) throw EngineError(problem->cause);
  request.history = analysis::played_on(request.history);
  if (auto known = cache_ ? cache_->find(request) : std::nullopt) return std::move(*known);
  for (int attempt = 1;; ++attempt) {
    try {
      if (!engine) engine = start_engine();
      analysis::Search search = engine->search(request, stop);
      if (cache_) cache_->store(request, search);
      return search;
    } catch (const EngineError& error) {
      if (attempt == 2 && !engine) throw;  // it did not start, so the position is not to blame
      engine.reset();
      if (attempt == 2)
        throw EngineError(fmt::format("{}, twice, on {}", error.what(), to_fen(request.history.current())));
    }
  }
}

}  // namespace blindspot::pool
