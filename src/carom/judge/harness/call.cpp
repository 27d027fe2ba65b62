// Calls a learner's function. Their macros apply below their file, hence the odd names.
#include <cstdio>
#include <string>
#include <vector>

extern char carom_request[];  // these two are in serve.cpp
[[noreturn]] void carom_reply(const char *kind, const char *text);

// It turns into whichever type the function takes, if the argument is of that type.
struct CaromArgument {
    char kind;  // the first letter of `strings`, `matrix` or `row`
    std::vector<std::string> strings;
    std::vector<std::vector<int>> matrix;
    std::vector<std::vector<long long>> wide;  // for `#define int long long`

    // Reads up to an empty line.
    CaromArgument(char kind, FILE *file) : kind(kind) {
        std::string word;
        bool is_new_row = true;
        for (int next; (next = std::fgetc(file)) != EOF; is_new_row = next == '\n') {
            if (is_new_row && next == '\n') break;
            if (is_new_row) strings.emplace_back(), matrix.emplace_back();
            if (next != '\n') strings.back().push_back(next);
            if (next > ' ') {
                word.push_back(next);
            } else if (kind != 's') {
                matrix.back().push_back(std::stoi(word));
                word.clear();
            }
        }
        for (auto &row : matrix) wide.emplace_back(row.begin(), row.end());
    }
    operator std::vector<std::vector<long long>> &() { return expect('m'), wide; }
    operator std::vector<std::string> &() { return expect('s'), strings; }
    operator std::vector<std::vector<int>> &() { return expect('m'), matrix; }
    operator std::vector<int> &() { return expect('r'), matrix[0]; }

    void expect(char wanted) {
        if (kind != wanted) carom_reply("no-solution", "");
    }
};

[[noreturn]] inline void carom_answer(bool value) { carom_reply("answer", value ? "true" : "false"); }

template <class Number> [[noreturn]] void carom_answer(Number value) {
    char text[400];
    std::snprintf(text, sizeof text, "%.0f", (double)value);
    carom_reply("answer", text);
}

void carom_call(std::vector<CaromArgument> &carom_arguments);

int main() {
    FILE *file = std::fopen("carom.in", "r");
    std::vector<CaromArgument> arguments;
    for (char *at = carom_request; *at > ' '; at++) {
        if (at == carom_request || at[-1] == ',') arguments.emplace_back(*at, file);
    }
    carom_call(arguments);
}

#define main carom_their_main
#include "learner.cpp"

void carom_call(std::vector<CaromArgument> &carom_arguments) { carom_answer(CAROM_CALL); }
