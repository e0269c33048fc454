"""Rows of float32 that kernels hold in vector registers.

Left to itself, the compiler sends a row through memory between one loop and the next. A `Row` is a value instead: a
fixed number of 16-lane vectors, which LLVM lowers to the widest instructions that the processor has. The number is
part of the kernel's signature, through the length of a `lanes` tuple, so each width is compiled once.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic as numba_intrinsic
from numba.extending import models, register_model

LANE = 16
_BYTES = 4 * LANE
_I32 = ir.IntType(32)
_VECTOR = ir.VectorType(ir.FloatType(), LANE)
_FLAGS = ("reassoc", "contract", "nsz")


def padded_zeros(n_rows: int, n_columns: int) -> np.ndarray:
    """A float32 matrix whose rows start on cache lines, widened to a whole number of lanes."""
    width = -(-n_columns // LANE) * LANE
    memory = np.zeros(n_rows * width + LANE, np.float32)
    skip = -memory.ctypes.data % _BYTES // 4
    return memory[skip : skip + n_rows * width].reshape(n_rows, width)


def lanes_of(matrix: np.ndarray) -> tuple[int, ...]:
    """The argument that tells a kernel the width of a padded matrix."""
    return (0,) * (matrix.shape[1] // LANE)


class Row(types.Type):
    def __init__(self, n_vectors: int) -> None:
        self.n_vectors = n_vectors
        super().__init__(name=f"Row({n_vectors})")


@register_model(Row)
class _RowModel(models.PrimitiveModel):
    def __init__(self, manager: Any, row: Row) -> None:
        super().__init__(manager, row, ir.ArrayType(_VECTOR, row.n_vectors))


def _pointers(context: Any, builder: Any, matrix_type: Any, matrix: Any, index: Any, n: int) -> list[Any]:
    data = builder.bitcast(context.make_array(matrix_type)(context, builder, matrix).data, _VECTOR.as_pointer())
    first = builder.gep(data, [builder.mul(index, index.type(n))])
    return [builder.gep(first, [_I32(i)]) for i in range(n)]


def _unpack(builder: Any, row: Any) -> list[Any]:
    return cgutils.unpack_tuple(builder, row, row.type.count)


def _splat(builder: Any, scalar: Any) -> Any:
    one = builder.insert_element(_VECTOR(ir.Undefined), scalar, _I32(0))
    return builder.shuffle_vector(one, one, ir.VectorType(_I32, LANE)([0] * LANE))


Typed = tuple[Any, Callable[..., Any]]


def intrinsic(definition: Callable[..., Typed]) -> Callable[..., Any]:
    """Kernels call the result without the definition's first argument, which is numba's typing context."""
    return numba_intrinsic(definition)


@intrinsic
def zero(_: Any, lanes: Any) -> Typed:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return cgutils.pack_array(builder, [_VECTOR(None)] * lanes.count)

    return Row(lanes.count)(lanes), emit


@intrinsic
def load(_: Any, matrix: Any, index: Any, lanes: Any) -> Typed:
    """`matrix[index]`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointers = _pointers(context, builder, matrix, args[0], args[1], lanes.count)
        return cgutils.pack_array(builder, [builder.load(pointer, align=4) for pointer in pointers])

    return Row(lanes.count)(matrix, types.intp, lanes), emit


@intrinsic
def store(_: Any, matrix: Any, index: Any, row: Any) -> Typed:
    """`matrix[index] = row`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        pointers = _pointers(context, builder, matrix, args[0], args[1], row.n_vectors)
        for pointer, vector in zip(pointers, _unpack(builder, args[2]), strict=True):
            builder.store(vector, pointer, align=4)

    return types.void(matrix, types.intp, row), emit


@intrinsic
def prefetch(_: Any, matrix: Any, index: Any, lanes: Any) -> Typed:
    """Start to bring `matrix[index]` into the cache, for writing."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _I32, _I32, _I32])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for pointer in _pointers(context, builder, matrix, args[0], args[1], lanes.count):
            builder.call(function, [builder.bitcast(pointer, cgutils.voidptr_t), _I32(1), _I32(3), _I32(1)])

    return types.void(matrix, types.intp, lanes), emit


@intrinsic
def add_scaled(_: Any, base: Any, factor: Any, row: Any) -> Typed:
    """`base + factor * row`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        scale = _splat(builder, args[1])
        pairs = zip(_unpack(builder, args[0]), _unpack(builder, args[2]), strict=True)
        sums = [builder.fadd(a, builder.fmul(scale, b, flags=_FLAGS), flags=_FLAGS) for a, b in pairs]
        return cgutils.pack_array(builder, sums)

    return row(base, types.float32, row), emit


@intrinsic
def multiply(_: Any, left: Any, right: Any) -> Typed:
    """`left * right`, element by element."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pairs = zip(_unpack(builder, args[0]), _unpack(builder, args[1]), strict=True)
        return cgutils.pack_array(builder, [builder.fmul(a, b, flags=_FLAGS) for a, b in pairs])

    return left(left, right), emit


@intrinsic
def total(_: Any, row: Any) -> Typed:
    """The sum of the row's elements."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector, *others = _unpack(builder, args[0])
        for other in others:
            vector = builder.fadd(vector, other, flags=_FLAGS)
        kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _VECTOR])
        function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.fadd.v{LANE}f32")
        return builder.call(function, [ir.FloatType()(0), vector], fastmath=_FLAGS)

    return types.float32(row), emit
