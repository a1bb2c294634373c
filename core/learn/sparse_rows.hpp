#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace blindspot::learn {

/// Lists of row numbers into a table of embeddings, one list for each thing described.
class SparseRows {
 public:
  void add(int row) { rows_.push_back(static_cast<std::uint16_t>(row)); }
  void end_list() { ends_.push_back(rows_.size()); }
  void clear() {
    rows_.clear();
    ends_.resize(1);
  }

  std::size_t lists() const { return ends_.size() - 1; }
  std::span<const std::uint16_t> operator[](std::size_t list) const {
    return std::span(rows_).subspan(ends_[list], ends_[list + 1] - ends_[list]);
  }

 private:
  std::vector<std::uint16_t> rows_;
  std::vector<std::size_t> ends_{0};
};

/// Some situations, each with the options to choose from.
struct ChoiceInputs {
  SparseRows situations;
  /// The first two rows of each option also select its gates.
  SparseRows options;
  /// Situation i has the options from `option_ends[i]` up to `option_ends[i + 1]`.
  std::vector<std::size_t> option_ends{0};

  void clear() {
    situations.clear();
    options.clear();
    option_ends.resize(1);
  }
};

/// A row of the player table and its share. Shares let a number lie between two rows.
struct Trait {
  int row;
  float share = 1;
};

/// Who chooses.
using Conditioning = std::vector<Trait>;

}  // namespace blindspot::learn
