/**
 * The IR as text, and the check that IR is well formed.
 *
 * <pre>
 * ir 1
 * variable $table constant internal size 8 align 4
 * data $table "0100000002000000"
 *
 * function &#64;pick(bool) -&gt; (i32) exported {
 * block0(%0: bool):
 *   %1: i64 = select %0, i64 4, i64 0
 *   %2: pointer = offset $table, %1
 *   %3: i32 = load[i32 1 constant 4] %2
 *   return %3
 * }
 * </pre>
 *
 * <p>Each statement is one line, and {@code ;} starts a comment. Values and blocks are numbered in the order they are
 * printed. Symbols that share a name are told apart by {@code #} and a number. A location follows {@code at}, and
 * leaves out its file if that is the function's. Each inlined call adds {@code in}, the callee and the call's location.
 */
@NullMarked
package dev.cruller.ir.text;

import org.jspecify.annotations.NullMarked;
