import java.io.*;
import java.util.*;

public class Main {
    static int[] dr = {-1, 1, 0, 0}, dc = {0, 0, -1, 1};
    static Queue<int[]> queue = new ArrayDeque<>();

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer sizes = new StringTokenizer(in.readLine());
        int n = Integer.parseInt(sizes.nextToken()), m = Integer.parseInt(sizes.nextToken());
        char[][] maze = new char[n][];
        for (int r = 0; r < n; r++) maze[r] = in.readLine().toCharArray();
        boolean[][][] visited = new boolean[2][n][m];
        queue.add(new int[] {0, 0, 0, 1});
        while (!queue.isEmpty()) {
            int[] at = queue.poll();
            if (at[0] == n - 1 && at[1] == m - 1) {
                System.out.println(at[3]);
                System.exit(0);
            }
            for (int d = 0; d < 4; d++) {
                int r = at[0] + dr[d], c = at[1] + dc[d];
                if (r < 0 || r >= n || c < 0 || c >= m) continue;
                int broken = at[2] + maze[r][c] - '0';
                if (broken > 1 || visited[broken][r][c]) continue;
                visited[broken][r][c] = true;
                queue.add(new int[] {r, c, broken, at[3] + 1});
            }
        }
        System.out.println(-1);
    }
}
