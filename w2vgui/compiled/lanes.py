"""A vector of floats as a Numba value: one AVX-512 or AVX2 register, or two of ARM's.

Only LLVM's portable operations are used. Addresses are plain integers, in bytes.
"""

import operator
from collections.abc import Iterable
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils, codegen
from numba.extending import models, register_model

from w2vgui.compiled.instructions import call_llvm, instruction

_config: Any = numba.config
_features = codegen.get_host_cpu_features() if _config.CPU_FEATURES is None else _config.CPU_FEATURES
LANES = 16 if "+avx512f" in _features else 8
VECTOR_BYTES = 4 * LANES
REGISTERS = 12  # of AVX2's 16, so that some are left for operands

_I32 = ir.IntType(32)
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
ZERO = _VECTOR(None)


class _Vector(types.Type):
    pass


vector = _Vector(f"float32x{LANES}")


@register_model(_Vector)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


@instruction(types.CPointer(vector))
def registers(builder: Any) -> Any:
    """REGISTERS vectors, all zero. They stay in registers if every loop over them has a constant length."""
    block = ir.ArrayType(_VECTOR, REGISTERS)
    return builder.bitcast(cgutils.alloca_once_value(builder, block(None)), _VECTOR.as_pointer())


@instruction(vector, types.intp)
def load(builder: Any, address: Any) -> Any:
    return builder.load(builder.inttoptr(address, _VECTOR.as_pointer()), align=4)


@instruction(vector, types.intp)
def load_int32s(builder: Any, address: Any) -> Any:
    integers = builder.inttoptr(address, ir.VectorType(_I32, LANES).as_pointer())
    return builder.sitofp(builder.load(integers, align=4), _VECTOR)


@instruction(types.void, types.intp, vector)
def store(builder: Any, address: Any, value: Any) -> None:
    builder.store(value, builder.inttoptr(address, _VECTOR.as_pointer()), align=4)


@instruction(types.void, types.intp, vector)
def store_int32s(builder: Any, address: Any, value: Any) -> None:
    kind = ir.VectorType(_I32, LANES)
    builder.store(builder.fptosi(value, kind), builder.inttoptr(address, kind.as_pointer()), align=4)


@instruction(vector)
def lane_numbers(builder: Any) -> Any:
    return _VECTOR([float(lane) for lane in range(LANES)])


@instruction(vector, types.float32)
def splat(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_VECTOR(None), number, _I32(0))
    return _shuffle(builder, first, first, [0] * LANES)


@instruction(vector, vector, vector, vector)
def fma(builder: Any, x: Any, y: Any, z: Any) -> Any:
    """x × y + z."""
    return call_llvm(builder, f"fmuladd.v{LANES}f32", _VECTOR, x, y, z)


@instruction(vector, vector)
def magnitude(builder: Any, x: Any) -> Any:
    return call_llvm(builder, f"fabs.v{LANES}f32", _VECTOR, x)


@instruction(vector, vector, vector, vector, vector)
def where_less(builder: Any, x: Any, y: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", x, y), then, otherwise)


@instruction(types.void, types.intp, types.CPointer(vector))
def store_totals(builder: Any, address: Any, vectors: Any) -> None:
    """`store_sums` for the `registers`."""
    store_sums(builder, address, [builder.load(builder.gep(vectors, [_I32(i)])) for i in range(REGISTERS)])


def store_sums(builder: Any, address: Any, vectors: list[Any]) -> None:
    """Stores the sum of the lanes of each vector, then zeros up to a multiple of LANES floats."""
    level = vectors + [ZERO] * (-len(vectors) % LANES)
    # Shuffles inside groups of four lanes are the cheap ones, so they do most of the work.
    singles = [start + i for start in range(0, LANES, 4) for i in (0, LANES, 1, LANES + 1)]
    pairs = [start + i for start in range(0, LANES, 4) for i in (0, 1, LANES, LANES + 1)]
    fours = [start + i for start in range(0, 2 * LANES, 8) for i in range(4)]
    for order, gap in [(singles, 2), (pairs, 2)] + [(fours, 4)] * (LANES // 8):
        level = [
            builder.fadd(_shuffle(builder, a, b, order), _shuffle(builder, a, b, (i + gap for i in order)))
            for a, b in zip(level[::2], level[1::2], strict=True)
        ]
    for i, sums in enumerate(level):
        store(builder, builder.add(address, address.type(i * VECTOR_BYTES)), sums)


def _shuffle(builder: Any, a: Any, b: Any, order: Iterable[int]) -> Any:
    return builder.shuffle_vector(a, b, ir.Constant(ir.VectorType(_I32, LANES), list(order)))


instruction(vector, vector, vector, called=operator.add)(ir.IRBuilder.fadd)
instruction(vector, vector, vector, called=operator.sub)(ir.IRBuilder.fsub)
instruction(vector, vector, vector, called=operator.mul)(ir.IRBuilder.fmul)
instruction(vector, vector, vector, called=operator.truediv)(ir.IRBuilder.fdiv)
