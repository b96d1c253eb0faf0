/** Turns kernels into JVM bytecode, and runs them. Internal to Cruller. */
module dev.cruller.backend {
    requires transitive dev.cruller.ir;
    requires transitive dev.cruller.findings;
    requires it.unimi.dsi.fastutil.core;

    exports dev.cruller.backend to
            dev.cruller;
    exports dev.cruller.backend.arithmetic to
            dev.cruller;
    exports dev.cruller.backend.cache to
            dev.cruller;
    exports dev.cruller.backend.trace to
            dev.cruller;
    exports dev.cruller.backend.launch to
            dev.cruller;
}
