#pragma once

#include <string>
#include <utility>
#include <variant>

namespace blindspot::inline base {

/// Why a piece of the user's text cannot be used, in words meant for that user.
struct Problem {
  std::string cause;
};

/// A value, or the reason there is none. Bad input is a value, so that a batch can go on.
template <class Value, class Failure = Problem>
class [[nodiscard]] Expected {
 public:
  Expected(Value value) : content_(std::move(value)) {}
  Expected(Failure failure) : content_(std::move(failure)) {}

  explicit operator bool() const { return content_.index() == 0; }
  Value& operator*() { return std::get<0>(content_); }
  const Value& operator*() const { return std::get<0>(content_); }
  Value* operator->() { return &std::get<0>(content_); }
  const Value* operator->() const { return &std::get<0>(content_); }
  const Failure& failure() const { return std::get<1>(content_); }
  const std::string& cause() const { return failure().cause; }

 private:
  std::variant<Value, Failure> content_;
};

}  // namespace blindspot::inline base
