package dev.cruller.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamePatternTest {
    @ParameterizedTest
    @CsvSource({
        "cts/api, cts/api, true",
        "cts/api, cts/api/x, true",
        "cts/api/, cts/api/x, true",
        "cts/ap, cts/api/x, false",
        "cts/ap*, cts/api/x, true",
        "*/x, cts/api/x, true",
        "*api, cts/api/x, true",
        "c*i*y, cts/api/x, false",
        "ab*ba, aba, false",
        "a.c, abc, false",
        "cts/a/x, cts/a/x@-w, false"
    })
    void matches(String pattern, String name, boolean expected) {
        assertEquals(expected, new NamePattern(pattern).matches(name));
    }

    @ParameterizedTest
    @CsvSource({"cts, true", "cts/api/x, true", "cts/a*, true", "*x, true", "cts/apis, false", "cts/b*, false"})
    void knowsWhichFoldersToList(String pattern, boolean expected) {
        assertEquals(expected, new NamePattern(pattern).mayMatchIn("cts/api"));
    }
}
