/** Compiles OpenCL C to the IR. Internal to Cruller. */
module dev.cruller.frontend {
    requires transitive dev.cruller.ir;
    // The jar holds its own copy.
    requires static org.antlr.antlr4.runtime;

    exports dev.cruller.frontend to
            dev.cruller.spirv,
            dev.cruller;
    exports dev.cruller.frontend.options to
            dev.cruller.spirv,
            dev.cruller;
    exports dev.cruller.frontend.source to
            dev.cruller.spirv,
            dev.cruller;
}
