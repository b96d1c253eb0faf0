package dev.cruller.frontend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.frontend.options.CompileOptions;
import dev.cruller.frontend.options.Target;
import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.frontend.source.Limits;
import dev.cruller.ir.Unit;
import dev.cruller.ir.build.BuildResult;
import dev.cruller.ir.build.Diagnostic;
import dev.cruller.ir.build.Diagnostics;
import dev.cruller.ir.build.SourceFile;
import java.nio.ByteBuffer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class LimitsTest {
    static Stream<Builds.Case> pastALimit() {
        String sum = "x" + "+x".repeat(Limits.TREE_DEPTH + 1);
        return Stream.of(
                new Builds.Case(
                        "brackets", body("x = " + "(".repeat(200_000) + "1" + ")".repeat(200_000)), "1024 levels"),
                new Builds.Case("blocks", body("{".repeat(200_000)), "1024 levels"),
                new Builds.Case("condition", "#if " + "(-".repeat(100_000), "1024 levels"),
                new Builds.Case("macro arguments", "#define F(x) x\n" + "F(".repeat(200_000), "1024 levels"),
                new Builds.Case("declarator", "int " + "*".repeat(2_000) + "p;", "1024 levels"),
                new Builds.Case("prefixes", body("x = " + "!".repeat(200_000) + "x"), "60000 levels"),
                new Builds.Case("sum", body("x = " + sum), "60000 levels"),
                new Builds.Case("subscripts", body("x" + "[0]".repeat(70_000)), "60000 levels"),
                new Builds.Case("statements", body("if (x) ".repeat(70_000) + "x++"), "60000 levels"),
                new Builds.Case("doubling macro", doubling(""), "20000000 tokens"),
                new Builds.Case(
                        "doubling argument", "#define D(x) x x\n" + "D(".repeat(60) + "1" + ")".repeat(60), "tokens"),
                new Builds.Case(
                        "doubling name",
                        "#define P(x) x##x\n#define D(x) P(x)\n" + "D(".repeat(60) + "a" + ")".repeat(60),
                        "tokens"),
                new Builds.Case(
                        "doubling string",
                        "#define S(x) #x\n#define D(x) S(x x)\n" + "D(".repeat(60) + "a" + ")".repeat(60),
                        "tokens"),
                new Builds.Case("tokens", doubling("; ".repeat(100)), "3000000 tokens"),
                new Builds.Case("doubling calls", calls(40, "x", "@(@(x))"), "every call expanded"),
                new Builds.Case("doubling barriers", calls(20, "barrier(0), x", "@(@(x))"), "instructions inlined"),
                new Builds.Case("chain of calls", calls(20_000, "x", "@(x)"), "1024 levels of calls"),
                new Builds.Case("private memory", body("int a[1L << 36]; x = a[x]"), "bytes of private memory"));
    }

    @ParameterizedTest
    @MethodSource("pastALimit")
    void isRefusedAtAPlace(Builds.Case example) {
        assertRefused(Builds.build(example.source()), example.expected());
    }

    @Test
    void aFileThatIncludesItselfIsRefused() {
        String source = "#include \"self.h\"\n#include \"self.h\"\n";
        IncludeResolver self = path -> SourceFile.of(path, source);
        assertRefused(
                Frontend.build(SourceFile.of("test.cl", source), CompileOptions.DEFAULT, Target.FULL, self),
                "200 files");
    }

    @Test
    void anOversizedSourceIsRefused() {
        SourceFile source = SourceFile.of("test.cl", new byte[Limits.SOURCE_BYTES + 1]);
        assertRefused(Frontend.build(source, CompileOptions.DEFAULT, Target.FULL, IncludeResolver.none()), "bytes");
    }

    @Test
    void errorsAndWarningsAreCapped() {
        assertEquals(
                Diagnostics.MAX_ERRORS + 1,
                Builds.build("#error e\n".repeat(1_000)).diagnostics().size());
        assertEquals(
                Diagnostics.MAX_WARNINGS,
                Builds.build("#warning w\n".repeat(1_000)).diagnostics().size());
    }

    static Stream<Builds.Case> withinTheLimits() {
        return Stream.of(
                new Builds.Case("sum", body("x = x" + " + x * 3".repeat(5_000)), ""),
                new Builds.Case("deepest sum", body("x = x" + "+x".repeat(Limits.TREE_DEPTH - 10)), ""),
                new Builds.Case("brackets", body("x = " + "(".repeat(1_000) + "x" + ")".repeat(1_000)), ""),
                new Builds.Case("chain of calls", calls(1_000, "x", "@(x)"), ""),
                new Builds.Case(
                        "doubling constants",
                        body("const uint c0 = 1;" + each(60, i -> "const uint c%d = c%d + c%<d;".formatted(i + 1, i))
                                + "int a[c60 + 1]"),
                        ""),
                new Builds.Case(
                        "doubling structs",
                        structs("char c;", 38) + "kernel void k(global S38 *p) { p[0] = p[1]; }",
                        ""),
                new Builds.Case(
                        "doubling empty structs", structs("", 60) + "kernel void k(S60 s) { S60 t = {}; t = s; }", ""),
                new Builds.Case("nested built-ins", body("x = " + "max(1, ".repeat(500) + "x" + ")".repeat(500)), ""),
                new Builds.Case("nested assignments", body("p[".repeat(500) + "0" + "] += 1".repeat(500)), ""),
                new Builds.Case("nested choices", body("x = " + "(".repeat(500) + "x" + " ?: 1)".repeat(500)), ""),
                new Builds.Case(
                        "nested vectors", body("x = " + "((int4) (".repeat(300) + "x" + ")).y".repeat(300)), ""),
                new Builds.Case("nested literals", body("x = " + "(int) {".repeat(500) + "x" + "}".repeat(500)), ""),
                new Builds.Case("nested types", body("x = " + "sizeof(char[".repeat(300) + "1" + "])".repeat(300)), ""),
                new Builds.Case("nested declarators", body("int " + "(".repeat(500) + "y" + ")".repeat(500)), ""),
                new Builds.Case("else if", body(each(5_000, i -> "if (x == " + i + ") x = 1; else ")), ""),
                new Builds.Case("cases", body("switch (x) {" + each(5_000, i -> "case " + i + ": ") + "x++; }"), ""),
                new Builds.Case(
                        "macro chain",
                        each(10_000, i -> "#define M" + i + " M" + (i + 1) + "\n") + body("int M0"),
                        ""));
    }

    @ParameterizedTest
    @MethodSource("withinTheLimits")
    void builds(Builds.Case example) {
        assertEquals(1, Builds.unit(Builds.build(example.source())).kernels().size());
    }

    @Test
    void aLargeTableKeepsItsValues() {
        Unit unit = Builds.unit(Builds.build("constant int table[] = {" + each(200_000, i -> i * 7 + ",") + "};"));
        ByteBuffer table =
                ByteBuffer.wrap(unit.variables().getFirst().contents()).order(java.nio.ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < 200_000; i++) {
            assertEquals(i * 7, table.getInt());
        }
    }

    private static void assertRefused(BuildResult result, String limit) {
        assertNull(result.unit());
        Diagnostic last = result.diagnostics().getLast();
        assertTrue(
                last.location().isKnown()
                        && last.message().contains("limit")
                        && last.message().contains(limit),
                last.toString());
    }

    private static String doubling(String seed) {
        return "#define M0 " + seed + "\n" + each(60, i -> "#define M" + (i + 1) + " M" + i + " M" + i + "\n") + "M60";
    }

    /** Each function calls the one before it, as {@code @}. */
    private static String calls(int depth, String first, String others) {
        return "int f0(int x) { return " + first + "; }\n"
                + each(depth, i -> "int f" + (i + 1) + "(int x) { return " + others.replace("@", "f" + i) + "; }\n")
                + body("x = f" + depth + "(x)");
    }

    private static String structs(String members, int depth) {
        return "typedef struct { " + members + " } S0;"
                + each(depth, i -> "typedef struct { S%d a, b; } S%d;".formatted(i, i + 1));
    }

    private static String body(String statement) {
        return "kernel void k(global int *p) { int x = *p; " + statement + "; *p = x; }";
    }

    private static String each(int count, IntFunction<String> text) {
        return IntStream.range(0, count).mapToObj(text).collect(Collectors.joining());
    }
}
