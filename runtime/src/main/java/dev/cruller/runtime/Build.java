package dev.cruller.runtime;

import static dev.cruller.runtime.Cl.CL_BUILD_ERROR;
import static dev.cruller.runtime.Cl.CL_BUILD_NONE;
import static dev.cruller.runtime.Cl.CL_BUILD_SUCCESS;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARY_TYPE_NONE;

import dev.cruller.backend.CpuProgram;
import dev.cruller.frontend.BuildResult;
import dev.cruller.frontend.ir.KernelSignature;
import dev.cruller.frontend.ir.Unit;
import dev.cruller.frontend.source.Diagnostic;
import dev.cruller.runtime.program.Binary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a program has for a device.
 *
 * @param status a {@code cl_build_status}
 * @param binary null if there is none, as before a source is built
 * @param unit null unless the last build, compile or link succeeded
 * @param code null unless the unit is an executable
 */
public record Build(
        int status,
        String options,
        String log,
        List<Diagnostic> diagnostics,
        @Nullable Binary binary,
        @Nullable Unit unit,
        @Nullable CpuProgram code) {

    /** Nothing built yet. */
    public static Build none(@Nullable Binary loaded) {
        return new Build(CL_BUILD_NONE, "", "", List.of(), loaded, null, null);
    }

    public static Build failed(String options, String log, List<Diagnostic> diagnostics, @Nullable Binary loaded) {
        return new Build(CL_BUILD_ERROR, options, log, diagnostics, loaded, null, null);
    }

    /** What the front end's result amounts to, given the binary that it has if it succeeded. */
    public static Build of(ClContext context, String options, BuildResult result, Binary binary) {
        Unit unit = result.unit();
        if (unit == null) {
            return failed(options, result.log(), result.diagnostics(), null);
        }
        CpuProgram code = binary.type() == CL_PROGRAM_BINARY_TYPE_EXECUTABLE
                ? new CpuProgram(
                        unit, context.addresses().map(), binary.recipe().optimises())
                : null;
        return new Build(CL_BUILD_SUCCESS, options, result.log(), result.diagnostics(), binary, unit, code);
    }

    public int binaryType() {
        return binary == null ? CL_PROGRAM_BINARY_TYPE_NONE : binary.type();
    }

    /** None unless this is an executable. */
    public List<KernelSignature> kernels() {
        return unit == null || code == null ? List.of() : unit.kernels();
    }
}
