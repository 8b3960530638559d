// Turns values into bytes and back, for what is kept on disk.
//
// A value is a number, an enumerator, a string, an optional, a pair, a tuple, a
// vector, or a struct. One function beside the struct serves both directions:
//
//   inline auto fieldsOf(Step &S) { return std::tie(S.Line, S.Message); }
//
// The bytes do not say what they hold, so only the same build can read them.

#ifndef EMBEDDED_ALIGN_CHECKS_SUPPORT_BYTES_H
#define EMBEDDED_ALIGN_CHECKS_SUPPORT_BYTES_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/LEB128.h"
#include <optional>
#include <string>
#include <tuple>

namespace clang::embedded_align {
namespace bytes_detail {

/// What 64 bits take as LEB128.
constexpr size_t MaxDigits = 10;

template <typename T> using Fields = decltype(fieldsOf(std::declval<T &>()));
template <typename T> using Items = decltype(std::declval<T &>().begin());
template <typename T> using Presence = decltype(&T::has_value);
template <template <typename...> class Feature, typename T>
constexpr bool Has = llvm::is_detected<Feature, T>::value;

struct AnyField {
  template <typename T> operator T() const;
};
template <typename T, size_t... I>
auto takesFields(std::index_sequence<I...>)
    -> decltype(T{(void(I), AnyField())...}, std::true_type());
template <typename T> std::false_type takesFields(...);

} // namespace bytes_detail

/// Whether `fieldsOf` leaves out no field of the aggregate \p T.
template <typename T>
constexpr bool ListsAllFields = !decltype(bytes_detail::takesFields<T>(
    std::make_index_sequence<std::tuple_size_v<bytes_detail::Fields<T>> +
                             1>()))::value;

class ByteWriter {
public:
  /// Any range is written as a vector is.
  template <typename... Ts> void write(const Ts &...Values) {
    (put(Values), ...);
  }

  std::string take() { return std::move(Bytes); }

private:
  template <typename T> void put(const T &Value) {
    using namespace bytes_detail;
    if constexpr (std::is_enum_v<T>) {
      put(static_cast<std::underlying_type_t<T>>(Value));
    } else if constexpr (std::is_integral_v<T>) {
      uint8_t Digits[MaxDigits];
      Bytes.append(reinterpret_cast<char *>(Digits),
                   std::is_signed_v<T> ? llvm::encodeSLEB128(Value, Digits)
                                       : llvm::encodeULEB128(Value, Digits));
    } else if constexpr (std::is_convertible_v<const T &, StringRef>) {
      put(StringRef(Value).size());
      Bytes += StringRef(Value);
    } else if constexpr (Has<Fields, T>) {
      put(fieldsOf(const_cast<T &>(Value)));
    } else if constexpr (Has<Items, T>) {
      put(size_t(Value.size()));
      for (const auto &Item : Value)
        put(Item);
    } else if constexpr (Has<Presence, T>) {
      put(Value.has_value());
      if (Value)
        put(*Value);
    } else {
      std::apply([this](const auto &...Parts) { this->write(Parts...); },
                 Value);
    }
  }

  std::string Bytes;
};

/// Stays within its bytes whatever they hold. Once it has failed, all that it
/// reads is zero or empty. It cannot tell whether an enumerator exists.
class ByteReader {
public:
  /// A StringRef that is read points into \p Bytes.
  explicit ByteReader(StringRef Bytes) : Rest(Bytes) {}

  /// Returns whether all has gone well so far.
  template <typename... Ts> bool read(Ts &...Values) {
    (get(Values), ...);
    return !Failed;
  }

  template <typename T> T next() {
    T Value{};
    get(Value);
    return Value;
  }

  /// The length of a list whose items take at least a byte each.
  size_t nextLength() {
    auto Length = next<size_t>();
    if (Length > Rest.size())
      fail();
    return Failed ? 0 : Length;
  }

  /// For a value that was read well and makes no sense.
  void fail() {
    Failed = true;
    Rest = {};
  }

  /// Whether all the bytes have been read, and read well.
  bool isDone() const { return !Failed && Rest.empty(); }

private:
  template <typename T, typename Decoder> T number(Decoder Decode) {
    unsigned Length = 0;
    const char *Problem = Rest.empty() ? "" : nullptr;
    // LLVM's decoders take any padding, and then shift by more than 64 bits.
    StringRef Digits = Rest.take_front(bytes_detail::MaxDigits);
    auto Wide = Problem ? 0
                        : Decode(Digits.bytes_begin(), &Length,
                                 Digits.bytes_end(), &Problem);
    if (Problem || decltype(Wide)(T(Wide)) != Wide) {
      fail();
      return T();
    }
    Rest = Rest.drop_front(Length);
    return T(Wide);
  }

  template <typename T> void get(T &Value) {
    using namespace bytes_detail;
    if constexpr (std::is_enum_v<T>) {
      Value = static_cast<T>(next<std::underlying_type_t<T>>());
    } else if constexpr (std::is_integral_v<T> && std::is_signed_v<T>) {
      Value = number<T>(llvm::decodeSLEB128);
    } else if constexpr (std::is_integral_v<T>) {
      Value = number<T>(llvm::decodeULEB128);
    } else if constexpr (std::is_convertible_v<const T &, StringRef>) {
      size_t Length = nextLength();
      Value = T(Rest.take_front(Length));
      Rest = Rest.drop_front(Length);
    } else if constexpr (Has<Fields, T>) {
      auto Parts = fieldsOf(Value);
      get(Parts);
    } else if constexpr (Has<Items, T>) {
      Value.clear();
      for (size_t Left = nextLength(); Left && !Failed; --Left)
        get(Value.emplace_back());
    } else if constexpr (Has<Presence, T>) {
      Value.reset();
      if (next<bool>())
        Value = next<typename T::value_type>();
    } else {
      std::apply([this](auto &...Parts) { this->read(Parts...); }, Value);
    }
  }

  StringRef Rest;
  bool Failed = false;
};

template <typename... Ts> std::string toBytes(const Ts &...Values) {
  ByteWriter Writer;
  Writer.write(Values...);
  return Writer.take();
}

/// Returns whether \p Bytes hold just such \p Values.
template <typename... Ts> bool fromBytes(StringRef Bytes, Ts &...Values) {
  ByteReader Reader(Bytes);
  return Reader.read(Values...) && Reader.isDone();
}

} // namespace clang::embedded_align

#endif
