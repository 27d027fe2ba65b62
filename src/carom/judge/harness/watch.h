// What a rewritten C++ program calls, so that its search can be watched. It comes before their file.
// judge/tracing/log.py describes the lines that it writes.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <tuple>
#include <type_traits>
#include <utility>

extern char carom_request[];  // in serve.cpp

namespace carom_watch {

const int MOST_EVENTS = 150000, MOST_FIELDS = 12;

template <class T, class = void> struct is_range : std::false_type {};
template <class T>
struct is_range<T, decltype(void(std::declval<T &>().begin()))> : std::true_type {};
template <class T, class = void> struct is_tuple : std::false_type {};
template <class T> struct is_tuple<T, decltype(void(std::tuple_size<T>::value))> : std::true_type {};

// The whole numbers in a value, in their order.
struct Fields {
    long long numbers[MOST_FIELDS];
    int count = 0;

    template <class T> void add(const T &value) {
        if constexpr (std::is_arithmetic<T>::value || std::is_enum<T>::value) {
            if (count < MOST_FIELDS) numbers[count++] = (long long)value;
        } else if constexpr (is_range<T>::value || std::is_array<T>::value) {
            for (const auto &part : value) add(part);
        } else if constexpr (is_tuple<T>::value) {
            add_parts(value, std::make_index_sequence<std::tuple_size<T>::value>());
        } else if constexpr (std::is_class<T>::value) {
            add_bytes(value);
        }
    }

    template <class T, std::size_t... I> void add_parts(const T &value, std::index_sequence<I...>) {
        (add(std::get<I>(value)), ...);
    }

    // A struct cannot be asked for its members, so its bytes are read as numbers.
    template <class T> void add_bytes(const T &value) {
        T copy = value;
#if __has_builtin(__builtin_clear_padding)
        if constexpr (std::is_trivially_copyable<T>::value) __builtin_clear_padding(&copy);
#endif
        int words[sizeof(T) / sizeof(int) + 1] = {};
        std::memcpy(words, (const void *)&copy, sizeof copy);
        for (std::size_t i = 0; i * sizeof(int) < sizeof(T); i++) add(words[i]);
    }

    // A function's arguments may include the board, which is no part of a position.
    template <class T> void add_argument(const T &value) {
        if constexpr (!is_range<T>::value && !std::is_array<T>::value) add(value);
    }
};

inline void write_line(const char *kind, int site, const Fields &fields) {
    static std::FILE *file = std::fopen("carom.log", "w");
    static int events = 0;
    const bool is_cut = ++events > MOST_EVENTS;
    std::fprintf(file, "%s %d", is_cut ? "cut" : kind, site);
    for (int i = 0; i < fields.count; i++) std::fprintf(file, " %lld", fields.numbers[i]);
    std::fputc('\n', file);
    std::fflush(file);
    if (is_cut) std::_Exit(0);
}

template <class T> T &&note(const char *kind, int site, T &&value) {
    Fields fields;
    fields.add(value);
    write_line(kind, site, fields);
    return static_cast<T &&>(value);
}

template <class T> const T &put(int site, const T &value) { return note("put", site, value); }
template <class T> T take(int site, T &&value) { return note("take", site, static_cast<T &&>(value)); }
template <class T, class... Parts> T make(Parts... parts) { return T(parts...); }

inline bool test(int site, bool value) {
    static const int reversed = std::atoi(std::strrchr(carom_request, ' '));  // Tests count from 1.
    static int tests = 0;
    return note("test", site, value != (++tests == reversed));
}

struct Call {
    int site;
    template <class... Arguments> Call(int site, const Arguments &...arguments) : site(site) {
        Fields fields;
        (fields.add_argument(arguments), ...);
        write_line("call", site, fields);
    }
    ~Call() { write_line("return", site, Fields()); }
};

template <class Container> using Item = typename std::decay<Container>::type::value_type;
template <class Value> using Plain = typename std::decay<Value>::type;

}  // namespace carom_watch
