"""The contest problems: their inputs, their answers, and the commands that take `--problem`."""

import json
from itertools import islice
from random import Random

import pytest
from mutants import answer_of, changed, solution_to
from support import SWEEP, records

import carom
from carom.contests import problems
from carom.judge import boards
from carom.judge.random_boards import random_boards

each_problem = pytest.mark.parametrize("problem", problems(), ids=lambda problem: problem.id)
MAZE = "4 6\n101111\n101010\n101011\n111011\n"


@pytest.mark.parametrize("record", records("problems.jsonl"), ids=lambda record: record["problem"])
def test_official_examples(cli, record):
    given, problem = record["input"], carom.problem(record["problem"])
    assert problem.write(problem.parse(given)) == given
    assert (given, record["answer"]) in problem.examples
    text, number = given if isinstance(given, str) else json.dumps(given), problem.id.split("-")[1]
    assert cli("solve", "-q", "--problem", number, "-", stdin=text) == (
        0,
        f"{record['answer']}\n",
        "",
    )


def test_the_output_is_just_what_the_site_expects(cli):
    for record in records("more_problems.jsonl"):
        solved = cli("solve", "-q", "--problem", record["problem"], "-", stdin=record["input"])
        assert solved == (0, f"{record['answer']}\n", ""), record


@pytest.mark.parametrize(
    "text",
    [
        "Input: maze = [[0,0],[0,0]], start = [0,0], destination = [1,1]\nOutput: 2",
        "[[0,0],[0,0]]\r\n[0,0]\r\n[1,1]\r\n",
        "maze =\n[[0,0],\n\xa0[0,0]]\nstart =\n[0,0]\ndestination =\n[1,1]",
    ],
)
def test_leetcodes_input_as_people_paste_it(cli, text):
    assert cli("solve", "-q", "--problem=505", "-", stdin=text) == (0, "2\n", "")


@pytest.mark.parametrize("id", [490, 1210])
def test_a_pasted_leetcode_example_leads_to_its_problem(cli, id):
    for text in (given := carom.problem(id).examples[0][0], f"Input: {given}"):
        code, _, err = cli("solve", "-", stdin=text)
        assert code == 2
        assert f"--problem {id}" in err


@pytest.mark.parametrize(("id", "text"), [(1844, "[[1,1],[1,0]]"), (1210, "[[0,0],[0,1]]")])
def test_a_blocked_goal_has_no_route(cli, id, text):
    assert cli("solve", "-q", f"--problem={id}", text) == (0, "-1\n", "")


@each_problem
def test_each_answer_is_that_of_a_plain_solver_of_its_own(problem):
    text, answers = changed(solution_to(problem.id)), set()
    drawn = islice(random_boards(Random(1), problem, 0, 9), 120)
    known = map(problem.parse, [*(given for given, _ in problem.examples), *problem.corner_cases])
    for puzzle in (*drawn, *boards.searched(problem, "telling"), *known):
        answers.add(right := problem.expected(puzzle))
        assert answer_of(text, problem.input_of(puzzle)) == right, problem.text_of(puzzle)
    assert len(answers) > (1 if problem.answer(1) == problem.answer(2) else 5)
    assert all(problem.expected(problem.parse(given)) == right for given, right in problem.examples)


@pytest.mark.parametrize(
    "problem", problems()[:: 1 if SWEEP else 3], ids=lambda problem: problem.id
)
def test_generated_inputs_are_legal_and_read_back(cli, problem):
    order = "generate", "--problem", problem.id, "--count=2", "--seed=1", "--size=6"
    records_made = cli(*order, "--json").out
    answers = "".join(
        f"{problem.printed(json.loads(line)['answer'], 1)}\n" for line in records_made.splitlines()
    )
    for text in (records_made, cli(*order).out):
        assert [*map(problem.allows, problem.entries(text))] == [True, True]
        assert cli("solve", "-q", "--problem", problem.id, "-", stdin=text) == (0, answers, "")


