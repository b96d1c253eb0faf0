package dev.cruller.conformance.opencl;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cruller.conformance.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The suite's own constants agree with the Khronos headers. */
class HeadersTest {
    private static final Path HEADER = Path.of("/usr/include/CL/cl.h");
    private static final Pattern DEFINITION =
            Pattern.compile("(?m)^#define CL_(\\w+) +(?:\\( ?1 << (\\d+) ?\\)|(-?\\d+|0x\\p{XDigit}+))\\s");

    private final Map<String, Long> constants = new HashMap<>();

    @BeforeEach
    void readHeader() {
        assumeTrue(Files.exists(HEADER) || "true".equals(System.getenv("CI")), "needs opencl-c-headers");
        DEFINITION
                .matcher(TextFiles.read(HEADER) + TextFiles.read(HEADER.resolveSibling("cl_ext.h")))
                .results()
                .forEach(match -> constants.put(
                        match.group(1),
                        match.group(2) != null ? 1L << Integer.parseInt(match.group(2)) : Long.decode(match.group(3))));
    }

    @Test
    void constants() throws IllegalAccessException {
        for (var field : Cl.class.getFields()) {
            assertEquals(constants.get(field.getName()), field.getLong(null), field.getName());
        }
    }

    @Test
    void errorNames() {
        IntStream.concat(IntStream.rangeClosed(-19, 0), IntStream.rangeClosed(-71, -30))
                .forEach(code ->
                        assertEquals(code, constants.get(ErrorNames.of(code).substring(3))));
        assertEquals("error -25", ErrorNames.of(-25));
    }
}
