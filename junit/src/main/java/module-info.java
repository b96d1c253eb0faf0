/** Kernel tests for JUnit Jupiter. Start with {@link dev.cruller.junit.CrullerTest}. */
module dev.cruller.junit {
    requires transitive dev.cruller;
    requires dev.cruller.findings;
    requires transitive org.junit.jupiter.api;
    // Aparapi names no module. It may also be absent, or lie on the class path.
    requires static aparapi;
    requires static jdk.compiler;
    requires static org.junit.platform.launcher;

    exports dev.cruller.junit;

    opens dev.cruller.junit to
            org.junit.platform.commons;
}
