#pragma once

namespace blindspot::uci {

/// Is a UCI engine on standard input and output, until `quit` or the end of input.
void serve_uci();

}  // namespace blindspot::uci
