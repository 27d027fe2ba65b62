"""Heuristics for the general kernel. Each is admissible and consistent: it never exceeds the
true distance, and one move lowers it by 1 at most."""

from array import array
from typing import Any

import cython

from carom.search.budget import Budget

if not cython.compiled:
    from carom.search.kernels._c import (
        EVERY_BIT,
        after16,
        after32,
        as_u8,
        as_u16,
        as_u32,
        fill,
        flag,
        nothing,
        size,
        u8,
        u16p,
        u32p,
    )
    from carom.search.kernels.bounds import Bounds
    from carom.search.kernels.layout import is_floor, is_hole, pair_index, step_of
    from carom.search.kernels.motion import Sliding

NEVER = cython.declare(cython.const[size], 0xFFFF)


@cython.cclass
class Heuristic:
    """Always 0, which makes A* a breadth-first search."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def of(self, poses: u32p) -> size:
        """No route from here is shorter than this; -1 if there is none."""
        return 0


@cython.final
@cython.cclass
class FreeStops(Heuristic):
    """The moves that the robots would need if each could stop wherever it liked.

    Robots with a goal of their own need their moves each, so those add up. The other robots need
    at least the moves to the furthest `any` goal from the nearest of them. No robot has two goals.
    """

    motion: Sliding
    buffer: object
    distances: u16p  # [goal][robot][cell]
    unnamed: size  # a bit for each robot without a goal of its own

    def __init__(self, motion: Sliding, budget: Budget) -> None:
        cells: size = motion.rows * motion.cols
        tables: size = motion.goal_count * motion.robots
        self.motion = motion
        self.buffer = budget.allocate(2 * (tables + 1) * cells)
        self.distances = as_u16(self.buffer)
        fill(as_u8(self.buffer), 255, 2 * tables * cells)
        self.unnamed = EVERY_BIT >> (64 - motion.robots)
        table: size
        for table in range(tables):
            goal: u32p = after32(motion.goals, 2 * (table // motion.robots))
            if goal[1] & (goal[1] - 1) == 0:
                self.unnamed -= self.unnamed & goal[1]
            if goal[1] >> (table % motion.robots) & 1:
                queue: u16p = after16(self.distances, tables * cells)
                self.measure(
                    goal[0], table % motion.robots, after16(self.distances, table * cells), queue
                )

    @cython.cfunc
    @cython.exceptval(check=False)
    def measure(self, goal: size, robot: size, distance: u16p, queue: u16p) -> nothing:
        """Breadth-first from the goal: with free stops, every move can be made backwards."""
        motion: Sliding = self.motion
        if motion.barriers[goal] or is_hole(motion.cells[goal]):
            return
        distance[goal] = 0
        queue[0] = goal
        head: size = 0
        tail: size = 1
        direction: size
        while head < tail:
            origin: size = queue[head]
            head += 1
            for direction in range(4):
                cell: size = origin
                heading: size = direction
                while motion.stops[4 * cell + heading] != cell:
                    cell += step_of(heading, motion.cols)
                    if motion.barriers[cell]:
                        heading = motion.deflect(cell, robot, heading)
                        continue
                    # A cell that is no further than the origin carries the slide on by itself.
                    if is_hole(motion.cells[cell]) or distance[cell] <= distance[origin]:
                        break
                    if distance[cell] == NEVER:
                        distance[cell] = distance[origin] + 1
                        queue[tail] = cell
                        tail += 1
                    if is_floor(motion.cells[cell]):
                        break

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def of(self, poses: u32p) -> size:
        cells: size = self.motion.rows * self.motion.cols
        robots: size = self.motion.robots
        named: size = 0
        furthest: size = 0
        goal: size
        robot: size
        for goal in range(self.motion.goal_count):
            accepted: size = self.motion.goals[2 * goal + 1]
            is_any: flag = accepted & (accepted - 1) != 0
            nearest: size = NEVER
            for robot in range(robots):
                if (self.unnamed if is_any else accepted) >> robot & 1:
                    cell: size = poses[robot] >> self.motion.shift
                    nearest = min(nearest, self.distances[(goal * robots + robot) * cells + cell])
            if nearest == NEVER:
                return -1
            if is_any:
                furthest = max(furthest, nearest)
            else:
                named += nearest
        return named + furthest


@cython.final
@cython.cclass
class Helpers(Heuristic):
    """The tables of `bounds`, for one goal on a board without barriers."""

    bounds: Bounds
    robots: size
    shift: size
    runners: size  # a bit for each robot that the goal accepts

    def __init__(self, motion: Sliding, bounds: Bounds) -> None:
        self.bounds = bounds
        self.robots, self.shift, self.runners = motion.robots, motion.shift, motion.goals[1]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def of(self, poses: u32p) -> size:
        width: size = self.bounds.width
        least: u8 = 255
        runner: size
        i: size
        j: size
        for runner in range(self.robots):
            if not self.runners >> runner & 1:
                continue
            cell: size = poses[runner] >> self.shift
            for i in range(self.robots):
                if i == runner:
                    continue
                a: size = poses[i] >> self.shift
                if not self.bounds.has_two:
                    least = min(least, self.bounds.one[a * width + cell])
                    continue
                for j in range(i):
                    if j != runner:
                        b: size = poses[j] >> self.shift
                        pair: size = pair_index(max(a, b), min(a, b))
                        least = min(least, self.bounds.two[pair * width + cell])
        return least


def h_of(heuristic: Heuristic, poses: Any) -> int:
    """For Python, which cannot call `of`."""
    buffer = array("I", poses)
    h: size = heuristic.of(as_u32(buffer))
    return h
