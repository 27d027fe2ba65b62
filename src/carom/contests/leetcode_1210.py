"""LeetCode 1210: a snake of two cells that only moves right and down."""

from carom.contests.leetcode import LeetCodeProblem


class Snake(LeetCodeProblem):
    id = "leetcode-1210"
    title = "LeetCode 1210, minimum moves with rotations"
    names = ("minimum moves to reach target with rotations",)
    rules, settings = "pivot", {"forward_only": True}
    function, parameters = "minimumMoves", ("grid",)
    sides = range(2, 101)
    is_square = may_block_goal = True
    examples = (
        (
            "grid = [[0,0,0,0,0,1],[1,1,0,0,1,0],[0,0,0,0,1,1],[0,0,1,0,1,0],[0,1,1,0,0,0],"
            "[0,1,1,0,0,0]]\n",
            11,
        ),
        (
            "grid = [[0,0,1,1,1,1],[0,0,0,0,1,1],[1,1,0,0,0,1],[1,1,1,0,0,1],[1,1,1,0,0,1],"
            "[1,1,1,0,0,0]]\n",
            9,
        ),
    )
