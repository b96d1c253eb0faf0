package dev.cruller;

import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A way for a kernel to be long: one line, repeated. In it {@code #} is the line's number and {@code ?} the one before.
 * The kernel changes {@code x}, which starts as the work-item's id, and Java does the same by other means.
 *
 * @param outside a line at program scope, if the shape has any
 * @param body the kernel's body, where {@code @} stands for the repeated lines
 * @param step the next {@code x}, given the last and the line's number
 */
record LargeShape(String name, String outside, String body, String line, IntBinaryOperator step) {

    static final LargeShape SUM = inKernel("sum", "uint y = x; x = x @;", "+ (y >> 8 | #)", (x, i) -> x + i);

    static final List<LargeShape> ALL = List.of(
            inKernel("statements", "@", "x = x * 3 + #;", LargeShape::mix),
            SUM,
            inKernel("variables", "uint v0 = x; @ x = v$;", "uint v# = v? * 3 + #;", LargeShape::mix),
            inKernel("live variables", "@ &", "uint v# = out[id] + #;", (x, i) -> x + i),
            inKernel("loads and stores", "@", "out[id] = x * 3; x = out[id] + #;", LargeShape::mix),
            inKernel(
                    "branches",
                    "@",
                    "if (x & 4) out[id] = x += #; else x *= 3;",
                    (x, i) -> (x & 4) != 0 ? x + i : x * 3),
            inKernel("else if", "@;", "if (x == #) x = -#; else", LargeShape::negateOnce),
            inKernel("cases", "switch (x) { @ }", "case #: x = -#; break;", LargeShape::negateOnce),
            inKernel("early returns", "@", "if (x == #) { out[id] = -#; return; }", LargeShape::negateOnce),
            inKernel("labels", "@", "if (x & 1) goto l#; x += 2; l#: x += #;", (x, i) -> x + i + (x % 2 == 0 ? 2 : 0)),
            inKernel("loops", "@", "for (uint i = x & 1; i < 2; i++) x += #;", (x, i) -> x + i * (2 - (x & 1))),
            inKernel(
                    "in a loop",
                    "for (uint i = 0; i < get_work_dim(); i++) { @ }",
                    "if (x != ~0u) out[id] = x = x * 3 + #;",
                    (x, i) -> x == -1 ? x : x * 3 + i),
            inKernel("arrays", "@", "{ uint a[2] = {x, x}; a[x & 1] *= 3; x = a[x & 1] + #; }", LargeShape::mix),
            inKernel("barriers", "@", "x = x * 3 + #; barrier(CLK_LOCAL_MEM_FENCE);", LargeShape::mix),
            inKernel(
                    "built-ins",
                    "@",
                    "x = rotate(x, 5u) + popcount(x) + #;",
                    (x, i) -> Integer.rotateLeft(x, 5) + Integer.bitCount(x) + i),
            new LargeShape("functions", "uint f#(uint x) { return x * 3 + #; }", "@", "x = f#(x);", LargeShape::mix),
            new LargeShape("tables", "constant uint t#[] = {#, #};", "@", "x = x * 3 + t#[x & 1];", LargeShape::mix),
            new LargeShape("macros", "#define M#(y) y * 3 + #", "@", "x = M#(x);", LargeShape::mix),
            new LargeShape("kernels", "kernel void k#(global uint *out) { *out = #; }", "@", "", (x, _) -> x));

    private static LargeShape inKernel(String name, String body, String line, IntBinaryOperator step) {
        return new LargeShape(name, "", body, line, step);
    }

    /** In the body {@code $} is the last line's number, and {@code &} reads every variable. */
    String source(int lines) {
        String whole = body.replace("$", Integer.toString(lines))
                .replace("&", body.contains("&") ? repeat("x += v# - out[id];", lines) : "")
                .replace("@", repeat(line, lines));
        return repeat(outside, lines)
                + "kernel void k(global uint *out) { size_t id = get_global_id(0); uint x = out[id];\n" + whole
                + " out[id] = x; }";
    }

    int result(int id, int lines) {
        return IntStream.rangeClosed(1, lines).reduce(id, step);
    }

    private static int mix(int x, int line) {
        return x * 3 + line;
    }

    private static int negateOnce(int x, int line) {
        return x == line ? -x : x;
    }

    private static String repeat(String line, int count) {
        return IntStream.rangeClosed(1, line.isEmpty() ? 0 : count)
                .mapToObj(i -> line.charAt(0)
                        + line.substring(1).replace("#", Integer.toString(i)).replace("?", Integer.toString(i - 1))
                        + "\n")
                .collect(Collectors.joining());
    }

    @Override
    public String toString() {
        return name;
    }
}
