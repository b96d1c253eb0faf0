package dev.cruller.frontend.builtin;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.cruller.frontend.lower.BuiltInCompiler;
import dev.cruller.ir.Function;
import dev.cruller.ir.text.IrVerifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Compiles some overloads of every pattern. {@code -Dcruller.test.overloads=100000} compiles them all. */
class LibrarySourceTest {
    private static final int SAMPLES = Integer.getInteger("cruller.test.overloads", 4);

    @TestFactory
    Stream<DynamicTest> everyPatternCompiles() {
        return Index.INSTANCE.files().stream()
                .map(file -> DynamicTest.dynamicTest(
                        file.name(),
                        () -> assertAll(file.patterns().stream().map(pattern -> () -> compileSamples(pattern)))));
    }

    private static void compileSamples(Pattern pattern) {
        List<BuiltIn> overloads = new ArrayList<>();
        for (String name : pattern.names()) {
            pattern.addOverloads(name, overloads);
        }
        Collections.shuffle(overloads, new Random(1));
        for (BuiltIn overload : overloads.subList(0, Math.min(SAMPLES, overloads.size()))) {
            Function function = overload.function(new BuiltInCompiler());
            IrVerifier.verify(function);
            Function declared = overload.signature().declare();
            assertEquals(declared.parameters(), function.parameters(), overload::toString);
            assertEquals(declared.results(), function.results(), overload::toString);
        }
    }

    @Test
    void threadsShareOneFunction() {
        List<Function> functions = Stream.of(1, 2, 3, 4)
                .parallel()
                .map(_ -> BuiltIns.forUsers().overloads("normalize").getLast().function(new BuiltInCompiler()))
                .toList();
        functions.forEach(function -> assertSame(functions.getFirst(), function));
    }
}
