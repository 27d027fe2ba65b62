import java.util.*;

class Solution {
    static int[] dr = {-1, 0, 1, 0}, dc = {0, 1, 0, -1};
    static boolean[][] visited = new boolean[100][100];

    public int solution(String[] board) {
        int n = board.length, m = board[0].length();
        Queue<int[]> queue = new ArrayDeque<>();
        for (int r = 0; r < n; r++) {
            if (board[r].contains("R")) queue.add(new int[] {r, board[r].indexOf('R'), 0});
        }
        while (!queue.isEmpty()) {
            int[] at = queue.poll();
            if (board[at[0]].charAt(at[1]) == 'G') return at[2];
            for (int d = 0; d < 4; d++) {
                int r = at[0], c = at[1];
                while (r >= 0 && r < n && c >= 0 && c < m && board[r].charAt(c) != 'D') {
                    r += dr[d];
                    c += dc[d];
                }
                r -= dr[d];
                c -= dc[d];
                if (!visited[r][c]) queue.add(new int[] {r, c, at[2] + 1});
                visited[r][c] = true;
            }
        }
        return -1;
    }
}
