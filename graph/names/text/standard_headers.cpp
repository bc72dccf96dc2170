// The names of the standard libraries that code commonly uses. Any other is looked up in the library's text.
#include "graph/names/text/standard_names.hpp"

namespace includelens {
namespace {

// clang-format off
constexpr StandardHeader cppLibrary[] = {
    {"utility",
     "move forward swap exchange pair make_pair declval as_const move_if_noexcept integer_sequence "
     "index_sequence make_integer_sequence make_index_sequence index_sequence_for piecewise_construct "
     "piecewise_construct_t in_place in_place_t in_place_type in_place_type_t in_place_index "
     "in_place_index_t cmp_equal cmp_not_equal cmp_less cmp_greater cmp_less_equal cmp_greater_equal "
     "in_range rel_ops to_underlying unreachable forward_like"},
    {"algorithm",
     "min max minmax clamp min_element max_element minmax_element all_of any_of none_of for_each "
     "for_each_n find find_if find_if_not find_end find_first_of adjacent_find count count_if mismatch "
     "equal search search_n copy copy_if copy_n copy_backward move move_backward fill fill_n transform "
     "generate generate_n remove remove_if remove_copy remove_copy_if replace replace_if replace_copy "
     "replace_copy_if swap swap_ranges iter_swap reverse reverse_copy rotate rotate_copy shift_left "
     "shift_right shuffle random_shuffle sample unique unique_copy is_partitioned partition "
     "partition_copy stable_partition partition_point is_sorted is_sorted_until sort partial_sort "
     "partial_sort_copy stable_sort nth_element lower_bound upper_bound binary_search equal_range merge "
     "inplace_merge includes set_difference set_intersection set_symmetric_difference set_union is_heap "
     "is_heap_until make_heap push_heap pop_heap sort_heap lexicographical_compare "
     "lexicographical_compare_three_way is_permutation next_permutation prev_permutation"},
    {"iterator",
     "begin end cbegin cend rbegin rend crbegin crend size ssize empty data advance distance next prev "
     "back_inserter front_inserter inserter back_insert_iterator front_insert_iterator insert_iterator "
     "iterator iterator_traits input_iterator_tag output_iterator_tag forward_iterator_tag "
     "bidirectional_iterator_tag random_access_iterator_tag contiguous_iterator_tag reverse_iterator "
     "make_reverse_iterator move_iterator make_move_iterator istream_iterator ostream_iterator "
     "istreambuf_iterator ostreambuf_iterator common_iterator counted_iterator default_sentinel "
     "default_sentinel_t unreachable_sentinel iter_value_t iter_reference_t iter_difference_t "
     "input_iterator output_iterator forward_iterator bidirectional_iterator random_access_iterator "
     "contiguous_iterator sentinel_for sized_sentinel_for"},
    {"tuple",
     "tuple make_tuple tie forward_as_tuple tuple_cat apply make_from_tuple ignore get tuple_size "
     "tuple_element"},
    {"functional",
     "function bind bind_front mem_fn ref cref reference_wrapper invoke not_fn hash placeholders plus "
     "minus multiplies divides modulus negate equal_to not_equal_to greater less greater_equal "
     "less_equal logical_and logical_or logical_not bit_and bit_or bit_xor bit_not identity "
     "bad_function_call default_searcher boyer_moore_searcher boyer_moore_horspool_searcher "
     "unary_function binary_function move_only_function"},
    {"memory",
     "unique_ptr shared_ptr weak_ptr auto_ptr make_unique make_shared make_unique_for_overwrite "
     "make_shared_for_overwrite allocate_shared enable_shared_from_this static_pointer_cast "
     "dynamic_pointer_cast const_pointer_cast reinterpret_pointer_cast default_delete get_deleter "
     "owner_less bad_weak_ptr allocator allocator_traits allocator_arg allocator_arg_t uses_allocator "
     "pointer_traits addressof to_address align assume_aligned construct_at destroy destroy_at destroy_n "
     "uninitialized_copy uninitialized_copy_n uninitialized_fill uninitialized_fill_n uninitialized_move "
     "uninitialized_move_n uninitialized_default_construct uninitialized_default_construct_n "
     "uninitialized_value_construct uninitialized_value_construct_n out_ptr inout_ptr"},
    {"string",
     "string wstring u8string u16string u32string basic_string char_traits to_string to_wstring stoi "
     "stol stoll stoul stoull stof stod stold getline string_literals"},
    {"string_view",
     "string_view wstring_view u8string_view u16string_view u32string_view basic_string_view "
     "string_view_literals"},
    {"vector", "vector"},
    {"array", "array to_array"},
    {"deque", "deque"},
    {"list", "list"},
    {"forward_list", "forward_list"},
    {"map", "map multimap"},
    {"set", "set multiset"},
    {"unordered_map", "unordered_map unordered_multimap"},
    {"unordered_set", "unordered_set unordered_multiset"},
    {"queue", "queue priority_queue"},
    {"stack", "stack"},
    {"bitset", "bitset"},
    {"span", "span dynamic_extent as_bytes as_writable_bytes"},
    {"valarray", "valarray slice gslice"},
    {"flat_map", "flat_map flat_multimap"},
    {"flat_set", "flat_set flat_multiset"},
    {"mdspan", "mdspan extents dextents"},
    {"optional", "optional nullopt nullopt_t make_optional bad_optional_access"},
    {"variant",
     "variant visit monostate holds_alternative get get_if variant_size variant_alternative variant_npos "
     "bad_variant_access"},
    {"any", "any any_cast make_any bad_any_cast"},
    {"expected", "expected unexpect bad_expected_access"},
    {"initializer_list", "initializer_list"},
    {"type_traits",
     "integral_constant bool_constant true_type false_type enable_if conditional void_t type_identity "
     "common_type common_reference underlying_type invoke_result result_of decay conjunction disjunction "
     "negation is_void is_null_pointer is_integral is_floating_point is_array is_enum is_union is_class "
     "is_function is_pointer is_lvalue_reference is_rvalue_reference is_member_object_pointer "
     "is_member_function_pointer is_fundamental is_arithmetic is_scalar is_object is_compound "
     "is_reference is_member_pointer is_const is_volatile is_trivial is_trivially_copyable "
     "is_standard_layout is_pod is_empty is_polymorphic is_abstract is_final is_aggregate is_signed "
     "is_unsigned is_bounded_array is_unbounded_array is_same is_base_of is_convertible "
     "is_nothrow_convertible is_invocable is_invocable_r is_nothrow_invocable is_nothrow_invocable_r "
     "is_swappable is_swappable_with is_nothrow_swappable is_constant_evaluated has_virtual_destructor "
     "has_unique_object_representations alignment_of rank extent aligned_storage aligned_union "
     "make_signed make_unsigned remove_cv remove_const remove_volatile remove_reference remove_cvref "
     "remove_pointer remove_extent remove_all_extents add_cv add_const add_volatile add_pointer "
     "add_lvalue_reference add_rvalue_reference is_constructible is_default_constructible "
     "is_copy_constructible is_move_constructible is_assignable is_copy_assignable is_move_assignable "
     "is_destructible is_trivially_constructible is_trivially_default_constructible "
     "is_trivially_copy_constructible is_trivially_move_constructible is_trivially_assignable "
     "is_trivially_copy_assignable is_trivially_move_assignable is_trivially_destructible "
     "is_nothrow_constructible is_nothrow_default_constructible is_nothrow_copy_constructible "
     "is_nothrow_move_constructible is_nothrow_assignable is_nothrow_copy_assignable "
     "is_nothrow_move_assignable is_nothrow_destructible"},
    {"concepts",
     "same_as derived_from convertible_to common_with common_reference_with integral signed_integral "
     "unsigned_integral floating_point assignable_from swappable destructible constructible_from "
     "default_initializable move_constructible copy_constructible equality_comparable "
     "equality_comparable_with totally_ordered totally_ordered_with movable copyable semiregular regular "
     "invocable regular_invocable predicate relation strict_weak_order"},
    {"compare",
     "strong_ordering weak_ordering partial_ordering three_way_comparable compare_three_way strong_order "
     "weak_order partial_order is_eq is_neq is_lt is_lteq is_gt is_gteq"},
    {"limits", "numeric_limits float_round_style"},
    {"numbers", "numbers"},
    {"numeric",
     "accumulate reduce transform_reduce inner_product adjacent_difference partial_sum inclusive_scan "
     "exclusive_scan transform_inclusive_scan transform_exclusive_scan iota gcd lcm midpoint"},
    {"bit",
     "bit_cast endian popcount countl_zero countl_one countr_zero countr_one has_single_bit bit_ceil "
     "bit_floor bit_width rotl rotr byteswap"},
    {"complex", "complex real imag conj polar complex_literals"},
    {"ratio",
     "ratio ratio_add ratio_subtract ratio_multiply ratio_divide pico nano micro milli centi deci kilo "
     "mega giga tera"},
    {"random",
     "random_device mt19937 mt19937_64 default_random_engine minstd_rand minstd_rand0 ranlux24 ranlux48 "
     "knuth_b seed_seq mersenne_twister_engine linear_congruential_engine generate_canonical "
     "uniform_int_distribution uniform_real_distribution normal_distribution lognormal_distribution "
     "bernoulli_distribution binomial_distribution geometric_distribution poisson_distribution "
     "exponential_distribution gamma_distribution weibull_distribution cauchy_distribution "
     "student_t_distribution chi_squared_distribution discrete_distribution "
     "piecewise_constant_distribution piecewise_linear_distribution"},
    {"chrono", "chrono chrono_literals"},
    {"filesystem", "filesystem"},
    {"exception",
     "exception bad_exception exception_ptr current_exception rethrow_exception make_exception_ptr "
     "nested_exception throw_with_nested rethrow_if_nested terminate set_terminate get_terminate "
     "terminate_handler uncaught_exception uncaught_exceptions"},
    {"stdexcept",
     "logic_error invalid_argument domain_error length_error out_of_range runtime_error range_error "
     "overflow_error underflow_error"},
    {"system_error",
     "error_code error_condition error_category errc system_error generic_category system_category "
     "make_error_code make_error_condition is_error_code_enum is_error_condition_enum"},
    {"new",
     "bad_alloc bad_array_new_length nothrow nothrow_t align_val_t new_handler set_new_handler "
     "get_new_handler launder destroying_delete_t hardware_destructive_interference_size"},
    {"typeinfo", "type_info bad_cast bad_typeid"},
    {"typeindex", "type_index"},
    {"source_location", "source_location"},
    {"stacktrace", "stacktrace"},
    {"ios",
     "ios ios_base basic_ios streamsize streamoff fpos boolalpha noboolalpha showbase noshowbase "
     "showpoint noshowpoint showpos noshowpos skipws noskipws uppercase nouppercase unitbuf nounitbuf "
     "internal left right dec hex oct fixed scientific hexfloat defaultfloat"},
    {"ostream", "ostream wostream basic_ostream endl ends flush"},
    {"istream", "istream wistream basic_istream iostream wiostream basic_iostream ws"},
    {"streambuf", "streambuf wstreambuf basic_streambuf"},
    {"iostream", "cin cout cerr clog wcin wcout wcerr wclog"},
    {"iosfwd", "streampos wstreampos"},
    {"sstream",
     "stringstream wstringstream basic_stringstream istringstream wistringstream basic_istringstream "
     "ostringstream wostringstream basic_ostringstream stringbuf wstringbuf basic_stringbuf"},
    {"fstream",
     "fstream wfstream basic_fstream ifstream wifstream basic_ifstream ofstream wofstream basic_ofstream "
     "filebuf wfilebuf basic_filebuf"},
    {"iomanip",
     "setw setprecision setfill setbase setiosflags resetiosflags quoted put_time get_time put_money "
     "get_money"},
    {"syncstream", "osyncstream syncbuf"},
    {"locale",
     "locale use_facet has_facet ctype ctype_base codecvt collate numpunct num_get num_put time_get "
     "time_put moneypunct wstring_convert"},
    {"codecvt", "codecvt_utf8 codecvt_utf16 codecvt_utf8_utf16"},
    {"charconv", "to_chars from_chars to_chars_result from_chars_result chars_format"},
    {"format",
     "format format_to format_to_n vformat vformat_to formatted_size formatter format_string format_args "
     "make_format_args format_context format_parse_context format_error"},
    {"print", "print println"},
    {"regex",
     "regex wregex basic_regex regex_match regex_search regex_replace regex_error regex_constants "
     "regex_iterator regex_token_iterator sregex_iterator cregex_iterator sregex_token_iterator "
     "match_results smatch cmatch wsmatch sub_match ssub_match csub_match"},
    {"atomic",
     "atomic atomic_ref atomic_flag atomic_bool atomic_char atomic_int atomic_uint atomic_long "
     "atomic_ulong atomic_llong atomic_ullong atomic_size_t atomic_int32_t atomic_uint32_t "
     "atomic_int64_t atomic_uint64_t atomic_load atomic_store atomic_exchange atomic_fetch_add "
     "atomic_fetch_sub atomic_compare_exchange_weak atomic_compare_exchange_strong atomic_thread_fence "
     "atomic_signal_fence memory_order memory_order_relaxed memory_order_consume memory_order_acquire "
     "memory_order_release memory_order_acq_rel memory_order_seq_cst"},
    {"thread", "thread jthread this_thread"},
    {"stop_token", "stop_token stop_source stop_callback"},
    {"mutex",
     "mutex recursive_mutex timed_mutex recursive_timed_mutex lock_guard unique_lock scoped_lock lock "
     "try_lock once_flag call_once defer_lock defer_lock_t try_to_lock try_to_lock_t adopt_lock "
     "adopt_lock_t"},
    {"shared_mutex", "shared_mutex shared_timed_mutex shared_lock"},
    {"condition_variable", "condition_variable condition_variable_any cv_status notify_all_at_thread_exit"},
    {"future",
     "future shared_future promise packaged_task async launch future_status future_error future_errc"},
    {"latch", "latch"},
    {"barrier", "barrier"},
    {"semaphore", "counting_semaphore binary_semaphore"},
    {"coroutine", "coroutine_handle coroutine_traits suspend_always suspend_never noop_coroutine"},
    {"generator", "generator"},
    {"execution", "execution"},
    {"scoped_allocator", "scoped_allocator_adaptor"},
    {"ranges", "views"},
    {"cstddef", "byte to_integer nullptr_t"},
    {"cmath", "lerp"},
    // These names belong above all to the headers that list them earlier.
    {"utility", "get tuple_size tuple_element"},
    {"array", "get tuple_size tuple_element"},
};

constexpr StandardHeader cLibrary[] = {
    {"cstddef", "size_t ptrdiff_t max_align_t offsetof NULL"},
    {"cstdint",
     "int8_t int16_t int32_t int64_t int_least8_t int_least16_t int_least32_t int_least64_t int_fast8_t "
     "int_fast16_t int_fast32_t int_fast64_t uint8_t uint16_t uint32_t uint64_t uint_least8_t "
     "uint_least16_t uint_least32_t uint_least64_t uint_fast8_t uint_fast16_t uint_fast32_t "
     "uint_fast64_t INT8_MIN INT8_MAX UINT8_MAX INT8_C UINT8_C INT16_MIN INT16_MAX UINT16_MAX INT16_C "
     "UINT16_C INT32_MIN INT32_MAX UINT32_MAX INT32_C UINT32_C INT64_MIN INT64_MAX UINT64_MAX INT64_C "
     "UINT64_C intmax_t uintmax_t intptr_t uintptr_t INTPTR_MIN INTPTR_MAX UINTPTR_MAX INTMAX_MIN "
     "INTMAX_MAX UINTMAX_MAX SIZE_MAX PTRDIFF_MIN PTRDIFF_MAX"},
    {"cstdlib",
     "malloc calloc realloc free aligned_alloc abort exit _Exit quick_exit atexit at_quick_exit getenv "
     "system atof atoi atol atoll strtol strtoll strtoul strtoull strtof strtod strtold rand srand qsort "
     "bsearch abs labs llabs div ldiv lldiv div_t ldiv_t lldiv_t mblen mbtowc wctomb mbstowcs wcstombs "
     "EXIT_SUCCESS EXIT_FAILURE RAND_MAX MB_CUR_MAX size_t NULL"},
    {"cstdio",
     "FILE fpos_t stdin stdout stderr fopen freopen fclose fflush setbuf setvbuf fread fwrite fgetc getc "
     "fgets fputc putc fputs getchar putchar puts ungetc scanf fscanf sscanf vscanf vfscanf vsscanf "
     "printf fprintf sprintf snprintf vprintf vfprintf vsprintf vsnprintf ftell fgetpos fseek fsetpos "
     "rewind clearerr feof ferror perror remove rename tmpfile tmpnam EOF BUFSIZ FILENAME_MAX FOPEN_MAX "
     "SEEK_SET SEEK_CUR SEEK_END size_t NULL"},
    {"cstring",
     "memcpy memmove memset memcmp memchr strlen strcpy strncpy strcat strncat strcmp strncmp strcoll "
     "strxfrm strchr strrchr strspn strcspn strpbrk strstr strtok strerror size_t NULL"},
    {"cmath",
     "abs fabs fmod remainder remquo fma fmax fmin fdim nan exp exp2 expm1 log log10 log2 log1p pow sqrt "
     "cbrt hypot sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh erf erfc tgamma "
     "lgamma ceil floor trunc round lround llround nearbyint rint lrint llrint frexp ldexp modf scalbn "
     "scalbln ilogb logb nextafter nexttoward copysign fpclassify isfinite isinf isnan isnormal signbit "
     "isgreater isless isunordered float_t double_t HUGE_VAL HUGE_VALF INFINITY NAN FP_NAN FP_INFINITE "
     "FP_ZERO FP_SUBNORMAL FP_NORMAL"},
    {"cctype",
     "isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit "
     "tolower toupper"},
    {"cassert", "assert"},
    {"cerrno",
     "errno EDOM ERANGE EILSEQ E2BIG EACCES EADDRINUSE EAGAIN EALREADY EBADF EBUSY ECANCELED ECHILD "
     "ECONNABORTED ECONNREFUSED ECONNRESET EEXIST EFAULT EFBIG EINPROGRESS EINTR EINVAL EIO EISDIR ELOOP "
     "EMFILE ENAMETOOLONG ENFILE ENODEV ENOENT ENOEXEC ENOMEM ENOSPC ENOSYS ENOTCONN ENOTDIR ENOTEMPTY "
     "ENOTSUP ENOTTY EOPNOTSUPP EOVERFLOW EPERM EPIPE EROFS ESPIPE ESRCH ETIMEDOUT EWOULDBLOCK EXDEV"},
    {"climits",
     "CHAR_BIT CHAR_MIN CHAR_MAX SCHAR_MIN SCHAR_MAX UCHAR_MAX SHRT_MIN SHRT_MAX USHRT_MAX INT_MIN "
     "INT_MAX UINT_MAX LONG_MIN LONG_MAX ULONG_MAX LLONG_MIN LLONG_MAX ULLONG_MAX MB_LEN_MAX"},
    {"cfloat",
     "FLT_RADIX DECIMAL_DIG FLT_MIN FLT_MAX FLT_EPSILON FLT_DIG FLT_MANT_DIG FLT_MIN_EXP FLT_MAX_EXP "
     "DBL_MIN DBL_MAX DBL_EPSILON DBL_DIG DBL_MANT_DIG DBL_MIN_EXP DBL_MAX_EXP LDBL_MIN LDBL_MAX "
     "LDBL_EPSILON LDBL_DIG LDBL_MANT_DIG LDBL_MIN_EXP LDBL_MAX_EXP"},
    {"ctime",
     "time_t clock_t tm timespec time clock difftime mktime asctime ctime gmtime localtime strftime "
     "timespec_get CLOCKS_PER_SEC size_t NULL"},
    {"cstdarg", "va_list va_start va_arg va_end va_copy"},
    {"cinttypes",
     "imaxabs imaxdiv strtoimax strtoumax int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t "
     "uint64_t intmax_t uintmax_t intptr_t uintptr_t"},
    {"csignal",
     "signal raise sig_atomic_t SIG_DFL SIG_IGN SIG_ERR SIGABRT SIGFPE SIGILL SIGINT SIGSEGV SIGTERM"},
    {"csetjmp", "jmp_buf setjmp longjmp"},
    {"clocale", "setlocale localeconv lconv LC_ALL LC_COLLATE LC_CTYPE LC_MONETARY LC_NUMERIC LC_TIME"},
    {"cfenv",
     "fenv_t feclearexcept fetestexcept feraiseexcept fegetround fesetround fegetenv fesetenv "
     "FE_ALL_EXCEPT FE_DIVBYZERO FE_INEXACT FE_INVALID FE_OVERFLOW FE_UNDERFLOW FE_TONEAREST FE_UPWARD "
     "FE_DOWNWARD FE_TOWARDZERO"},
    {"cwchar",
     "mbstate_t wint_t wcslen wcscpy wcsncpy wcscat wcscmp wcsncmp wcschr wcsrchr wcsstr wcstol wcstoul "
     "wcstod wmemcpy wmemmove wmemset wmemcmp wmemchr wprintf fwprintf swprintf vswprintf mbrtowc "
     "wcrtomb mbsrtowcs wcsrtombs btowc wctob WEOF"},
    {"cwctype",
     "iswalnum iswalpha iswdigit iswlower iswprint iswpunct iswspace iswupper towlower towupper"},
    {"cuchar", "mbrtoc16 c16rtomb mbrtoc32 c32rtomb"},
};
// clang-format on

}  // namespace

std::span<const StandardHeader> cppLibraryHeaders() { return cppLibrary; }
std::span<const StandardHeader> cLibraryHeaders() { return cLibrary; }

}  // namespace includelens
