#include <fmt/format.h>

#include "graph/build/compilers/probe.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

constexpr std::string_view builtinFunctions =
    "COLUMN FILE FUNCTION LINE add_overflow addressof align_up assume assume_aligned bit_cast bitreverse8 "
    "bitreverse16 bitreverse32 bitreverse64 bswap16 bswap32 bswap64 bswap128 char_memchr clz clzg clzl "
    "clzll constant_p convertvector coro_noop cpu_supports ctz ctzg ctzl ctzll debugtrap "
    "dynamic_object_size expect expect_with_probability fclose frame_address is_constant_evaluated "
    "is_corresponding_member is_pointer_interconvertible_with_class isfinite isinf isnan launder memchr "
    "memcmp memcpy memcpy_inline memmove mul_overflow object_size operator_delete operator_new popcount "
    "popcountg popcountll prefetch shufflevector source_location sprintf strlen sub_overflow toupper trap "
    "unreachable verbose_trap wcslen wmemchr wmemcmp";

constexpr std::string_view builtinTraits =
    "add_lvalue_reference add_pointer add_rvalue_reference array_extent array_rank decay "
    "has_unique_object_representations has_trivial_destructor integer_pack is_abstract is_aggregate "
    "is_array is_assignable is_base_of is_bounded_array is_class is_compound is_const is_constructible "
    "is_convertible is_convertible_to is_destructible is_empty is_enum is_final is_floating_point "
    "is_function is_fundamental is_integral is_invocable is_layout_compatible is_lvalue_reference "
    "is_member_function_pointer is_member_object_pointer is_member_pointer is_nothrow_assignable "
    "is_nothrow_constructible is_nothrow_convertible is_nothrow_destructible is_nothrow_invocable is_object "
    "is_pointer is_pointer_interconvertible_base_of is_reference is_referenceable is_rvalue_reference "
    "is_same is_scalar is_scoped_enum is_signed is_trivially_copyable is_trivially_destructible "
    "is_trivially_equality_comparable is_trivially_relocatable is_unbounded_array is_union is_unsigned "
    "is_void is_volatile make_integer_seq make_signed make_unsigned reference_binds_to_temporary "
    "reference_constructs_from_temporary reference_converts_from_temporary remove_all_extents remove_const "
    "remove_cv remove_cvref remove_extent remove_pointer remove_reference remove_reference_t "
    "remove_volatile type_pack_element underlying_type";

constexpr std::string_view gnuAttributes =
    "abi_tag access acquire_capability alias aligned alloc_align alloc_size always_inline artificial "
    "assume_aligned capability cleanup cold const constructor copy counted_by deprecated designated_init "
    "diagnose_if disable_sanitizer_instrumentation disable_tail_calls enable_if error "
    "exclude_from_explicit_instantiation externally_visible fallthrough flatten format format_arg "
    "gnu_inline guarded_by hot indirect_return init_priority internal_linkage leaf lifetimebound malloc "
    "may_alias minsize musttail no_profile_instrument_function no_sanitize no_sanitize_address "
    "no_sanitize_memory no_sanitize_thread no_sanitize_undefined no_stack_protector noclone nodebug "
    "noescape noinline nonnull nonstring noreturn nothrow packed preferred_name preserve_most pure "
    "require_constant_initialization returns_nonnull returns_twice section sentinel standalone_debug target "
    "trivial_abi type_visibility unavailable uninitialized unused used using_if_exists vector_size "
    "visibility warn_unused warn_unused_result warning weak";

constexpr std::string_view standardAttributes =
    "assume carries_dependency deprecated fallthrough likely maybe_unused no_unique_address nodiscard "
    "noreturn unlikely";

constexpr std::string_view vendorAttributes =
    "clang::fallthrough clang::lifetimebound clang::musttail clang::no_destroy clang::reinitializes "
    "clang::require_constant_initialization clang::trivial_abi clang::warn_unused_result gnu::always_inline "
    "gnu::cold gnu::fallthrough gnu::unused gnu::warn_unused_result gsl::Owner gsl::Pointer "
    "msvc::no_unique_address";

