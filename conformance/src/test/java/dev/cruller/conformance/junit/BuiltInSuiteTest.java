package dev.cruller.conformance.junit;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

@Tag("slow")
class BuiltInSuiteTest {
    @TestFactory
    Stream<DynamicTest> crullerPasses() {
        return BuiltInSuite.onCruller()
                .expecting(Path.of("expectations/cruller.txt"))
                .tests();
    }
}
