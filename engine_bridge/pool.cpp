#include "engine_bridge/pool.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <fstream>

#include "core/chess/fen.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace blindspot {
namespace {

/// The size and a checksum of the start of a file: enough to tell two builds or two networks apart, and quick.
std::string fingerprint(const std::filesystem::path& file) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error)) return {};
  std::string start(1 << 18, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
  return fmt::format(" {}:{:x}", std::filesystem::file_size(file, error),
                     crc32_z(0, reinterpret_cast<const Bytef*>(start.data()), start.size()));
}

std::string identity(const Engine& engine, const PoolSettings& settings) {
  std::string text = engine.name() + fingerprint(engine.program());
  for (const auto& [option, value] : settings.options) {
    text += fmt::format(";{}={}{}", to_lower(option), value, fingerprint(value));
  }
  return text;
}

}  // namespace

EnginePool::EnginePool(const PoolSettings& settings, const SearchCache::Warn& warn) : settings_(settings) {
  std::promise<std::string> started;
  auto engine_identity = started.get_future();
  workers_.emplace_back([this, started = std::move(started)]() mutable {
    std::optional<Engine> engine;
    try {
      start_engine(engine);
      started.set_value(identity(*engine, settings_));
    } catch (...) {
      return started.set_exception(std::current_exception());
    }
    serve(engine);
  });
  std::string known_as = engine_identity.get();
  if (settings.cache_file) cache_.emplace(*settings.cache_file, std::move(known_as), warn);
  for (int job = 1; job < settings.jobs; ++job) {
    workers_.emplace_back([this] {
      std::optional<Engine> engine;
      serve(engine);
    });
  }
}

EnginePool::~EnginePool() { abandon(); }

void EnginePool::abandon() {
  const std::lock_guard lock(mutex_);
  abandoned_ = true;
  for (Job& job : jobs_) job.answer.set_exception(std::make_exception_ptr(EngineError("the analysis was abandoned")));
  jobs_.clear();
  changed_.notify_all();
}

std::vector<Search> EnginePool::search_all(std::span<const SearchRequest> requests) {
  std::vector<std::future<Search>> pending;
  {
    const auto failed = std::make_shared<std::atomic<bool>>(false);
    const std::lock_guard lock(mutex_);
    if (abandoned_) throw EngineError("the analysis was abandoned");
    for (const SearchRequest& request : requests)
      pending.push_back(jobs_.emplace_back(Job{&request, failed, {}}).answer.get_future());
    changed_.notify_all();
  }
  // All must have ended before one throws, because the workers point into the caller's requests.
  for (const auto& future : pending) future.wait();
  std::vector<Search> answers;
  answers.reserve(pending.size());
  for (auto& future : pending) answers.push_back(future.get());
  return answers;
}

void EnginePool::start_engine(std::optional<Engine>& engine) const {
  engine.emplace(settings_.engine);
  // Only with one thread and a fixed hash does a search repeat exactly. The user's own options come after, and win.
  if (engine->offered("Threads") != nullptr) engine->set_option("Threads", "1");
  if (engine->offered("Hash") != nullptr) engine->set_option("Hash", "16");
  for (const auto& [option, value] : settings_.options) engine->set_option(option, value);
}

void EnginePool::serve(std::optional<Engine>& engine) {
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return abandoned_ || !jobs_.empty(); });
    if (abandoned_) return;
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    try {
      // Once a position has failed, the rest of its batch is of no use: the earlier failure is the one thrown.
      Search search = *job.batch_failed ? Search() : answer(*job.request, engine);
      if (job.request->on_done) job.request->on_done();
      job.answer.set_value(std::move(search));
    } catch (...) {
      *job.batch_failed = true;
      job.answer.set_exception(std::current_exception());
    }
  }
}

Search EnginePool::answer(const SearchRequest& request, std::optional<Engine>& engine) {
  if (const auto problem = unfit_for_engines(request.history.start())) throw EngineError(problem->cause);
  if (auto known = cache_ ? cache_->find(request) : std::nullopt) return std::move(*known);
  for (int attempt = 1;; ++attempt) {
    try {
      if (!engine) start_engine(engine);
      Search search = engine->search(request);
      if (cache_) cache_->store(request, search);
      return search;
    } catch (const EngineError& error) {
      engine.reset();
      if (attempt == 2)
        throw EngineError(fmt::format("{}, twice, on {}", error.what(), to_fen(request.history.current())));
    }
  }
}

}  // namespace blindspot
