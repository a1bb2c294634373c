#pragma once

#include <stdexcept>

namespace blindspot::inline base {

/// The root of every exception of ours. The message is written for the user.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A file cannot be read or written.
struct IoError : Error {
  using Error::Error;
};

/// A flag or a setting is wrong.
struct UsageError : Error {
  using Error::Error;
};

/// The engine is missing, has died, is silent or makes no sense.
struct EngineError : Error {
  using Error::Error;
};

/// A model file is damaged or of the wrong kind, or a model cannot be trained.
struct ModelError : Error {
  using Error::Error;
};

/// The caller's stop token ended the work.
struct Cancelled : Error {
  Cancelled() : Error("the work was cancelled") {}
};

}  // namespace blindspot::inline base
