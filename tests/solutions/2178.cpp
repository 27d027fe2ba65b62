#include <bits/stdc++.h>
using namespace std;

int n, m, far[100][100];
char maze[100][101];

int main() {
    scanf("%d %d", &n, &m);
    for (int r = 0; r < n; r++) scanf("%s", maze[r]);
    queue<pair<int, int>> waiting;
    waiting.push({0, 0});
    far[0][0] = 1;
    for (; !waiting.empty(); waiting.pop()) {
        auto [r, c] = waiting.front();
        for (auto [a, b] : {pair{r - 1, c}, {r + 1, c}, {r, c - 1}, {r, c + 1}}) {
            if (a < 0 || a >= n || b < 0 || b >= m || maze[a][b] == '0' || far[a][b]) continue;
            far[a][b] = far[r][c] + 1;
            waiting.push({a, b});
        }
    }
    cout << far[n - 1][m - 1];
}
