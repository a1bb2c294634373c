#include "core/learn/classifier.hpp"

#include <cstddef>

#include "core/base/error.hpp"
#include "core/learn/boosted_trees.hpp"
#include "core/learn/classifier_kinds.hpp"
#include "core/learn/random_forest.hpp"
#include "core/learn/support_vectors.hpp"

namespace blindspot::learn {

std::unique_ptr<Classifier> load_classifier(ClassifierKind kind, ModelReader& reader, std::size_t columns) {
  switch (kind) {
    case ClassifierKind::Network: return load_network(reader, columns);
    case ClassifierKind::Trees: return std::make_unique<BoostedTrees>(reader, columns);
    case ClassifierKind::Forest: return std::make_unique<RandomForest>(reader, columns);
    case ClassifierKind::Bayes: return load_naive_bayes(reader, columns);
    case ClassifierKind::Logistic: return load_logistic(reader, columns);
    case ClassifierKind::Svm: return std::make_unique<SupportVectors>(reader, columns);
  }
  throw ModelError("its classifier needs a newer Blindspot");
}

}  // namespace blindspot::learn
