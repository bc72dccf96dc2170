// What the commands that can fail a job share. None of them passes on what it has not checked.
#pragma once

#include <string>
#include <vector>

#include "graph/diff/base_build.hpp"
#include "server/methods/method.hpp"

namespace includelens {

/// Throws InputError, with the cause, if no source could be read. An empty answer would pass for a "no".
const Scan& usableScan(const MethodContext& context);
/// Also throws if no compiler could be asked for any unit, since the branches taken are then guesses.
const Scan& scanForGate(const MethodContext& context);
/// Throws InputError, with the cause, if neither the unit's compiler nor a stand-in could be asked.
void requireCompiler(const MethodContext& context, UnitIndex unit);

/// The build at the `base` param.
BaseBuild baseBuildParam(const MethodContext& context, const Params& params);
/// Returns the changed inputs of the generated files that could not be compared.
std::vector<std::string> uncomparedInputsOf(const MethodContext& context, const BaseBuild& base);
/// Says in whole sentences what a comparison with the base leaves out.
std::vector<std::string> caveatsOf(const MethodContext& context, const BaseBuild& base,
                                   const std::vector<std::string>& generatorInputs = {});

Argument baseArgument(std::string help, bool required = false);
Argument baseDatabaseArgument();

}  // namespace includelens
