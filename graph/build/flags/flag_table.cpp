#include "graph/build/flags/flag_table.hpp"

#include <algorithm>
#include <array>
#include <span>

#include <tsl/robin_map.h>

#include "graph/build/flags/unlisted_flags.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// `names` are written without their first dash. A last `*` means that any text may follow, `%` that the next
/// argument is the value, and `*%` either. Each `-fname` stands for `-fno-name` too. The longest match wins.
struct FlagGroup {
  FlagMeaning meaning;
  FlagSafety safety;
  std::string_view names;
};

namespace known {

using enum FlagMeaning;
using enum FlagSafety;

constexpr FlagGroup gnuFlags[] = {
    {language, passed, "x*% -language% -language=*"},
    {define, passed, "D*% -define-macro% -define-macro=*"},
    {undefine, passed, "U*% -undefine-macro% -undefine-macro=*"},
    {include, passed, "include*% -include% -include=*"},
    {includeMacros, passed, "imacros*% -imacros% -imacros=*"},
    {includePrecompiled, dropped, "include-pch%"},
    // We compile the modules that a unit imports ourselves. A mapper can name a program or a server.
    {prebuiltModule, dropped, "fmodule-file=*"},
    {prebuiltModuleFolder, dropped, "fprebuilt-module-path=*"},
    {none, dropped,
     "fmodule-mapper=* fmodule-output* fmodule-header* fmodule-only fdeps-* fmodules-reduced-bmi "
     "fexperimental-modules-reduced-bmi fmodules-embed-all-files"},
    {embedFolder, passed, "-embed-dir=* -embed-dir%"},
    {angledFolder, passed, "I*% -include-directory% -include-directory=*"},
    {quotedFolder, passed, "iquote*%"},
    {systemFolder, passed, "isystem*%"},
    {afterFolder, passed, "idirafter*% -include-directory-after% -include-directory-after=*"},
    {frameworkFolder, passed, "F*%"},
    {systemFrameworkFolder, passed, "iframework*%"},
    {sysrootFrameworkFolder, passed, "iframeworkwithsysroot*%"},
    {cFolder, passed, "c-isystem%"},
    {cplusplusFolder, passed, "cxx-isystem*%"},
    {sysrootFolder, passed, "iwithsysroot*%"},
    {prefixedFolder, passed,
     "iwithprefix*% -include-with-prefix% -include-with-prefix=* -include-with-prefix-after% "
     "-include-with-prefix-after=*"},
    {prefixedAngledFolder, passed,
     "iwithprefixbefore*% -include-with-prefix-before% -include-with-prefix-before=*"},
    {prefix, passed, "iprefix*% -include-prefix% -include-prefix=*"},
    {barrier, passed, "I- -include-barrier"},
    {sysroot, passed, "-sysroot% -sysroot=*"},
    {headerSysroot, passed, "isysroot*%"},
    {toolchainFolder, passed,
     "-gcc-toolchain=* gcc-toolchain% -gcc-install-dir=* resource-dir% resource-dir=* stdlib++-isystem*%"},
    {specs, refused, "specs=* -specs=* specs% -specs%"},

    // These can change predefined macros, `__has_*` answers or the compiler's own folders.
    {toolchain, passed,
     "std=* -std=* -std% ansi -ansi stdlib=* -stdlib=* -stdlib% O* -optimize -optimize=* m* target% "
     "-target=* arch% -gcc-triple=* -driver-mode=* nostdinc -no-standard-includes nostdinc++ nostdlibinc "
     "nobuiltininc ibuiltininc imultilib% imultiarch% no-canonical-prefixes pthread pthreads undef "
     "trigraphs -trigraphs pedantic-errors -pedantic-errors Wdeprecated Wno-deprecated EB EL ObjC ObjC++ "
     "-config% -config=* -no-default-config -picolibc-buildtype=* "
     "meabi% mthread-model% target-feature% target-cpu% "
     "fPIC fpic fPIE fpie fropi frwpi fexceptions fcxx-exceptions fnon-call-exceptions fsjlj-exceptions "
     "fseh-exceptions fdwarf-exceptions fwasm-exceptions frtti frtti-data fopenmp fopenmp=* fopenmp-simd "
     "fopenmp-version=* fopenacc fgnu-tm ffast-math ffinite-math-only fmath-errno fsigned-zeros "
     "ftrapping-math freciprocal-math fassociative-math frounding-math fsignaling-nans "
     "funsafe-math-optimizations fapprox-func fhonor-nans fhonor-infinities fcx-limited-range "
     "fcx-fortran-rules ffp-contract=* ffp-model=* ffp-eval-method=* ffp-exception-behavior=* "
     "fexcess-precision=* fsingle-precision-constant fpermitted-flt-eval-methods=* finline "
     "finline-functions fgnu89-inline fshort-wchar fshort-enums fsigned-char funsigned-char fchar8_t "
     "fstack-protector fstack-protector-all fstack-protector-strong fstack-protector-explicit fsanitize=* "
     "fsanitize-coverage=* fcf-protection fcf-protection=* fhardened fbuiltin fbuiltin-* ffreestanding "
     "fhosted fcoroutines fcoroutines-ts fconcepts fconcepts-ts fcontracts freflection fsized-deallocation "
     "faligned-new faligned-new=* faligned-allocation fnew-alignment=* fthreadsafe-statics fms-extensions "
     "fms-compatibility fms-compatibility-version=* fmsc-version=* fdeclspec fborland-extensions fblocks "
     "fgnu-keywords fasm fgnu-inline-asm fgnuc-version=* fabi-version=* fclang-abi-compat=* fweak "
     "fexec-charset=* fwide-exec-charset=* fdollars-in-identifiers fdigraphs ftrigraphs "
     "fraw-string-literals foperator-names fnew-ttp-matching frelaxed-template-template-args "
     "fnew-inheriting-ctors fimplicit-constexpr fleading-underscore fdwarf2-cfi-asm funwind-tables "
     "fasynchronous-unwind-tables fobjc-* fexperimental-library fexperimental-relative-c++-abi-vtables "
     "fenable-matrix ffixed-point fptrauth-* fxray-instrument fprofile-generate fprofile-instr-generate "
     "fdouble-square-bracket-attributes fpascal-strings fconstant-cfstrings fapplication-extension fzvector "
     "fdefine-target-os-macros fext-numeric-literals fstrict-flex-arrays fstrict-flex-arrays=* fcxx-modules "
     "fmodules fmodules-ts"},

    {none, passed,
     "W* w g* R* pedantic -pedantic pipe -pipe p pg Qunused-arguments Qn Qy -param% -param=* G% "
     "-all-warnings -extra-warnings -no-warnings -debug -system-header-prefix=* -no-system-header-prefix=* "
     "-start-no-unused-arguments -end-no-unused-arguments canonical-prefixes nocudainc "
     "nogpuinc nocudalib nogpulib integrated-as no-integrated-as fno-implicit-modules "
     "fno-implicit-module-maps fvisibility* fdata-sections ffunction-sections fcommon "
     "fsemantic-interposition fdiagnostics-show-* fdiagnostics-absolute-paths fdiagnostics-plain-output "
     "fdiagnostics-fixit-info fdiagnostics-parseable-fixits fdiagnostics-print-* fcaret-diagnostics "
     "fmessage-length=* fshow-* fspell-checking felide-type fmax-errors=* ferror-limit=* ftemplate-* "
     "fconstexpr-* fbracket-depth=* fmacro-backtrace-limit=* fconcepts-diagnostics-depth=* "
     "ftrack-macro-expansion* fmax-include-depth=* ftabstop=* fdebug-* ffile-prefix-map=* "
     "fmacro-prefix-map=* ffile-compilation-dir=* fdebug-compilation-dir% ffile-reproducible "
     "fcanon-prefix-map fcanonical-system-headers frandom-seed=* fstandalone-debug flimit-debug-info "
     "feliminate-* femit-* fvar-tracking* fdwarf-directory-asm fsplit-dwarf-inlining fmerge-* fstrict-* "
     "fomit-frame-pointer fwrapv fwrapv-pointer ftrapv fpermissive fplt fident flto flto=* flto-* "
     "ffat-lto-objects fsplit-lto-unit fwhole-program* fvirtual-function-elimination fuse-linker-plugin "
     "fuse-cxa-atexit fuse-init-array fdelete-* foptimize-* fstack-check* "
     "fstack-clash-protection fstack-reuse=* fstack-limit* fsplit-* fconserve-stack fallow-store-data-races "
     "ftrivial-auto-var-init* fzero-* falign-* fmin-function-alignment=* fpatchable-function-entry=* "
     "fjump-tables fbit-tests funroll-* fpeel-loops fvectorize fslp-vectorize fvect-cost-model* ftree-* "
     "floop-* fgraphite* fipa-* fgcse* fsched* finline-* fpartial-inlining fearly-inlining "
     "findirect-inlining freorder-* ftoplevel-reorder funit-at-a-time fkeep-* fdevirtualize* "
     "fexpensive-optimizations fmove-loop-invariants funswitch-loops fivopts fstrength-reduce "
     "fprefetch-loop-arrays fpeephole* fcrossjumping fdefer-pop fcaller-saves fweb frename-registers "
     "fif-conversion* fthread-jumps ftracer fguess-branch-probability fshrink-wrap* fdce fdse "
     "fisolate-erroneous-paths-* faggressive-loop-optimizations ffinite-loops flifetime-dse* "
     "flive-patching* fmodulo-sched* fsection-anchors fira-* ffloat-store fdenormal-fp-math* ffixed-* "
     "fcall-used-* fcall-saved-* freg-struct-return fpcc-struct-return fpack-struct* fsigned-bitfields "
     "funsigned-bitfields flax-vector-conversions* fplan9-extensions ftls-model=* femulated-tls "
     "fextern-tls-init fgnu-unique finstrument-function* fsanitize-* faddrsig funique-* "
     "fbasic-block-sections=* fdirect-access-external-data fforce-* fcomplete-member-pointers "
     "fdelayed-template-parsing faccess-control felide-constructors fenforce-eh-specs fcheck-new "
     "fimplicit-templates fimplicit-inline-templates fimplement-inlines fnothrow-opt fnonansi-builtins "
     "ffor-scope fpretty-templates fassume-* fc++-static-destructors fregister-global-dtors-with-atexit "
     "fstrong-eval-order* ffold-simple-inlines fabi-compat-version=* fexperimental-new-pass-manager "
     "flegacy-pass-manager fintegrated-as fintegrated-cc1 fverbose-asm frecord-* fasm-blocks fautolink "
     "fmax-type-align=* fparse-all-comments fcomment-block-commands=* fretain-comments-from-system-headers "
     "fpch-instantiate-templates fpch-timestamp fpch-validate-* fpch-codegen fpch-debuginfo "
     "fextended-identifiers finput-charset=UTF-8 finput-charset=utf-8 fanalyzer* fharden-* fglobal-isel "
     "fdiscard-value-names fworking-directory fstack-size-section ftrampolines fextend-variable-liveness* "
     "fmerge-all-constants fvalidate-ast-input-files-content fallocation-dce fauto-inc-dec "
     "fbranch-count-reg fcode-hoisting fcombine-stack-adjustments fcompare-elim fcprop-registers fcse-* "
     "fdelayed-branch fforward-propagate ffp-int-builtin-inexact ffunction-cse fhoist-adjacent-loads "
     "flimit-function-alignment flive-range-shrinkage flra-remat fmove-loop-stores fpredictive-commoning "
     "fprintf-return-value free frerun-* freschedule-modulo-scheduled-loops fsel-sched-* "
     "fselective-scheduling* fsimd-cost-model=* fssa-* fstdarg-opt fstore-merging funconstrained-commons "
     "fvariable-expansion-in-unroller fversion-loops-for-strides fvpt funsafe-loop-optimizations "
     "fasan-shadow-offset=* fbounds-check fdefault-inline fdeclone-ctor-dtor flarge-source-files "
     "fuse-ctor-homing fveclib=* ftrap-function=* funified-lto fwritable-strings foperator-arrow-depth=* "
     "fdiagnostics-column-* fdiagnostics-path-format=* fdiagnostics-generate-patch fpointer-tbaa "
     "fstruct-path-tbaa"},

    {none, dropped,
     "c S E -compile -assemble -preprocess fsyntax-only o*% -output% -output=* M MM MD MMD MG MP MV MF*% "
     "MT*% MQ*% MJ*% -dependencies -user-dependencies -write-dependencies -write-user-dependencies "
     "dependency-file% sys-header-deps -serialize-diagnostics% serialize-diagnostics% save-temps* "
     "-save-temps* save-stats* dumpbase% dumpbase-ext% dumpdir% aux-info% v -verbose H P C CC dD dM dI dN "
     "dU Q time emit-llvm emit-pch -precompile -coverage coverage ftest-coverage fprofile-* fcoverage-* "
     "fcs-profile-* fauto-profile* fbranch-probabilities fcondition-coverage fstack-usage fcallgraph-info* "
     "fdump-* fopt-info* ftime-* fmem-report* fproc-stat-report* fsave-optimization-record* "
     "foptimization-record-* fcrash-diagnostics* fdiagnostics-format=* fdiagnostics-add-output=* "
     "fdiagnostics-set-output=* fcolor-diagnostics fansi-escape-codes "
     "fdiagnostics-color* fdiagnostics-urls=* freport-bug pass-exit-codes fembed-bitcode* fpch-preprocess "
     "fpch-deps gen-* gsplit-dwarf* index-store-path% mllvm% mllvm=* mmlir% fsanitize-blacklist=* "
     "fsanitize-ignorelist=* fsanitize-system-ignorelist=* fsanitize-coverage-allowlist=* "
     "fsanitize-coverage-ignorelist=* frandomize-layout-seed* fthinlto-index=* fthin-link-bitcode=* Wa,* "
     "Xassembler% Wl,* Xlinker% L*% l*% T*% u% z% e% s r shared shared-* static static-* rdynamic pie "
     "no-pie nopie nostdlib nostdlib++ nostartfiles nodefaultlibs nolibc fuse-ld=* -ld-path=* rtlib=* "
     "-rtlib=* unwindlib=* -unwindlib=* framework% -oslib=* -crt0=* fdiagnostics-* "
     "fpath-coverage* ftemp-file fmodule-file-home-is-cwd"},
    // These change how the output of -E shows the files that were entered.
    {none, dropped,
     "fuse-line-directives fkeep-system-includes fminimize-whitespace fdebug-cpp frewrite-includes"},

    // These do not affect includes, but are unsafe to run.
    {none, refused,
     "add-plugin% plugin-arg-* fplugin-arg-* fpass-plugin=* "
     "fmodule-name=* fmodules-cache-path=* Xanalyzer% -analyze"},
    // These are listed because they take a value, or because a shorter name above would match them.
    {unknown, refused,
     "B*% -prefix% wrapper% load% plugin% ivfsoverlay*% working-directory*% "
     "isystem-after% include-pth% ccc-install-dir% ccc-gcc-name% module* migrate mt-migrate-directory% "
     "main-file-name% mcpu=help mtune=help objcmt-* Wp Xarch_* Xopenmp-target% Xcuda-ptxas%"},
};

constexpr FlagGroup msvcFlags[] = {
    {language, dropped, "TP TC Tp*% Tc*%"},
    {define, passed, "D*%"},
    {undefine, passed, "U*%"},
    {include, passed, "FI*%"},
    {usePrecompiled, dropped, "Yu*"},
    {makePrecompiled, dropped, "Yc*"},
    {angledFolder, passed, "I*%"},
    {systemFolder, passed, "external:I*%"},
    {msvcFolder, passed, "imsvc*%"},
    {folderVariable, dropped, "external:env:*"},
    {toolchainFolder, passed, "winsysroot*% vctoolsdir*% winsdkdir*%"},
    {toolchain, passed,
     "std:* permissive permissive- Za Ze Zc:* Zl X u J O* EH* GR GR- GX GX- GS GS- GZ Gd Gr Gv Gz Gregcall* "
     "MD MDd "
     "MT MTd LD LDd RTC* arch:* arm64EC fp:* fpcvt:* openmp* kernel volatile:* guard:* await* utf-8 "
     "execution-charset:* vctoolsversion*% winsdkversion*% fsanitize=* experimental:preprocessor* "
     "experimental:c11atomics Qspectre*"},
    {none, passed,
     "W* w* external:W* external:anglebrackets external:templates* experimental:external nologo bigobj "
     "Brepro* "
     "FC GA GF GF- GH GT Ge Gh Gs* Gw Gw- Gy Gy- Zp* Zm* Zo Zo- ZH:* vd* vm* Qpar* Qvec* QIntel-jcc-erratum "
     "Qfast_transcendentals Qimprecise_fwaits Qsafe_fp_loads Qgather- Qscatter- favor:* tune:* constexpr:* "
     "sdl "
     "sdl- homeparams hotpatch JMC JMC- source-charset:* validate-charset* jumptablerdata analyze- fastfail"},
    {none, dropped,
     "c C E EP P o*% Fo* Fo:% Fd* Fd:% Fe* Fe:% Fi* Fi:% Fp* Fp:% FA* Fa* Fm* FR* Fr* FD FS Fx Y- Yd Yl* Z7 "
     "Zi ZI Zf "
     "Zs GL GL- Gm Gm- MP* cgthreads* showIncludes* showFilenames* sourceDependencies% diagnostics:* "
     "errorReport:* doc* pathmap:* experimental:deterministic d1trimfile:* d1reportTime d2* Bt Bt+ Wl,* "
     "Wa,*"},
    // The first says where to stop with a pragma. A shorter name above would match the others.
    {unknown, refused, "Yu Wp,* working-directory*"},
};

// clang-cl lacks these, or means something else by them.
constexpr FlagGroup clFlags[] = {
    {prebuiltModule, dropped, "reference%"},
    {toolchain, passed,
     "clr clr:* ZW ZW:* feature:* vlen vlen=* kernel- experimental:module experimental:module-"},
    {none, passed, "AI*% options:strict"},
    {none, dropped,
     "analyze:* analyze:log% analyze:ruleset% analyze:rulesetdirectory% analyze:projectdirectory% "
     "analyze:plugin% analyze:stacksize% analyze:max_paths% analyze:autolog:ext% experimental:log*% "
     "dynamicdeopt* forceInterlockedFunctions* volatileMetadata* presetPadding* fsanitize-* Gu Gu- QIfist LN "
     "Ft* F% F1* F2* F3* F4* F5* F6* F7* F8* F9* F0x* interface internalPartition exportHeader ifcOnly "
     "ifcOutput*% "
     "ifcSearchDir*% ifcMap*% stdIfcDir*% headerUnit% headerUnit:quote% headerUnit:angle% scanDependencies*% "
     "sourceDependencies:directives*%"},
};

}  // namespace known

