#pragma once

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdint>
#include <memory>
#include <system_error>

namespace blindspot::os {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Throws std::system_error unless a call to Windows has worked.
inline void require(bool has_worked) {
  if (!has_worked) throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

struct Pipe {
  Pipe() {
    HANDLE source_end = nullptr;
    HANDLE sink_end = nullptr;
    require(CreatePipe(&source_end, &sink_end, nullptr, 1 << 16) != 0);
    source.reset(source_end);
    sink.reset(sink_end);
  }

  /// The caller closes it.
  int take_source() { return _open_osfhandle(reinterpret_cast<std::intptr_t>(source.release()), _O_RDONLY); }

  Handle source;
  Handle sink;
};

inline HANDLE inheritable(const Handle& handle) {
  require(SetHandleInformation(handle.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) != 0);
  return handle.get();
}

}  // namespace blindspot::os
