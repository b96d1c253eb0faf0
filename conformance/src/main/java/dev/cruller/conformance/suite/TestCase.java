package dev.cruller.conformance.suite;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A test, named {@code source/suite/...}. */
public sealed interface TestCase {
    String name();

    record BuiltIn(String name, String printed) implements TestCase {}

    record Piglit(String name, List<String> command) implements TestCase {}

    /** A test of the CTS, for devices with any of the {@code cl_device_type} bits in {@code deviceTypes}. */
    record Cts(String name, Path program, List<String> arguments, String test, long deviceTypes) implements TestCase {
        /** This test refuses to be given a device by its place among all types. Given none, it tests them all. */
        public boolean choosesItsDevices() {
            return test.equals("computeinfo");
        }

        /** The arguments with these tests in the place of its own. */
        public List<String> argumentsFor(List<String> tests) {
            return arguments.stream()
                    .flatMap(word -> word.equals(test) ? tests.stream() : Stream.of(word))
                    .toList();
        }
    }

    /** Stands for tests that could not be listed, so that their absence is a failure with a name. */
    record Unlisted(String name, String reason) implements TestCase {}
}
