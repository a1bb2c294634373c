#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/analysis/search.hpp"

namespace blindspot::analysis {

/// Keeps the searches of one piece of work, so that each of its steps may ask for all that it needs, with or without
/// a cache. For one thread.
class SearchMemo : public Evaluator {
 public:
  explicit SearchMemo(Evaluator& engine) : engine_(engine) {}

  std::vector<Search> search_all(std::span<const SearchRequest> requests) override;
  MateLimits mate_limits() const override { return engine_.mate_limits(); }

 private:
  struct Entry {
    std::vector<Iteration> iterations;
    int ended_short_of = 0;  ///< a depth that the node limit, or the engine itself, kept the search from
  };

  std::optional<Search> recall(const std::string& key, const SearchRequest& request) const;

  Evaluator& engine_;
  std::map<std::string, Entry> known_;
};

}  // namespace blindspot::analysis
