#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/random.hpp"
#include "core/learn/choice_network.hpp"
#include "core/learn/kernels.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/sparse_rows.hpp"

namespace blindspot::learn {

/// The number of rows in each table of embeddings.
struct ShortlistShape {
  std::uint32_t option_rows;
  std::uint32_t context_rows;
  std::uint32_t insight_rows;
  std::uint32_t player_rows;
  friend bool operator==(ShortlistShape, ShortlistShape) = default;
};

/// A few options of one situation, each an entry in every member. It is the same for every player.
struct Shortlist {
  static constexpr std::size_t kMostEntries = 12;

  Matrix embeddings;  ///< a ChoiceNetwork's first layer for the option
  SparseRows options;
  SparseRows contexts;
  SparseRows insights;  ///< what only some players see

  std::size_t size() const { return embeddings.rows(); }
};

/// Of one entry of a shortlist.
struct Logits {
  float chosen;   ///< the log of the chance, but for a constant
  float mistake;  ///< log-odds
};

/// Thinks again about the options that a ChoiceNetwork likes best: a small transformer, in which they see each other.
///
///     embedding,  option and context rows ─┐
///     insight rows × the player's gate ───┼→ 128 → (attention, 256 units) twice → corrections to both logits
///     the prior logits ────────────────────┘
///
/// The player also scales what goes into each block, shifts its units, and weighs the outputs.
class ShortlistNetwork {
 public:
  static constexpr std::size_t kWidth = 128;
  static constexpr std::size_t kHeads = 4;
  static constexpr std::size_t kHeadWidth = 16;
  static constexpr std::size_t kAttentionWidth = kHeads * kHeadWidth;
  static constexpr std::size_t kUnits = 256;
  static constexpr std::size_t kBlocks = 2;
  static constexpr float kAttentionFactor = 0.25F;  ///< one over the root of kHeadWidth
  static constexpr float kOutputFactor = 0.25F;     ///< so that one rate of learning suits all of a conditioning's row

  /// The tables, and then the dense layers. A block has the last four, and further blocks follow.
  enum Layer : std::uint8_t {
    kOptionTable,
    kContextTable,
    kInsightTable,
    kPlayerTable,
    kGlanceProjection,
    kQueries,
    kMix,
    kExpand,
    kContract
  };
  static constexpr std::size_t layer_of(std::size_t block, Layer layer) { return layer + 4 * block; }
  using Layers = std::array<Matrix, kQueries + 4 * kBlocks>;

  /// A player's row is several vectors of kWidth, side by side. A block has the last three, of which the shifts are
  /// twice as wide.
  enum Part : std::uint8_t {
    kBias,
    kGate,
    kByLogChance,
    kByChance,
    kByMistake,
    kChoiceWeights,
    kMistakeWeights,
    kAttentionScale,
    kUnitScale,
    kUnitShifts
  };
  static constexpr std::size_t offset_of(Part part, std::size_t block = 0) { return (part + 4 * block) * kWidth; }
  static constexpr std::size_t kProfileWidth = (kAttentionScale + 4 * kBlocks) * kWidth;

  /// Entries as rows, as far as they are the same for every player.
  struct Embedded {
    Matrix plain, insight;
  };

  /// Several shortlists with their players. List i has the entries from `ends[i]` up to `ends[i + 1]`.
  struct Questions {
    std::vector<std::size_t> ends{0};
    std::vector<Logits> prior_logits;
    Matrix profiles;  ///< a row for each list
  };

  /// Rows scaled to a mean square of 1, and then by the player.
  struct Normalised {
    Matrix unit, scaled;
    std::vector<float> factors;
  };

  struct Activations {
    struct Block {
      Normalised before_attention, before_units;
      Matrix queries;  ///< and keys and values, side by side
      Matrix shares;   ///< of attention: for each head, kMostEntries columns
      Matrix attended, units;
    };

    Matrix stream;
    std::array<Block, kBlocks> blocks;
    Normalised last;
    std::vector<Logits> logits;
  };

  ShortlistNetwork(ShortlistShape shape, Random& random);
  /// Throws ModelError unless the file's tables have the given shape.
  ShortlistNetwork(ShortlistShape shape, ModelReader& reader);
  void save(ModelWriter& writer) const;

  /// `embeddings` are those of all the lists, one after another.
  void embed(std::span<const Shortlist* const> lists, const Matrix& embeddings, Embedded& out) const;
  /// Adds the weighted sum of a player's rows.
  void add_profile(const Conditioning& conditioning, float* profile) const;
  void run(const Embedded& entries, const Questions& questions, Activations& out) const;

  /// What is multiplied by kByLogChance, kByChance and kByMistake.
  static std::array<float, 3> inputs_of(Logits first);
  static Layers zero_layers(ShortlistShape shape);
  Layers& layers() { return layers_; }
  const Layers& layers() const { return layers_; }

 private:
  Layers layers_;
};

/// Calls `work(entry, list)` for each entry, with the processor's widest vector instructions.
template <class Work>
void for_each_entry(const ShortlistNetwork::Questions& questions, const Work& work) {
  dispatch([&](auto /*lanes*/) {
    for (std::size_t list = 0; list + 1 < questions.ends.size(); ++list) {
      for (std::size_t entry = questions.ends[list]; entry < questions.ends[list + 1]; ++entry) work(entry, list);
    }
  });
}

}  // namespace blindspot::learn
