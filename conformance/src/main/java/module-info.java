/** Runs conformance suites on any OpenCL implementation. Its one public part gives the built-in suite to JUnit. */
module dev.cruller.conformance {
    requires com.google.gson;
    requires dev.cruller;
    requires dev.cruller.findings;
    requires java.xml;
    requires me.tongfei.progressbar;
    requires static org.junit.jupiter.api;

    exports dev.cruller.conformance.junit;
    exports dev.cruller.conformance to
            dev.cruller.cli;
    exports dev.cruller.conformance.report to
            dev.cruller.cli;
    exports dev.cruller.conformance.run to
            dev.cruller.cli;
    exports dev.cruller.conformance.suite to
            dev.cruller.cli;
}
