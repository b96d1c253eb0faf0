package dev.cruller.frontend.link;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.frontend.Builds;
import dev.cruller.frontend.Frontend;
import dev.cruller.frontend.options.LinkOptions;
import dev.cruller.ir.DataLayout;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Op;
import dev.cruller.ir.Unit;
import dev.cruller.ir.Variable;
import dev.cruller.ir.build.BuildResult;
import dev.cruller.ir.text.IrPrinter;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinkerTest {
    private static final String CALLER = "int f(int);\nkernel void k(global int *p) { *p = f(*p); }";
    private static final LinkOptions LIBRARY = new LinkOptions(true, false, Set.of());

    @Test
    void callsAndAddressesReachTheirDefinitionsAndTheInputsStay() {
        Unit user = Builds.compile("a.cl", CALLER + "extern constant int t[]; constant int *constant second = t + 1;");
        Unit provider =
                Builds.compile("b.cl", "constant int t[] = {1, 2}; int f(int i) { while (i > 1) i--; return t[i]; }");
        String before = IrPrinter.print(user) + IrPrinter.print(provider);
        Unit linked = Builds.unit(Frontend.link(List.of(user, provider), LinkOptions.EXECUTABLE));
        assertEquals("b.cl", callee(linked).location().file());
        assertTrue(linked.functions().contains(callee(linked)));
        Variable second = linked.variables().stream()
                .filter(variable -> variable.name().equals("second"))
                .findAny()
                .orElseThrow();
        assertEquals(8, second.relocations().getFirst().target().size());
        assertEquals(
                new DataLayout.Array(DataLayout.Scalar.INT, 2),
                second.relocations().getFirst().target().layout());
        assertTrue(linked.variables().contains(second.relocations().getFirst().target()));
        assertEquals(before, IrPrinter.print(user) + IrPrinter.print(provider));
    }

    @Test
    void onlyALibraryMayImport() {
        Unit library = Builds.unit(Frontend.link(List.of(Builds.compile("a.cl", CALLER)), LIBRARY));
        assertEquals(
                "a.cl:2:37: error: function 'f' is not defined\n",
                Frontend.link(List.of(library), LinkOptions.EXECUTABLE).log());
        Unit provider = Builds.compile("b.cl", "int f(int i) { return i; }");
        assertEquals(
                Linkage.EXPORTED,
                callee(Builds.unit(Frontend.link(List.of(provider, library), LinkOptions.EXECUTABLE)))
                        .linkage());
        assertNull(Builds.build(CALLER).unit());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"inline", "static inline", "extern inline", "__inline__", "__attribute__((always_inline)) inline"
            })
    void anInlineBodyIsUsed(String specifier) {
        String source = specifier + " int f(int i) { return i; } kernel void k(global int *p) { *p = f(*p); }";
        assertFalse(callee(Builds.unit(Builds.build(source))).blocks().isEmpty());
        for (String other : List.of("extern inline", "inline", "static", "")) {
            assertFalse(callee(Builds.unit(link(source, other + " int f(int i) { return i; }")))
                    .blocks()
                    .isEmpty());
        }
    }

    @Test
    void anExportedDefinitionIsPreferredToAnInlineOne() {
        BuildResult result = link(CALLER, "inline int f(int i) { return 1; }", "int f(int i) { return 2; }");
        assertEquals(Linkage.EXPORTED, callee(Builds.unit(result)).linkage());
    }

    @Test
    void whatIsNeverUsedNeedsNoDefinition() {
        assertEquals(
                "",
                Builds.build("int f(int); extern constant int v; inline int g() { return f(v); }")
                        .log());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            int f() { return 1; }                        | int f() { return 2; }               | 'f' is defined in more than one
            constant int v = 1;                          | constant int v = 1;                 | 'v' is defined in more than one
            int f(); int g() { return f(); }             | static int f() { return 1; }        | function 'f' is not defined
            extern constant int v; int g() { return v; } | static constant int v = 1;          | variable 'v' is not defined
            int f(int); int g() { return f(1); }         | int f(float x) { return 1; }        | does not match its definition
            int f(); int g() { return f(); }             | int g(); int f() { return g(); }    | recursion is not allowed
            """)
    void refuses(String first, String second, String message) {
        BuildResult result = link(first, second);
        assertNull(result.unit());
        assertTrue(result.log().contains(message), result.log());
        assertTrue(result.diagnostics().getFirst().location().isKnown());
    }

    private static BuildResult link(String... sources) {
        return Frontend.link(
                Arrays.stream(sources)
                        .map(source -> Builds.compile("test.cl", source))
                        .toList(),
                LinkOptions.EXECUTABLE);
    }

    private static Function callee(Unit unit) {
        return unit.kernels().getFirst().function().blocks().stream()
                .flatMap(block -> block.instructions().stream())
                .filter(instruction -> instruction.op() == Op.CALL)
                .map(call -> ((Detail.Callee) call.detail()).function())
                .findFirst()
                .orElseThrow();
    }
}
