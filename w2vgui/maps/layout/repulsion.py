"""t-SNE's push of every point on every other, in linear time, from a pyramid of grids.

Points in the nine finest cells around a point push it one by one. Farther ones push from the centre of
mass of ever larger cells.
"""

import numpy as np

from w2vgui.compiled.jit import inner, kernel
from w2vgui.core.arrays import Floats, Ints

_FAR_CELLS = 27  # of one level: the 6 x 6 under the parent's neighbours, less the 3 x 3 around the cell
_PADDING = 16  # lists are padded with massless points, so that vector loops have no remainder


def repel(points: Floats, force: Floats) -> float:
    """Fills `force` with the unnormalised push on each point, and returns the normaliser."""
    levels = max(2, int(np.log2(len(points)) / 2 - 0.5))
    side = 1 << levels
    # Arrays are made here, since each kind that a kernel made would add to the time that it takes to compile.
    cell, order = np.empty((2, len(points)), np.int32)
    starts, placed = np.zeros(side * side + 1, np.int32), np.empty((2, len(points)), np.float32)
    cells = np.zeros((levels - 1, side, side, 3), np.float32)
    pushers = np.zeros((3, len(points) + _FAR_CELLS * levels + _PADDING), np.float32)
    ends, listed = np.zeros(levels, np.int64), np.full(levels, -1)
    return _repel(points, force, cell, order, starts, placed, cells, pushers, ends, listed)


@kernel(fastmath=True)
def _repel(
    points: Floats,
    force: Floats,
    cell_of: Ints,
    order: Ints,
    starts: Ints,
    placed: Floats,
    cells: Floats,
    pushers: Floats,
    ends: Ints,
    listed: Ints,
) -> float:
    levels, side = len(ends), cells.shape[1]
    _sort_by_cell(points, side, cell_of, order, starts)
    for i in range(len(points)):
        placed[0, i], placed[1, i] = points[order[i], 0], points[order[i], 1]
    _fill_pyramid(placed, starts, cells)
    xs, ys, masses = pushers[0], pushers[1], pushers[2]
    # Cells are visited in Z order, so the pushers from coarse levels serve many cells in a row.
    total = 0.0
    for code in range(side * side):
        cx, cy = _even_bits(code >> 1), _even_bits(code)
        cell = cx * side + cy
        if starts[cell] == starts[cell + 1]:
            continue
        for up in range(levels - 2, -1, -1):
            if listed[up] != code >> 2 * up:
                listed[up] = code >> 2 * up
                ends[up] = _list_far(cells[up], cx >> up, cy >> up, side >> up, pushers, ends[up + 1])
        count = ends[0]
        for a in range(max(0, cx - 1), min(side, cx + 2)):
            for j in range(starts[a * side + max(0, cy - 1)], starts[a * side + min(side, cy + 2)]):
                xs[count], ys[count], masses[count] = placed[0, j], placed[1, j], 1
                count += 1
        while count % _PADDING:
            masses[count] = 0
            count += 1
        for i in range(starts[cell], starts[cell + 1]):
            x, y = placed[0, i], placed[1, i]
            fx = fy = weight = np.float32(0)
            for j in range(count):
                dx, dy = x - xs[j], y - ys[j]
                q = np.float32(1) / (np.float32(1) + dx * dx + dy * dy)
                w = masses[j] * q
                weight += w
                fx += w * q * dx
                fy += w * q * dy
            force[order[i], 0], force[order[i], 1] = fx, fy
            total += np.float64(weight) - 1  # a point is among its own pushers
    return total


@inner
def _even_bits(code: int) -> int:
    code &= 0x55555555
    code = (code | code >> 1) & 0x33333333
    code = (code | code >> 2) & 0x0F0F0F0F
    code = (code | code >> 4) & 0x00FF00FF
    return (code | code >> 8) & 0x0000FFFF


@inner
def _sort_by_cell(points: Floats, side: int, cell: Ints, order: Ints, starts: Ints) -> None:
    """Lists the points in `order` of their cells, and where each cell's points start."""
    low = high = points[0, 0]
    for i in range(len(points)):
        low, high = min(low, points[i, 0], points[i, 1]), max(high, points[i, 0], points[i, 1])
    scale = 0.9999 * side / (high - low + 1e-6)
    for i in range(len(points)):
        cell[i] = np.int64((points[i, 0] - low) * scale) * side + np.int64((points[i, 1] - low) * scale)
        starts[cell[i]] += 1
    for c in range(side * side):
        starts[c + 1] += starts[c]
    for i in range(len(points)):
        starts[cell[i]] -= 1
        order[starts[cell[i]]] = i


@inner
def _fill_pyramid(placed: Floats, starts: Ints, cells: Floats) -> None:
    """The centre and mass of each cell of each level, finest first."""
    levels, side = len(cells) + 1, cells.shape[1]
    for a in range(side):
        for b in range(side):
            for j in range(starts[a * side + b], starts[a * side + b + 1]):
                cells[0, a, b, 0] += placed[0, j]
                cells[0, a, b, 1] += placed[1, j]
                cells[0, a, b, 2] += 1
    for up in range(levels - 1):
        for a in range(side >> up):
            for b in range(side >> up):
                if up < levels - 2:
                    for part in range(3):
                        cells[up + 1, a >> 1, b >> 1, part] += cells[up, a, b, part]
                for axis in range(2):
                    cells[up, a, b, axis] /= max(cells[up, a, b, 2], np.float32(1))


@inner
def _list_far(level: Floats, cx: int, cy: int, side: int, pushers: Floats, count: int) -> int:
    """Adds the cells that are too near for the level above and don't touch this one."""
    for a in range(max(0, (cx | 1) - 3), min(side, (cx | 1) + 3)):
        for b in range(max(0, (cy | 1) - 3), min(side, (cy | 1) + 3)):
            for part in range(3):
                pushers[part, count] = level[a, b, part]
            count += (level[a, b, 2] > 0) & (max(abs(a - cx), abs(b - cy)) > 1)
    return count
