#pragma once

#include <string>

#include "core/study/drill/card.hpp"

namespace blindspot::study {

/// It does not give the answer away.
std::string question_on(const Card& card);
std::string answer_to(const Card& card);

}  // namespace blindspot::study
