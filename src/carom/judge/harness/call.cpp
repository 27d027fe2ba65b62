// Calls a learner's function. Their macros apply below their file, hence the odd names.
#include <cstdio>
#include <string>
#include <vector>

extern char carom_request[];  // these two are in serve.cpp
[[noreturn]] void carom_reply(const char *kind, const char *text);

// It turns into whichever type the function takes, if the board is of that type.
struct CaromBoard {
    std::vector<std::string> strings;
    std::vector<std::vector<int>> matrix;
    std::vector<std::vector<long long>> wide;  // for `#define int long long`

    CaromBoard() {
        FILE *file = std::fopen("carom.in", "r");
        std::string word;
        bool is_new_row = true;
        for (int next; (next = std::fgetc(file)) != EOF; is_new_row = next == '\n') {
            if (is_new_row) strings.emplace_back(), matrix.emplace_back();
            if (next != '\n') strings.back().push_back(next);
            if (next > ' ') {
                word.push_back(next);
            } else if (carom_request[0] == 'm') {
                matrix.back().push_back(std::stoi(word));
                word.clear();
            }
        }
        for (auto &row : matrix) wide.emplace_back(row.begin(), row.end());
    }
    operator std::vector<std::vector<long long>> &() { return expect('m'), wide; }
    operator std::vector<std::string> &() { return expect('s'), strings; }
    operator std::vector<std::vector<int>> &() { return expect('m'), matrix; }

    static void expect(char kind) {
        if (carom_request[0] != kind) carom_reply("no-solution", "");
    }
};

double carom_call(CaromBoard &carom_board);

int main() {
    CaromBoard board;
    char text[400];
    std::snprintf(text, sizeof text, "%.0f", carom_call(board));
    carom_reply("answer", text);
}

#define main carom_their_main
#include "learner.cpp"

double carom_call(CaromBoard &carom_board) { return CAROM_FUNCTION(carom_board); }