class FlagTable {
public:
  explicit FlagTable(std::span<const FlagGroup> groups) {
    for (const FlagGroup& group : groups) {
      for (const std::string_view name : fieldsOf(group.names, " ")) add(name, group);
    }
    for (auto& rows : joined_) {
      std::ranges::stable_sort(rows, std::greater(), [](const Row& row) { return row.name.size(); });
    }
  }

  /// `argument` has a dash or a slash, and more.
  Flag classify(std::string_view argument) const {
    std::string_view name = argument.substr(1);
    // -I and -D make up most of any command, and are slow to hash.
    const bool plainlyJoined = name.size() > 2 && (name[0] == 'I' || name[0] == 'D');
    if (const Row* row = plainlyJoined ? nullptr : findWhole(name)) {
      return {row->group->meaning, row->group->safety, FlagChannel::driver, row->separate, argument, {}};
    }
    std::string positive;
    if (name.starts_with("fno-")) name = positive.append("f").append(name.substr(4));
    if (const Row* row = positive.empty() ? nullptr : findWhole(name); row != nullptr && !row->separate) {
      return {row->group->meaning, row->group->safety, FlagChannel::driver, false, argument, {}};
    }
    for (const Row& row : joined_[static_cast<unsigned char>(name[0])]) {
      // Comparing one byte first spares most calls of `memcmp`.
      const std::size_t last = row.name.size() - 1;
      if (last >= name.size() || name[last] != row.name[last] || !name.starts_with(row.name)) continue;
      const std::size_t length = argument.size() - (name.size() - row.name.size());
      return {row.group->meaning,         row.group->safety,      FlagChannel::driver, false,
              argument.substr(0, length), argument.substr(length)};
    }
    return {.name = argument};
  }

private:
  struct Row {
    std::string_view name;
    const FlagGroup* group = nullptr;
    bool separate = false;
  };

