/** An OpenCL 3.0 CPU device. Start with {@link dev.cruller.Context}. */
module dev.cruller {
    requires static transitive org.jspecify;
    requires dev.cruller.backend;
    requires java.management;
    requires jdk.jfr;
    requires jdk.management;
    requires static org.lwjgl.opencl;

    exports dev.cruller;
    exports dev.cruller.lwjgl;
    exports dev.cruller.report to
            dev.cruller.cli,
            dev.cruller.conformance;
    exports dev.cruller.dump to
            dev.cruller.cli;
    exports dev.cruller.abi to
            dev.cruller.conformance;
    exports dev.cruller.abi.icd to
            dev.cruller.cli,
            dev.cruller.conformance;
}
