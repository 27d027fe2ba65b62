#include <array>
#include <vector>
using namespace std;

bool seen[100][100][2];
vector<array<int, 4>> waiting;

int solution(vector<vector<int>> board) {
    int n = board.size();
    auto open = [&](int r, int c) { return r >= 0 && r < n && c >= 0 && c < n && !board[r][c]; };
    auto reach = [&](int r, int c, int up, int t) {
        if (!seen[r][c][up]) seen[r][c][up] = true, waiting.push_back({r, c, up, t});
    };
    reach(0, 0, 0, 0);
    for (size_t i = 0; i < waiting.size(); i++) {
        auto [r, c, up, t] = waiting[i];
        if (r + c == 2 * n - 3) return t;
        for (int d = 0; d < 4; d++) {
            int a = r + (d == 0) - (d == 1), b = c + (d == 2) - (d == 3);
            if (!open(a, b) || !open(a + up, b + !up)) continue;
            reach(a, b, up, t + 1);
            if (up != (d >= 2)) continue;
            reach(min(r, a), min(c, b), !up, t + 1);
            reach(min(r, a) + up, min(c, b) + !up, !up, t + 1);
        }
    }
    return 0;
}
