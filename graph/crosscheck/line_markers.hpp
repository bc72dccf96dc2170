// The files that a preprocessor entered, by the markers in its output.
//
// A dependency list would be cheaper, but Clang's names the files that `__has_include` merely found, and `-H`
// leaves out forced includes.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "graph/model/preprocessor_setup.hpp"

namespace includelens {

class LineMarkerReader {
public:
  explicit LineMarkerReader(CompilerFamily family) : isCl_(family == CompilerFamily::msvc) {}

  /// The output may be split into pieces anywhere.
  void read(std::string_view piece);
  /// The names are as the compiler spells them. A `#line` directive enters no file, except in
  /// the output of cl, where `#line 1` looks the same.
  const std::set<std::string>& enteredFiles() const { return entered_; }

private:
  void readLine(std::string_view line);

  bool isCl_;
  std::string unfinished_;
  std::set<std::string> entered_;
};

}  // namespace includelens