@pytest.mark.parametrize(
    ("id", "text"),
    [
        (2178, MAZE.replace("\n", " \r\n")),
        (2178, f"\ufeff예제 입력 1 복사\n\n{MAZE}\n\n"),
        (2178, f"```\n{MAZE}```"),
        (2178, MAZE.replace("4 6", "4\t6").replace("101111", "1 0 1 1 1 1")),
        (1844, "maps = [[1, 0, 1],\n        [1, 1, 1]]\t4"),
        (1844, "new int[][] {{1,0,1},{1,1,1}};"),
        (1844, "1,0,1\n1,1,1"),
        (169199, "[“…D..R”, “.D.G…”, “….D.D”, “D….D.”, “..D….”]"),
    ],
)
def test_an_input_as_people_paste_it(cli, id, text):
    answer = {2178: 15, 1844: 4, 169199: 7}[id]
    assert cli("solve", "-q", "--problem", str(id), "-", stdin=text) == (0, f"{answer}\n", "")


@pytest.mark.parametrize(
    ("id", "text", "line", "cause"),
    [
        (2178, MAZE[4:], 1, "should give N M"),
        (2178, MAZE.replace("4 6", "6 4"), 2, "has 6 cells, where 4 are expected"),
        (2178, MAZE.replace("4 6", "5 6"), 5, "ends before row 5 of 5"),
        (2178, MAZE.replace("4 6", "3 6"), 5, "should give N M"),
        (2178, MAZE.replace("101010", "1010O0"), 3, "'O' is not a cell"),
        (2178, MAZE.replace("111011", "111010"), 5, r"\[3,5\] must be open"),
        (2178, "0 0\n", 1, "no board"),
        (2178, "", 1, "no board"),
        (13460, "3 5\n#####\n#RRO#\n#####", 3, "needs 1 of R, and has 2"),
        (1938, "4\nBBB0\n0000\nE0E0\n000E", 4, "three E must lie in a line"),
        (1938, "4\nBB0B\n0000\nEEE0\n0000", 5, "3 cells in a line"),
        (1844, "[[1,1],\n[1,2]]", 2, "'2' is not a cell"),
        (1844, "[[1,1],\n[1,1]", 2, "last bracket"),
        (1844, "[[1,1] * 2,\n[1,1]]", 1, "does not belong here"),
        (490, "maze = [[0,0]], destination = [0,1], start = [0,0]", 1, "start should stand here"),
        (490, "[[0,1]]\n[0,0]\n[0,1]", 3, "must be open"),
        (7562, "1\n4\n0 0\n4 0", 4, "off the board"),
        (4485, "2\n1 2\n3 x\n0", 3, "'x' is not a cell"),
        (1726, "1 2\n0 0\n1 1 5\n1 2 1", 3, "heading of 1 to 4"),
    ],
)
def test_a_faulty_input_is_refused_at_its_fault(id, text, line, cause):
    with pytest.raises(carom.PuzzleError, match=cause) as caught:
        carom.problem(id).parse(text)
    assert caught.value.line == line


def test_an_input_past_the_limits_is_answered_with_a_warning(cli):
    code, out, err = cli("solve", "--json", "--problem", "BOJ 2178", "1 3/111")
    assert (code, json.loads(out)["answer"], json.loads(out)["problem"]) == (0, 3, "boj-2178")
    assert "allows sides of 2 to 100, not 1×3" in err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["solve", "--problem", "1", "R.G"], "there is no problem '1'"),
        (["solve", "--problem", "2206", "--breaks", "2", "1 1/0"], "takes no flag"),
        (["generate", "--problem", "13460", "--size", "11"], "sides of 3 to 10"),
        (["generate", "--problem", "60063", "--size", "5x6"], "only square"),
        (["generate", "--problem", "169199", "--robots", "2"], "cannot hold"),
        (["generate"], "name a kind"),
    ],
)
def test_what_is_refused(cli, words, cause):
    code, out, err = cli(*words)
    assert (code, out) == (2, "")
    assert cause in err


def test_the_list_has_the_built_in_problems_and_the_example(cli):
    listed = [json.loads(line) for line in cli("problems", "--json").out.splitlines()]
    assert (len(listed), listed[-1]["id"], listed[-1]["rules"]) == (24, "boj-1726", "heading")
    assert all(each["id"] in cli("problems").out for each in listed)
