// The input that makes one run of `cc -E -dD -v` reveal a toolchain, and the parsing of its output.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/build/compilers/added_flags.hpp"
#include "graph/model/preprocessor_setup.hpp"

namespace includelens {

struct ToolchainFacts {
  Dialect dialect;
  std::string predefinedMacros;
  std::vector<std::string> operators;
  std::vector<std::string> folders;  ///< The compiler's built-in include folders, in search order.
  /// How many of them come before those of `/imsvc`. It is empty if the compiler would not search those.
  std::optional<std::size_t> foldersBeforeMsvc = 0;
  /// Which of its own and added folders hold frameworks.
  std::set<std::string, std::less<>> frameworkFolders;
  std::string implicitInclude;  ///< Such as stdc-predef.h; empty if there is none.
  std::string sysroot;          ///< What a folder's leading `=` stands for; empty if that stays as it is.
  std::vector<AddedFlag> addedFlags;
  /// The macros that it defines or undefines after a command's own `-D` and `-U`.
  std::set<std::string, std::less<>> lateMacros;
  /// The folders that it adds by a relative path, which the probe's own folder does not hold.
  std::vector<std::string> relativeFolders;
  /// The programs, configuration files, specs and folders that it says it used.
  std::vector<std::string> installation;

  bool operator==(const ToolchainFacts&) const = default;
};

/// Finds the dialect by experiment, and which operators exist.
std::string dialectProbe();
/// Returns nothing unless the compiler got through the whole of `dialectProbe`.
std::optional<ToolchainFacts> readDialectProbe(std::string_view output, std::string_view errors);
/// Sets the dialect's rules and the operators from the output of `dialectProbe`. Returns false if it is cut
/// short.
bool readExperiments(std::string_view output, ToolchainFacts& facts);
/// Whether the compiler did not find the markers, as when a wrapper runs it in a container.
bool missesMarkers(std::string_view errors);

/// Whether the query is a known operator applied to a plain or scoped name or a simple string. Queries come
/// from untrusted sources, so no other may reach a compiler.
bool isAdmissibleQuery(std::string_view query);
std::string queryProbe(std::span<const std::string> queries);
/// An answer for each query that the compiler got to; 0 for one that it rejects.
std::vector<std::optional<std::int64_t>> readQueryProbe(std::string_view output, std::size_t queries);

/// The `__has_*` queries that standard libraries and portability headers make. Asking them in a compiler's
/// first run usually saves a second run; no answer depends on this list.
std::vector<std::string> commonQueries();

}  // namespace includelens
