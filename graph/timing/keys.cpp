#include "graph/timing/keys.hpp"

#include <sha1.h>

namespace includelens::timing {

std::string keyOfText(std::string_view text) {
  constexpr std::size_t keptDigits = 16;
  char digest[SHA1_DIGEST_STRING_LENGTH];
  return {SHA1Data(reinterpret_cast<const std::uint8_t*>(text.data()), text.size(), digest), keptDigits};
}

std::string contentKeyOf(const FileSystem& disk, const std::string& path) {
  std::string bytes;
  try {
    disk.readFileInto(path, 1 << 30, bytes);
  } catch (const InputError&) {
    return {};
  }
  return keyOfText(bytes);
}

std::string FlagKeys::of(UnitIndex unit) {
  const PreprocessorSetup setup = scan_.setups().setupFor(scan_.database().entries[unit]);
  std::string& ofToolchain = ofToolchains_[setup.toolchain];
  if (ofToolchain.empty()) ofToolchain = keyOfText(setup.toolchain->predefinedMacros());
  std::string text = ofToolchain;
  for (const std::string& directive : setup.macroDirectives) (text += '\n') += directive;
  return keyOfText(text);
}

}  // namespace includelens::timing
