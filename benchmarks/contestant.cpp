// Each problem as a strong contestant would solve them: breadth-first search with a queue, plain
// arrays, no allocation for each position, and a return as soon as the goal is found.
//
// Reads boards from standard input. Prints the seconds for the fastest round, then the answers.
// Only `solution` is timed. It takes the board by reference, so the contest's copy is not counted.
#include <chrono>
#include <cstring>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

const int DR[4] = {-1, 1, 0, 0}, DC[4] = {0, 0, -1, 1};

int solution(const vector<string> &board) {
    static int dist[100][100];
    int n = board.size(), m = board[0].size();
    memset(dist, -1, sizeof dist);
    queue<pair<int, int>> q;
    for (int r = 0; r < n && q.empty(); r++) {
        size_t c = board[r].find('R');
        if (c != string::npos) dist[r][c] = 0, q.push({r, c});
    }
    while (!q.empty()) {
        auto [r, c] = q.front();
        q.pop();
        for (int d = 0; d < 4; d++) {
            int nr = r, nc = c;
            for (;;) {
                int tr = nr + DR[d], tc = nc + DC[d];
                if (tr < 0 || tr >= n || tc < 0 || tc >= m || board[tr][tc] == 'D') break;
                nr = tr, nc = tc;
            }
            if (dist[nr][nc] >= 0) continue;
            dist[nr][nc] = dist[r][c] + 1;
            if (board[nr][nc] == 'G') return dist[nr][nc];
            q.push({nr, nc});
        }
    }
    return -1;
}

int solution(const vector<vector<int>> &board) {
    struct Pose { int r, c, upright, moves; };  // the top or left cell, inside a border of blocks
    static bool open[102][102], seen[102][102][2];
    int n = board.size();
    memset(open, 0, sizeof open);
    memset(seen, 0, sizeof seen);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) open[r + 1][c + 1] = !board[r][c];
    queue<Pose> q;
    auto visit = [&](int r, int c, int upright, int moves) {
        if (!seen[r][c][upright]) seen[r][c][upright] = true, q.push({r, c, upright, moves});
    };
    visit(1, 1, 0, 0);
    while (!q.empty()) {
        auto [r, c, upright, moves] = q.front();
        q.pop();
        int r2 = r + upright, c2 = c + !upright;
        if (r2 == n && c2 == n) return moves;
        for (int d = 0; d < 4; d++) {
            if (!open[r + DR[d]][c + DC[d]] || !open[r2 + DR[d]][c2 + DC[d]]) continue;
            visit(r + DR[d], c + DC[d], upright, moves + 1);
            if ((d < 2) == upright) continue;  // where it can step sideways, it can also turn
            int up = min(DR[d], 0), left = min(DC[d], 0);
            visit(r + up, c + left, !upright, moves + 1);
            visit(r2 + up, c2 + left, !upright, moves + 1);
        }
    }
    return -1;
}

// BOJ 2178 and 2206: the steps from corner to corner, entering BREAKS blocks at most.
template <int BREAKS> struct Maze { vector<string> rows; };

template <int BREAKS> int solution(const Maze<BREAKS> &maze) {
    struct Walker { short r, c; int broken; };
    static int dist[1000][1000][BREAKS + 1];
    static Walker q[1000 * 1000 * (BREAKS + 1)];
    int n = maze.rows.size(), m = maze.rows[0].size(), head = 0, tail = 1;
    memset(dist, -1, sizeof dist);
    dist[0][0][0] = 0, q[0] = {0, 0, 0};
    while (head < tail) {
        auto [r, c, broken] = q[head++];
        if (r == n - 1 && c == m - 1) return dist[r][c][broken];
        for (int d = 0; d < 4; d++) {
            short nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= n || nc < 0 || nc >= m) continue;
            int after = broken + (maze.rows[nr][nc] == '1');
            if (after > BREAKS || dist[nr][nc][after] >= 0) continue;
            dist[nr][nc][after] = dist[r][c][broken] + 1;
            q[tail++] = {nr, nc, after};
        }
    }
    return -1;
}

// Each round goes through all the boards, so that the processor cannot learn one by heart.
template <class Board> void race(const vector<Board> &boards, int rounds) {
    vector<int> answers(boards.size());
    double best = 1e9;
    while (rounds--) {
        auto began = chrono::steady_clock::now();
        for (size_t i = 0; i < boards.size(); i++) answers[i] = solution(boards[i]);
        best = min(best, chrono::duration<double>(chrono::steady_clock::now() - began).count());
    }
    cout << best;
    for (int answer : answers) cout << ' ' << answer;
    cout << '\n';
}

template <int BREAKS> void race_mazes(const vector<vector<string>> &grids, int rounds) {
    vector<Maze<BREAKS>> mazes;
    for (auto &grid : grids) mazes.push_back({grid});
    race(mazes, rounds);
}

int main() {
    string rules;
    int count, side, rounds;
    cin >> rules >> count >> side >> rounds;
    vector<vector<string>> grids(count, vector<string>(side));
    for (auto &grid : grids)
        for (auto &row : grid) cin >> row;
    if (rules == "slide") return race(grids, rounds), 0;
    if (rules == "walk0") return race_mazes<0>(grids, rounds), 0;
    if (rules == "walk1") return race_mazes<1>(grids, rounds), 0;
    vector<vector<vector<int>>> matrices(count, vector<vector<int>>(side));
    for (int i = 0; i < count; i++)
        for (int r = 0; r < side; r++)
            for (char digit : grids[i][r]) matrices[i][r].push_back(digit - '0');
    race(matrices, rounds);
}
