package dev.cruller.runtime.program;

import dev.cruller.backend.arithmetic.Evaluator;
import dev.cruller.frontend.Frontend;
import dev.cruller.frontend.options.Target;
import dev.cruller.ir.build.SourceFile;
import dev.cruller.spirv.DamagedModuleException;
import dev.cruller.spirv.SpirvDevice;
import dev.cruller.spirv.SpirvProgram;

/** A SPIR-V module: the bytes that the host gave, and what was read from them. */
public record IlModule(SourceFile file, SpirvProgram program) {
    /** A device takes modules if it has this. */
    public static final String EXTENSION = "cl_khr_il_program";

    public static IlModule read(SourceFile file) throws DamagedModuleException {
        return new IlModule(file, SpirvProgram.read(file.name(), file.bytes()));
    }

    public static SpirvDevice device(Target target) {
        return new SpirvDevice(target::has, Frontend.builtIns(), Evaluator::evaluate);
    }
}
