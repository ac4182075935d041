import numpy as np

from w2vgui.training.recycling import copy_of, recycling


def test_memory_is_used_again_only_when_no_view_of_it_is_left():
    table = np.arange(12, dtype=np.float32).reshape(3, 4)
    with recycling():
        first = copy_of(table)
        address, row = first.ctypes.data, first[1][:2]
        del first
        second = copy_of(table + 100)
        assert second.ctypes.data != address
        assert row.tolist() == [4, 5]
        del row
        assert copy_of(table).ctypes.data == address
    assert second[2].tolist() == [108, 109, 110, 111]


def test_tables_of_other_sizes_and_strides_are_copied_whole():
    table = np.arange(12, dtype=np.float32).reshape(3, 4)
    with recycling():
        for part in (table, table[:, :3], table[:0], table[1:]):
            assert np.array_equal(copy_of(part), part)