  void add(std::string_view name, const FlagGroup& group) {
    const bool separate = name.ends_with('%');
    if (separate) name.remove_suffix(1);
    const bool joined = name.ends_with('*');
    if (joined) name.remove_suffix(1);
    if (joined) joined_[static_cast<unsigned char>(name[0])].push_back({name, &group});
    if (separate || !joined) whole_[name] = {name, &group, separate};
  }

  const Row* findWhole(std::string_view name) const {
    const auto found = whole_.find(name);
    return found == whole_.end() ? nullptr : &found->second;
  }

  tsl::robin_map<std::string_view, Row> whole_;
  std::array<std::vector<Row>, 256> joined_;
};

Flag classifyClFlag(std::string_view argument) {
  static const FlagTable table(known::clFlags);
  // `/analyze` loads plugins and writes reports, so the compiler gets only the macro that it would define.
  if (isAmong(argument.substr(1), "analyze analyze:only"))
    return {
        .meaning = FlagMeaning::define, .safety = FlagSafety::passed, .name = "/D", .value = "_PREFAST_=1"};
  if (argument.substr(1) == "analyze-")
    return {
        .meaning = FlagMeaning::undefine, .safety = FlagSafety::passed, .name = "/U", .value = "_PREFAST_"};
  return table.classify(argument);
}

}  // namespace

