#include <queue>
#include <string>
#include <vector>
using namespace std;

int dr[] = {-1, 0, 1, 0}, dc[] = {0, 1, 0, -1};
int moves[100][100];  // 1 more than the moves, or 0 if not visited

int solution(vector<string> board) {
    int n = board.size(), m = board[0].size();
    queue<pair<int, int>> waiting;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++)
            if (board[r][c] == 'R') waiting.push({r, c}), moves[r][c] = 1;
    for (; !waiting.empty(); waiting.pop()) {
        int r = waiting.front().first, c = waiting.front().second;
        if (board[r][c] == 'G') return moves[r][c] - 1;
        for (int d = 0; d < 4; d++) {
            int a = r, b = c;
            while (a >= 0 && a < n && b >= 0 && b < m && board[a][b] != 'D') a += dr[d], b += dc[d];
            a -= dr[d], b -= dc[d];
            if (!moves[a][b]) moves[a][b] = moves[r][c] + 1, waiting.push({a, b});
        }
    }
    return -1;
}
