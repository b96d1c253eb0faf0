/** Compiles OpenCL C to an SSA intermediate representation. Internal to Cruller. */
module dev.cruller.frontend {
    requires static transitive org.jspecify;

    exports dev.cruller.frontend.ir to
            dev.cruller.backend,
            dev.cruller;
}
