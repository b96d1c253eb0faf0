/**
 * The typed SSA form that front ends produce and the back end consumes.
 *
 * <p>A {@link dev.cruller.ir.Unit} holds functions, variables and kernel signatures. A function is a list of
 * blocks, and a block takes parameters where other forms use phi nodes. The entry block's parameters are the
 * function's.
 *
 * <p>Every value is a scalar. A source vector is one value per component; only loads, stores, calls and returns
 * handle several at once. Integers narrower than 32 bits, and halves, exist only in memory: in a value they are an
 * {@code i32}, extended as their {@link dev.cruller.ir.Element} says.
 *
 * <p>The IR keeps what checks and debuggers must know of the source: the types and scopes of variables, the order and
 * scope of atomics, what is undefined for arithmetic, and notes such as the bounds of an inner array. None of that
 * changes a result, and a back end drops what it has no use for before it optimises.
 *
 * <p>The calling convention, for kernels too: a scalar is one parameter, a vector is one per component, an image or a
 * pipe is a pointer, and a sampler is an {@code i32}. An aggregate is a pointer to bytes that the callee copies and
 * never writes. An aggregate result is written through an extra first parameter. There is no recursion.
 */
@NullMarked
package dev.cruller.ir;

import org.jspecify.annotations.NullMarked;
