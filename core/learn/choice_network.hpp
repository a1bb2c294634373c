#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/base/random.hpp"
#include "core/learn/kernels.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/sparse_rows.hpp"

namespace blindspot::learn {

/// The number of rows in each table of embeddings.
struct ChoiceShape {
  std::uint32_t situation_rows;
  std::uint32_t option_rows;
  std::uint32_t gate_rows;  ///< the first option rows, which have a gate as well
  std::uint32_t player_rows;
  friend bool operator==(ChoiceShape, ChoiceShape) = default;
};

/// Scores each of a situation's options: how likely it is to be chosen, and to be a mistake if it is.
///
///     situation rows ─sum→ 256 → 256 → offsets and gate levels ┐
///     option rows ─────sum─────────────────────────────────────┴→ 256 → 64 → 64 → choice, mistake
///     player rows ─────sum─────────────────────────────────────────────────────┴─────┘
///
/// The player enters last, so that asking about another one costs almost nothing.
class ChoiceNetwork {
 public:
  static constexpr std::size_t kWide = 256;
  static constexpr std::size_t kNarrow = 64;

  enum Layer : std::uint8_t {
    kSituationTable,
    kTower,
    kTowerOut,  ///< kWide offsets, then kWide gate levels
    kOptionTable,
    kGateTable,  ///< an option's first row gates one half of the units, its second row the other
    kHidden,
    kHiddenBias,
    kLast,
    kPlayerTable,  ///< offsets for the last layer, then the weights of choice and of mistake
    kLayerCount
  };
  using Layers = std::array<Matrix, kLayerCount>;

  /// Each layer's output, up to where the player enters.
  struct Activations {
    Matrix situation, tower, tower_out, option, hidden, last;
  };

  struct Scores {
    std::vector<float> chosen;   ///< sums to 1
    std::vector<float> mistake;  ///< log-odds
  };

  ChoiceNetwork(ChoiceShape shape, Random& random);
  /// Throws ModelError unless the file's tables have the given shape.
  ChoiceNetwork(ChoiceShape shape, ModelReader& reader);
  /// One byte a weight, with a scale for each row.
  void save(ModelWriter& writer) const;

  void run(const ChoiceInputs& inputs, Activations& out) const;
  /// The weighted sum of a player's rows.
  Matrix profile(const Conditioning& conditioning) const;
  /// For the options from `first` up to `end` of `Activations::last`.
  static Scores score(const Matrix& last, std::size_t first, std::size_t end, const Matrix& profile);

  static Layers zero_layers(ChoiceShape shape);
  Layers& layers() { return layers_; }
  const Layers& layers() const { return layers_; }

 private:
  Layers layers_;
};

}  // namespace blindspot::learn
