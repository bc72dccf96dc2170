// Decides which of GCC's specs files may be passed on. Specs can name programs and plugins.
#pragma once

#include "graph/build/compilers/compiler_toolchain.hpp"
#include "graph/build/compilers/once_by_key.hpp"

namespace includelens {

struct SpecsRequest {
  std::string compiler;  ///< It must be trusted.
  std::string written;
  std::string directory;
  std::string sysroot;  ///< The command's `--sysroot` as an absolute path, or empty.
};

/// Safe to use from any thread.
class SpecsFiles {
public:
  explicit SpecsFiles(CompilerRunner& runner) : runner_(runner) {}

  /// The real path of the file that the compiler would read, if that belongs to the compiler or the system.
  /// The result lives as long as this object.
  const LocatedProgram& locate(const SpecsRequest& request);

private:
  LocatedProgram decide(const SpecsRequest& request);
  /// The real path at which the compiler finds `name`; empty if it does not.
  const std::string& search(const std::string& compiler, const std::string& sysroot, std::string_view name);

  CompilerRunner& runner_;
  OnceByKey<LocatedProgram> decisions_;
  OnceByKey<std::string> searches_;
};

}  // namespace includelens
