// Which compiler answers for an entry, and with which of the entry's flags.
#pragma once

#include <functional>

#include "graph/build/compilers/compiler_toolchain.hpp"
#include "graph/build/compilers/once_by_key.hpp"
#include "graph/build/compilers/specs_files.hpp"

namespace includelens {

struct ToolchainChoice {
  std::shared_ptr<const CompilerToolchain> toolchain;
  /// The entry's flags, with what the compiler has shown of their meaning and safety.
  std::vector<Flag> flags;
  std::vector<std::string> inexactBecause;
};

/// Runs compilers on demand and keeps their answers. Safe to use from any thread.
class ToolchainChooser {
public:
  explicit ToolchainChooser(TrustPolicy policy);

  /// The result's flags point into the entry and into this object.
  ToolchainChoice choose(const CompileEntry& entry, const std::vector<Flag>& flags,
                         std::string_view language);
  /// What nvcc adds to the flags of an entry that names it. The result lives as long as this object.
  const std::vector<AddedFlag>& nvccFlagsFor(const CompileEntry& entry, std::string_view language);
  CompilerRunner& runner() const { return *runner_; }

private:
  using ToolchainPointer = std::shared_ptr<const CompilerToolchain>;
  struct Inquiry {
    const CompileEntry& entry;
    const std::string& compiler;
    std::string_view language;
    DriverStyle style = DriverStyle::gnu;
  };
  using FlagFilter = std::function<bool(const Flag&)>;

  const LocatedProgram& compilerNamed(const std::string& written, const std::string& directory);
  LocatedProgram compilerOf(const CompileEntry& entry);
  const std::string& installedClang(const CompileEntry& entry);
  ToolchainPointer toolchainOf(const Inquiry& inquiry, const std::vector<Flag>& flags);

  ToolchainChoice inquire(const Inquiry& inquiry, std::vector<Flag> flags);
  std::vector<std::string> admitSpecs(const Inquiry& inquiry, std::vector<Flag>& flags);
  /// The choice that results if the flags that pass `filter` are forwarded too.
  ToolchainChoice widened(const Inquiry& inquiry, ToolchainChoice choice, const FlagFilter& filter);
  void tryUnlistedFlags(const Inquiry& inquiry, ToolchainChoice& choice);

  std::shared_ptr<CompilerRunner> runner_;
  SpecsFiles specs_;
  OnceByKey<LocatedProgram> compilers_;
  OnceByKey<std::string> clangs_;
  OnceByKey<CompilerToolchain> toolchains_;
  OnceByKey<std::vector<AddedFlag>> nvccFlags_;
};

}  // namespace includelens
