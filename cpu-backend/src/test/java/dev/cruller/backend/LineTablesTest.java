package dev.cruller.backend;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cruller.backend.launch.Cancellation;
import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.Launch;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A profiler samples stacks, so these look at the stack whenever the kernel prints. */
class LineTablesTest {
    private static final String SOURCE = """
            #line 40 "lib/helper.h"
            void helper(int i) {
                printf("%d", i);
            }
            #line 1 "src/sum.cl"
            kernel void sum() {
                int i = get_global_id(0);
                printf("%d", i);
                if (i > 1)
                    printf("%d", 2 * i);
                helper(i);
            }
            """;

    @ParameterizedTest
    @EnumSource
    void inlinedCodeFromAnotherFileHasTheLineOfItsCall(CodeKind kind) {
        assertEquals(Set.of("sum.cl:3", "sum.cl:5", "sum.cl:6"), linesOnTheStack("", kind));
    }

    @ParameterizedTest
    @EnumSource
    void aCalledFunctionHasItsOwnFile(CodeKind kind) {
        assertEquals(
                Set.of("sum.cl:3", "sum.cl:5", "sum.cl:6", "helper.h:41"), linesOnTheStack("-cl-opt-disable", kind));
    }

    private static Set<String> linesOnTheStack(String options, CodeKind kind) {
        Set<String> lines = new TreeSet<>();
        Consumer<byte[]> sample = _ -> StackWalker.getInstance().forEach(frame -> {
            if (frame.getClassName().startsWith("cruller.") && frame.getLineNumber() > 0) {
                lines.add(frame.getFileName() + ":" + frame.getLineNumber());
            }
        });
        try (Harness harness = new Harness(SOURCE, options)) {
            harness.kernel("sum")
                    .run(new Launch(Harness.range(64, 64), List.of(), 8, 1, kind, new Cancellation(), sample, null));
        }
        return lines;
    }
}
