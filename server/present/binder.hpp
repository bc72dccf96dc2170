// Converts result structs to JSON and back, so that each field is named once and checked by the compiler.
//
// A struct lists its fields with the macros below. A field that the JSON lacks keeps its default.
#pragma once

#include <algorithm>
#include <optional>
#include <tuple>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "graph/support/words.hpp"

#define INCLUDELENS_FIELD_LIST(list, ...)                       \
  static constexpr std::string_view list##Names = #__VA_ARGS__; \
  auto list() { return std::tie(__VA_ARGS__); }                 \
  auto list() const { return std::tie(__VA_ARGS__); }

/// These fields are always written, and an empty optional is written as null. A trailing underscore is not
/// part of the key, which allows keys that are C++ keywords.
#define JSON_FIELDS(...) INCLUDELENS_FIELD_LIST(fields, __VA_ARGS__)
/// These fields are left out when they are zero, false or empty.
#define JSON_FIELDS_IF_SET(...) INCLUDELENS_FIELD_LIST(fieldsIfSet, __VA_ARGS__)
/// Opens a block that lists the fields of a type from a lower layer.
#define JSON_BINDING(Type) \
  template <>              \
  struct Binding<Type> : Type
/// Lists the names of an enumeration's values, in order.
#define JSON_ENUM(Enum, names) \
  template <>                  \
  inline constexpr std::string_view enumNames<Enum> = names

namespace includelens {

template <class Type>
struct Binding {};
template <class Enum>
inline constexpr std::string_view enumNames;

template <class Enum>
std::string_view nameInJson(Enum value) {
  static const std::vector<std::string_view> names = fieldsOf(enumNames<Enum>, " ");
  return names.at(static_cast<std::size_t>(value));
}

namespace binder {

template <class Record>
concept ListsFields = requires { Record::fieldsNames; };

/// Calls `visit(key, field, always)` for each listed field.
template <class Record>
void forEachField(Record& record, auto visit) {
  const auto visitAll = [&](const std::vector<std::string_view>& names, auto fields, auto always) {
    auto name = names.begin();
    std::apply([&](auto&... field) { (visit(*name++, field, always), ...); }, fields);
  };
  static const std::vector<std::string_view> names = fieldsOf(Record::fieldsNames, ",_ ");
  visitAll(names, record.fields(), std::true_type());
  if constexpr (requires { record.fieldsIfSet(); }) {
    static const std::vector<std::string_view> namesIfSet = fieldsOf(Record::fieldsIfSetNames, ",_ ");
    visitAll(namesIfSet, record.fieldsIfSet(), std::false_type());
  }
}

bool isSet(const auto& field) {
  if constexpr (requires { field.empty(); }) {
    return !field.empty();
  } else {
    return static_cast<bool>(field);
  }
}

// Fields of one type share these two. Inlining them into every struct makes the build slower.
template <class Field>
[[gnu::noinline]] void write(nlohmann::json& object, std::string_view key, const Field& field) {
  object[key] = field;
}

template <class Field>
[[gnu::noinline]] void read(const nlohmann::json& object, std::string_view key, Field& field) {
  if (const auto found = object.find(key); found != object.end()) found->get_to(field);
}

}  // namespace binder

/// Describes the JSON of a type: a word for a scalar, a list of one item, or an object whose keys end in `?`
/// if they may be left out, and in `|null` if they may be null.
template <class Type>
nlohmann::json shapeInJson() {
  if constexpr (binder::ListsFields<Binding<Type>>) {
    return shapeInJson<Binding<Type>>();
  } else if constexpr (binder::ListsFields<Type>) {
    nlohmann::json shape;
    const Type record{};
    binder::forEachField(record, [&]<class Field>(std::string_view key, const Field&, bool always) {
      const bool isNullable = requires(Field field) { field.has_value(); };
      shape[std::string(key) + (!always ? "?" : isNullable ? "|null" : "")] = shapeInJson<Field>();
    });
    return shape;
  } else if constexpr (requires(Type optional) { optional.has_value(); }) {
    return shapeInJson<typename Type::value_type>();
  } else if constexpr (requires(Type list) { list.shrink_to_fit(); } && !std::is_same_v<Type, std::string>) {
    return nlohmann::json::array({shapeInJson<typename Type::value_type>()});
  } else if constexpr (!enumNames<Type>.empty()) {
    return fmt::to_string(fmt::join(fieldsOf(enumNames<Type>, " "), "|"));
  } else {
    const nlohmann::json scalar = Type();
    return scalar.is_primitive() && !scalar.is_null() ? scalar.type_name() : "any";
  }
}
}  // namespace includelens

template <includelens::binder::ListsFields Record>
struct nlohmann::adl_serializer<Record, void> {
  static void to_json(nlohmann::json& object, const Record& record) {
    includelens::binder::forEachField(record, [&](std::string_view key, const auto& field, auto always) {
      if constexpr (!decltype(always)::value) {
        if (!includelens::binder::isSet(field)) return;
      }
      includelens::binder::write(object, key, field);
    });
  }
  static void from_json(const nlohmann::json& object, Record& record) {
    includelens::binder::forEachField(record, [&](std::string_view key, auto& field, bool /*always*/) {
      includelens::binder::read(object, key, field);
    });
  }
};

template <class Type>
  requires includelens::binder::ListsFields<includelens::Binding<Type>>
struct nlohmann::adl_serializer<Type, void> {
  static void to_json(nlohmann::json& object, const Type& value) {
    object = includelens::Binding<Type>{value};
  }
  static void from_json(const nlohmann::json& object, Type& value) {
    value = object.get<includelens::Binding<Type>>();
  }
};

template <class Enum>
  requires(!includelens::enumNames<Enum>.empty())
struct nlohmann::adl_serializer<Enum, void> {
  static void to_json(nlohmann::json& name, Enum value) { name = includelens::nameInJson(value); }
  static void from_json(const nlohmann::json& name, Enum& value) {
    static const std::vector<std::string_view> names =
        includelens::fieldsOf(includelens::enumNames<Enum>, " ");
    const auto found = std::ranges::find(names, name.get_ref<const std::string&>());
    if (found != names.end()) value = static_cast<Enum>(found - names.begin());
  }
};

template <class Value>
struct nlohmann::adl_serializer<std::optional<Value>, void> {
  static void to_json(nlohmann::json& item, const std::optional<Value>& value) {
    item = value ? nlohmann::json(*value) : nlohmann::json();
  }
  static void from_json(const nlohmann::json& item, std::optional<Value>& value) {
    if (item.is_null()) return;
    Value read{};
    value = std::move(item.get_to(read));
  }
};
