/** The intermediate representation that the front ends make and the back end runs. Internal to Cruller. */
module dev.cruller.ir {
    requires static transitive org.jspecify;

    exports dev.cruller.ir to
            dev.cruller.frontend,
            dev.cruller.spirv,
            dev.cruller.backend,
            dev.cruller;
    exports dev.cruller.ir.build to
            dev.cruller.frontend,
            dev.cruller.spirv,
            dev.cruller.backend,
            dev.cruller;
    exports dev.cruller.ir.link to
            dev.cruller.frontend,
            dev.cruller.spirv,
            dev.cruller.backend,
            dev.cruller;
    exports dev.cruller.ir.text to
            dev.cruller.frontend,
            dev.cruller.spirv,
            dev.cruller.backend,
            dev.cruller;
}
