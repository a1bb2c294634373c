#pragma once

#include "core/learn/kernels.hpp"

namespace blindspot::learn {

/// One step of Muon (Jordan and others) for a dense layer: momentum, made nearly orthogonal, so that rare directions
/// are learnt as fast as common ones. Adam's rates suit it. Both sides of the layer are multiples of kWidthStep.
/// Leaves the gradient at zero.
void muon_step(Matrix& weights, Matrix& gradient, Matrix& momentum, float rate, float weight_decay);

}  // namespace blindspot::learn
