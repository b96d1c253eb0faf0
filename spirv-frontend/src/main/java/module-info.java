/** Turns SPIR-V modules into the intermediate representation. Internal to Cruller. */
module dev.cruller.spirv {
    requires transitive dev.cruller.ir;

    exports dev.cruller.spirv to
            dev.cruller;
}
