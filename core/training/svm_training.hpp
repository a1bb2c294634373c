#pragma once

#include <memory>

#include "core/learn/classifier.hpp"
#include "core/learn/dataset.hpp"

namespace blindspot::training {

/// With libsvm. Its answers are scaled to `validation`.
std::unique_ptr<learn::Classifier> train_svm(const learn::Dataset& training, const learn::Dataset& validation);

}  // namespace blindspot::training
