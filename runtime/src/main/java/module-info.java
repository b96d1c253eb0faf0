/** An OpenCL 3.1 CPU device. Start with {@link dev.cruller.Context}. */
module dev.cruller {
    requires static transitive org.jspecify;
    requires com.google.gson;
    requires dev.cruller.backend;
    requires dev.cruller.frontend;
    requires dev.cruller.spirv;
    requires java.management;
    requires jdk.jfr;
    requires jdk.management;
    requires static org.lwjgl.opencl;

    exports dev.cruller;
    exports dev.cruller.lwjgl;
    exports dev.cruller.runtime.debug to
            dev.cruller.cli;
    exports dev.cruller.runtime.debug.value to
            dev.cruller.cli;
    exports dev.cruller.runtime.settings to
            dev.cruller.cli,
            dev.cruller.junit;
    exports dev.cruller.abi.route to
            dev.cruller.junit;
    exports dev.cruller.abi to
            dev.cruller.conformance;
    exports dev.cruller.abi.icd to
            dev.cruller.cli,
            dev.cruller.conformance;
}
