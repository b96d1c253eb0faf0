package dev.cruller.junit.start;

/** Words for a JDK that itself speaks only of class file versions. */
final class OldJdk {
    private static final String VERSION = System.getProperty("java.specification.version", "");

    static final boolean IS_RUNNING = Double.parseDouble(VERSION) < 25;

    static final String ADVICE = "Tests that use Cruller need JDK 25 or later, but this is JDK "
            + VERSION + " (" + System.getProperty("java.home") + "). Compile and run the tests with"
            + " JDK 25, by JAVA_HOME or a toolchain. Your main code may still target an older Java.";

    private OldJdk() {}
}
