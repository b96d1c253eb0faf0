/** Findings and coverage, from the moment that they are found to the verdict and the reports. Internal to Cruller. */
module dev.cruller.findings {
    requires static transitive org.jspecify;

    exports dev.cruller.findings to
            dev.cruller,
            dev.cruller.backend,
            dev.cruller.cli,
            dev.cruller.conformance,
            dev.cruller.junit;
    exports dev.cruller.findings.coverage to
            dev.cruller,
            dev.cruller.conformance;
    exports dev.cruller.findings.files to
            dev.cruller,
            dev.cruller.backend,
            dev.cruller.cli,
            dev.cruller.conformance,
            dev.cruller.junit;
    exports dev.cruller.findings.report to
            dev.cruller,
            dev.cruller.cli,
            dev.cruller.junit;
    exports dev.cruller.findings.source to
            dev.cruller,
            dev.cruller.cli;
}
