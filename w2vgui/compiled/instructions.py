"""Machine instructions that Numba doesn't offer: raw memory, prefetching, bit counts and atomics."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import infer_global, make_concrete_template
from numba.extending import intrinsic, lower_builtin

CACHE_LINE = 64
_I32, _I64 = ir.IntType(32), ir.IntType(64)


def instruction(result: Any, *parameters: Any, called: Any = None) -> Callable[[Callable[..., Any]], Any]:
    """Lets compiled code call `emit(builder, *values)` without the builder, by its name or as `called`."""

    def define(emit: Callable[..., Any]) -> Any:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            value = emit(builder, *values)
            return context.get_dummy_value() if result == types.void else value

        name = called or emit
        typing = make_concrete_template(emit.__name__, name, [result(*parameters)])
        infer_global(name, types.Function(typing))
        lower_builtin(name, *parameters)(lower)
        return emit

    return define


def call_llvm(builder: Any, name: str, result: Any, *values: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}"), values)


def _address_of(typing: Any, array: Any, index: Any) -> Any:
    """The address of `array[index]`. Making that view would take several times as long to compile."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        fields = context.make_array(array)(context, builder, values[0])
        offset = builder.mul(values[1], builder.extract_value(fields.strides, 0))
        return builder.add(builder.ptrtoint(fields.data, _I64), offset)

    return types.intp(array, types.intp), lower


address_of: Any = intrinsic(_address_of)


def _pointer_maker(kind: Any, machine_kind: Any) -> Any:
    @instruction(types.CPointer(kind), types.intp)
    def pointer(builder: Any, address: Any) -> Any:
        return builder.inttoptr(address, machine_kind.as_pointer())

    return pointer


floats_at = _pointer_maker(types.float32, ir.FloatType())
doubles_at = _pointer_maker(types.float64, ir.DoubleType())
int32s_at = _pointer_maker(types.int32, _I32)
integers_at = _pointer_maker(types.int64, _I64)


@instruction(types.void, types.intp)
def prefetch(builder: Any, address: Any, to_write: int = 0) -> None:
    pointer = builder.inttoptr(address, ir.IntType(8).as_pointer())
    call_llvm(builder, "prefetch.p0", ir.VoidType(), pointer, _I32(to_write), _I32(3), _I32(1))


@instruction(types.void, types.intp)
def prefetch_to_write(builder: Any, address: Any) -> None:
    prefetch(builder, address, 1)


@instruction(types.int64, types.int64)
def count_bits(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@instruction(types.int64, types.intp)
def atomic_read(builder: Any, address: Any) -> Any:
    return builder.load_atomic(builder.inttoptr(address, _I64.as_pointer()), "acquire", 8)


@instruction(types.int64, types.intp, types.int64)
def atomic_add(builder: Any, address: Any, amount: Any) -> Any:
    return builder.atomic_rmw("add", builder.inttoptr(address, _I64.as_pointer()), amount, "acq_rel")


@instruction(types.int64, types.intp, types.int64)
def atomic_max(builder: Any, address: Any, value: Any) -> Any:
    """Returns the value from before."""
    return builder.atomic_rmw("max", builder.inttoptr(address, _I64.as_pointer()), value, "acq_rel")


@instruction(types.void, types.intp, types.int32)
def call_address(builder: Any, function: Any, argument: Any) -> None:
    """Calls a C function that takes an int. Code that named it directly could not be cached."""
    builder.call(builder.inttoptr(function, ir.FunctionType(ir.VoidType(), [_I32]).as_pointer()), [argument])
