#pragma once

#include <string>

#include "core/study/drill/card.hpp"
#include "core/study/drill/exercise.hpp"

namespace blindspot::study {

/// It does not give the answer away.
std::string question_on(const Card& card);
std::string answer_to(const Card& card);
std::string question_on(const Exercise& exercise);
std::string answer_to(const Exercise& exercise);

}  // namespace blindspot::study
