/** Kernel tests for JUnit Jupiter. Start with {@link dev.cruller.junit.CrullerTest}. */
module dev.cruller.junit {
    requires transitive dev.cruller;
    requires transitive org.junit.jupiter.api;

    exports dev.cruller.junit;

    opens dev.cruller.junit to
            org.junit.platform.commons;
}
