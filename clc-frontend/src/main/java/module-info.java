/** Compiles OpenCL C to an SSA intermediate representation. Internal to Cruller. */
module dev.cruller.frontend {
    requires static transitive org.jspecify;
    // The jar holds its own copy.
    requires static org.antlr.antlr4.runtime;

    exports dev.cruller.frontend to
            dev.cruller.backend,
            dev.cruller;
    exports dev.cruller.frontend.irtext to
            dev.cruller.backend,
            dev.cruller;
    exports dev.cruller.frontend.options to
            dev.cruller.backend,
            dev.cruller;
    exports dev.cruller.frontend.source to
            dev.cruller.backend,
            dev.cruller;
    exports dev.cruller.frontend.ir to
            dev.cruller.backend,
            dev.cruller;
}
