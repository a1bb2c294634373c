#pragma once

#include <span>

#include "core/learn/kernels.hpp"
#include "core/learn/model_file.hpp"

// Matrices in a model file. Reading throws ModelError unless the stored one has the size that the target has already.
namespace blindspot::learn {

/// One byte a weight, with a scale for each row.
void put_quantised(ModelWriter& writer, const Matrix& matrix);
void get_quantised(ModelReader& reader, Matrix& matrix);

void put_exactly(ModelWriter& writer, std::span<const Matrix> matrices);
void get_exactly(ModelReader& reader, std::span<Matrix> matrices);

}  // namespace blindspot::learn
