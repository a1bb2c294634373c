#pragma once

#include <string>

#include "core/review/review.hpp"
#include "core/study/drill/groundwork.hpp"

// Reviews as bytes: data without words, from which every form of them can be made again.
namespace blindspot::library {

/// Bytes that were packed under another are not read; the game is reviewed again. Raise its number when one of the
/// types changes within a version of the program.
std::string packing_format();

std::string pack(const review::GameReview& review);
std::string pack(const study::Groundwork& groundwork);

/// These throw IoError if the bytes are damaged.
review::GameReview unpack_review(std::string bytes);
study::Groundwork unpack_groundwork(std::string bytes);

}  // namespace blindspot::library
