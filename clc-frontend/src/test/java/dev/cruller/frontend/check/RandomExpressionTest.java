package dev.cruller.frontend.check;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cruller.frontend.options.Target;
import dev.cruller.ir.Unit;
import dev.cruller.ir.build.BuildResult;
import dev.cruller.ir.text.IrVerifier;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Any operator on any operands gives valid IR or an error on its own line. */
class RandomExpressionTest {
    private static final String START =
            "typedef struct { int x; float4 v; char a[3]; } S; S make(void); void run(void);"
                    + " void f(global int *g, constant char *text, void *any, image2d_t image, sampler_t sampler, event_t event,"
                    + " int i, uchar c, long l, bool b, half h, float x, float4 v, int4 mask, char3 triple, S s) {"
                    + " const int table[] = {1, 2};\n";

    private static final List<String> OPERANDS = List.of(
            "g", "text", "any", "image", "sampler", "event", "i", "c", "l", "b", "h", "x", "v", "mask", "triple", "s",
            "table", "0", "1.5", "NULL", "\"a\"", "make()", "run()");

    private static final List<String> FORMS = List.of(
            "A + B",
            "A - B",
            "A * B + C",
            "A % B",
            "A << B",
            "A < B",
            "A == B",
            "A && B",
            "A, B",
            "A = B",
            "A -= B",
            "A ? B : C",
            "A ?: B",
            "-A",
            "!A",
            "~A",
            "*A",
            "&A",
            "A++",
            "sizeof A",
            "A[B]",
            "A.x",
            "A.hi",
            "A.a",
            "(bool) A",
            "(half) A",
            "(ulong) A",
            "(void) A",
            "(char *) A",
            "(int4) A",
            "(float4)(A, B, B, C)",
            "(S){A, B}",
            "as_int(A)",
            "min(A, B)",
            "{ typeof(A) copy = B; copy; }",
            "{ static int kept = A; kept; }");

    @Provide
    Arbitrary<String> expressions() {
        Arbitrary<String> leaves = Arbitraries.of(OPERANDS);
        return combine(Arbitraries.oneOf(leaves, combine(leaves)));
    }

    private static Arbitrary<String> combine(Arbitrary<String> operands) {
        return Combinators.combine(Arbitraries.of(FORMS), operands, operands, operands)
                .as((form, a, b, c) ->
                        "(" + form.replace("A", a).replace("B", b).replace("C", c) + ")");
    }

    @Property(tries = 600, seed = "1", edgeCases = EdgeCasesMode.NONE)
    void compilesOrIsRefusedInPlace(@ForAll("expressions") String expression) {
        BuildResult result = Sources.compile(START + expression + ";\n}", "-w -cl-std=CL3.0", Target.FULL);
        Unit unit = result.unit();
        if (unit == null) {
            assertEquals(2, result.diagnostics().getFirst().location().line(), result.log());
        } else {
            IrVerifier.verify(unit);
        }
    }
}
