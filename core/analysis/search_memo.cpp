#include "core/analysis/search_memo.hpp"

#include <cstddef>
#include <numeric>
#include <set>
#include <utility>

namespace blindspot::analysis {

std::optional<Search> SearchMemo::recall(const std::string& key, const SearchRequest& request) const {
  const auto found = known_.find(key);
  if (found == known_.end()) return std::nullopt;
  const Entry& entry = found->second;
  if (auto answer = answer_from(entry.iterations, request)) return answer;
  return entry.ended_short_of == request.limits.depth ? std::optional(Search{entry.iterations, true}) : std::nullopt;
}

std::vector<Search> SearchMemo::search_all(std::span<const SearchRequest> requests) {
  std::vector<Search> answers(requests.size());
  std::vector<std::string> keys;
  for (const SearchRequest& request : requests) keys.push_back(key_of(request));
  std::vector<std::size_t> open(requests.size());
  std::iota(open.begin(), open.end(), 0);
  // Of several requests with one key, the first goes to the engine, and the others wait to see what it brings.
  while (!open.empty()) {
    std::set<std::string> asked;
    std::vector<std::size_t> sent;
    std::vector<SearchRequest> batch;
    for (const std::size_t at : std::exchange(open, {})) {
      if (auto known = recall(keys[at], requests[at])) {
        answers[at] = std::move(*known);
        if (requests[at].on_done) requests[at].on_done();
      } else if (asked.insert(keys[at]).second) {
        sent.push_back(at);
        batch.push_back(requests[at]);
      } else {
        open.push_back(at);
      }
    }
    if (batch.empty()) break;
    std::vector<Search> found = engine_.search_all(batch);
    for (std::size_t place = 0; place < sent.size(); ++place) {
      const Search& search = answers[sent[place]] = std::move(found[place]);
      known_[keys[sent[place]]] = {search.iterations, search.reached_limit ? batch[place].limits.depth : 0};
    }
  }
  return answers;
}

}  // namespace blindspot::analysis