constexpr std::string_view languageFeatures =
    "address_sanitizer attribute_deprecated_with_message attribute_unavailable_with_message blocks "
    "c_alignas c_alignof c_atomic c_generic_selections c_static_assert c_thread_local "
    "cxx_access_control_sfinae cxx_aggregate_nsdmi cxx_alias_templates cxx_alignas cxx_alignof cxx_atomic "
    "cxx_attributes cxx_auto_type cxx_binary_literals cxx_constexpr cxx_constexpr_string_builtins "
    "cxx_decltype cxx_decltype_auto cxx_decltype_incomplete_return_types cxx_default_function_template_args "
    "cxx_defaulted_functions cxx_delegating_constructors cxx_deleted_functions cxx_exceptions "
    "cxx_explicit_conversions cxx_generalized_initializers cxx_generic_lambdas cxx_inheriting_constructors "
    "cxx_init_captures cxx_inline_namespaces cxx_lambdas cxx_local_type_template_args cxx_noexcept "
    "cxx_nonstatic_member_init cxx_nullptr cxx_override_control cxx_range_for cxx_raw_string_literals "
    "cxx_reference_qualified_functions cxx_relaxed_constexpr cxx_return_type_deduction cxx_rtti "
    "cxx_rvalue_references cxx_static_assert cxx_strong_enums cxx_thread_local cxx_trailing_return "
    "cxx_unicode_literals cxx_unrestricted_unions cxx_user_literals cxx_variable_templates "
    "cxx_variadic_templates dataflow_sanitizer experimental_library gnu_asm has_nothrow_assign "
    "has_nothrow_constructor has_nothrow_copy has_trivial_assign has_trivial_constructor has_trivial_copy "
    "has_trivial_destructor has_virtual_destructor hwaddress_sanitizer is_abstract is_base_of is_class "
    "is_convertible_to is_empty is_enum is_final is_pod is_polymorphic is_trivially_copyable is_union "
    "leak_sanitizer memory_sanitizer modules nullability objc_arc objc_arc_weak ptrauth_calls "
    "thread_sanitizer undefined_behavior_sanitizer";

constexpr std::string_view keywords =
    "__builtin_is_constant_evaluated __builtin_launder __has_unique_object_representations __is_aggregate "
    "__is_same __int128 __float128 __int64 _Float16 _BitInt __remove_cv";

constexpr std::string_view warningNames =
    "deprecated-copy deprecated-declarations implicit-fallthrough suggest-destructor-override "
    "suggest-override unused-local-typedef unused-local-typedefs zero-as-null-pointer-constant";

}  // namespace

std::vector<std::string> commonQueries() {
  std::vector<std::string> queries;
  const auto add = [&](std::string_view before, std::string_view names, std::string_view after) {
    for (const std::string_view name : fieldsOf(names, " ")) {
      queries.push_back(fmt::format("{}{}{}", before, name, after));
    }
  };
  add("__has_builtin(__builtin_", builtinFunctions, ")");
  add("__has_builtin(__", builtinTraits, ")");
  add("__has_attribute(", gnuAttributes, ")");
  add("__has_attribute(__", gnuAttributes, "__)");
  add("__has_c_attribute(", standardAttributes, ")");
  add("__has_cpp_attribute(", standardAttributes, ")");
  add("__has_cpp_attribute(__", standardAttributes, "__)");
  add("__has_cpp_attribute(", vendorAttributes, ")");
  add("__has_declspec_attribute(", "dllexport dllimport __dllexport__ __dllimport__ empty_bases", ")");
  add("__has_feature(", languageFeatures, ")");
  add("__has_extension(", languageFeatures, ")");
  add("__has_extension(__attribute_", "deprecated unavailable", "_with_message__)");
  add("__is_identifier(", keywords, ")");
  add("__has_warning(\"-W", warningNames, "\")");
  add("__building_module(", "_Builtin_intrinsics _Builtin_stddef", ")");
  return queries;
}

}  // namespace includelens
