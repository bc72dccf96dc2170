// One question, asked alike as `includelens/NAME` and as a command.
//
// Each method is one file that ends with a `MethodRegistration` (see registration.hpp). The handler may run
// in a daemon, so it only returns a result. Whatever touches the user's terminal or files works from that.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "server/methods/params.hpp"
#include "server/present/printer.hpp"
#include "server/workspace/view.hpp"

namespace includelens {

struct MethodContext {
  const Snapshot& snapshot;
  TaskControl control;
  ChosenUnits chosenUnits;
};

/// How one word or option of the command line becomes a param.
struct Argument {
  enum class Kind : std::uint8_t {
    text,
    file,       ///< `./a.h` and `../a.h` start from the current folder.
    inputPath,  ///< Any relative path starts from the current folder.
    integer,
    flag,  ///< The param is true when the flag is present.
    /// This gives no param. The rendered result goes to this file, and only once the method has succeeded.
    outputFile,
  };
  std::string name;  ///< `FILE` is positional; `-o,--output` and `--base REV` are options.
  std::string param;
  Kind kind = Kind::text;
  std::string help;
  bool required = false;
  bool repeated = false;  ///< If true, the param is an array.
  std::vector<std::string> choices;
  bool takesFollowingWords = false;  ///< A repeated option takes all the words up to the next option.
};

struct Method {
  /// The job that it serves. The help lists the groups in this order.
  enum class Group : std::uint8_t { costs, fasterBuild, includes, gates, scripts, setup };
  /// Which configurations it covers, where there are several. The last two take the param `configuration`.
  enum class Scope : std::uint8_t {
    wholeProject,
    everyConfiguration,
    oneConfiguration,  ///< It gives totals, and nobody builds the sum of two configurations.
  };

  std::string name;     ///< It omits the prefix `includelens/`.
  std::string command;  ///< It is empty if only `query` reaches the method.
  Group group = Group::scripts;
  std::string summary;  ///< It is one line, without a full stop.
  std::string details;
  std::vector<std::string> examples;  ///< Each is a whole command line.
  std::vector<Argument> arguments;
  std::size_t textLimit = 0;  ///< The default `limit` on the command line without `--json`; 0 for none.
  Scope scope = Scope::everyConfiguration;
  /// With this param it is a gate, which judges every configuration and answers for the one that fares worst.
  std::string limitParam;
  /// If set, it finishes the params on the command line's side, as by reading stdin. `asJson` is `--json`.
  void (*prepare)(nlohmann::json& params, bool asJson) = nullptr;
  /// If set, it prints a huge answer without building it as JSON, when no daemon is asked.
  std::function<void(const MethodContext&, const Params&, bool asJson, Printer&)> stream;

  // The registration derives these from the method's typed functions.
  std::function<nlohmann::json(const MethodContext&, const Params&)> handle;
  std::function<void(const nlohmann::json& result, const Params&, Printer&)> render;
  nlohmann::json (*resultShape)() = nullptr;
  int (*exitStatus)(const nlohmann::json& result) = nullptr;
  std::string (*whyUnchecked)(const nlohmann::json& result) = nullptr;
};

void registerMethod(Method method);

inline constexpr std::string_view methodPrefix = "includelens/";

/// The methods are sorted by name.
const std::vector<Method>& allMethods();
/// `name` may have the prefix. Returns null if there is no such method.
const Method* findMethod(std::string_view name);
/// Checks that `params` is an object or null and has no misspelt name, runs the handler, and applies the
/// project's `jobs`.
nlohmann::json callMethod(const Method& method, MethodContext context, const nlohmann::json& params);

}  // namespace includelens
