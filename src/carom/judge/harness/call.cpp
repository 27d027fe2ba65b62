// Calls a learner's `solution`. Their macros apply here, hence the odd names.
#include <string>
#include <vector>

#define main carom_their_main
#include "learner.cpp"

double carom_call(char *carom_at) {
#ifdef CAROM_SLIDE
    std::vector<std::string> carom_board(1);
    const char carom_zero = 0;
#else
    std::vector<std::vector<int>> carom_board(1);
    const char carom_zero = '0';
#endif
    for (; *carom_at >= ' '; carom_at++) {
        if (*carom_at == ' ') {
            carom_board.emplace_back();
        } else {
            carom_board.back().push_back(*carom_at - carom_zero);
        }
    }
    return CAROM_OWNER solution(carom_board);
}