Flag classifyFlag(std::string_view argument) {
  static const FlagTable table(known::gnuFlags);
  if (!argument.starts_with('-'))
    return {.meaning = FlagMeaning::input, .safety = FlagSafety::passed, .value = argument};
  const Flag flag = argument.size() == 1 ? Flag{.name = argument} : table.classify(argument);
  if (flag.meaning != FlagMeaning::unknown || flag.separate || flag.name != argument) return flag;
  if (mayBeTried(argument)) return {.meaning = FlagMeaning::unlisted, .name = argument};
  if (namesLaterStage(argument))
    return {.meaning = FlagMeaning::none, .safety = FlagSafety::dropped, .name = argument};
  return flag;
}

Flag classifyMsvcFlag(std::string_view argument, DriverStyle style) {
  static const FlagTable table(known::msvcFlags);
  // The entry names its source, so the others are objects.
  if (argument.size() < 2 || (argument[0] != '-' && argument[0] != '/'))
    return {.meaning = FlagMeaning::none, .safety = FlagSafety::dropped, .value = argument};
  Flag flag = style == DriverStyle::cl ? classifyClFlag(argument) : Flag();
  if (flag.meaning == FlagMeaning::unknown) flag = table.classify(argument);
  if (flag.meaning == FlagMeaning::unknown && flag.name == argument && argument[0] == '-') {
    // clang-cl also takes many of Clang's flags, but none that names a header, a folder of them or a
    // language.
    using enum FlagMeaning;
    const Flag gnu = classifyFlag(argument);
    // A driver that does not know such a flag would take its separate value for one.
    const bool exposesValue = gnu.separate && gnu.safety != FlagSafety::dropped && argument != "-target";
    if (!exposesValue && (gnu.meaning == none || gnu.meaning == toolchain || gnu.meaning == toolchainFolder ||
                          gnu.meaning == unlisted))
      flag = gnu;
  }
  flag.isMsvcStyle = true;
  return flag;
}

}  // namespace includelens
