#pragma once

#include <filesystem>
#include <stop_token>

#include "plugin/api/analyst.hpp"
#include "plugin/api/live_analysis.hpp"
#include "plugin/library/backups.hpp"
#include "plugin/library/current_analyst.hpp"
#include "plugin/library/fetcher.hpp"
#include "plugin/library/library.hpp"
#include "plugin/library/openings.hpp"
#include "plugin/library/playing.hpp"
#include "plugin/library/reviewer.hpp"
#include "plugin/library/studies.hpp"
#include "plugin/server/errands.hpp"

namespace blindspot::server {

/// What the routes work on. `closing` ends all its work, and the requests under way.
struct App {
  App(api::Config config, const std::filesystem::path& folder, api::Analyst::Warn warn = {});
  App(const App&) = delete;
  App& operator=(const App&) = delete;
  ~App() { closing.request_stop(); }

  std::stop_source closing;
  Errands errands;
  library::Library library;
  library::CurrentAnalyst analyst;
  api::LiveAnalysis live;
  library::Studies studies;
  library::Openings openings;
  library::Playing playing;
  library::Backups backups;
  library::Fetcher fetcher;
  library::Reviewer reviewer;
};

}  // namespace blindspot::server
