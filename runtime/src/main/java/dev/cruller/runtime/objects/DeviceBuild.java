package dev.cruller.runtime.objects;

import static dev.cruller.runtime.Cl.CL_BUILD_ERROR;
import static dev.cruller.runtime.Cl.CL_BUILD_NONE;
import static dev.cruller.runtime.Cl.CL_BUILD_SUCCESS;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARY_TYPE_NONE;

import dev.cruller.backend.CpuProgram;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Unit;
import dev.cruller.ir.build.BuildResult;
import dev.cruller.ir.build.Diagnostic;
import dev.cruller.runtime.program.Binary;
import dev.cruller.runtime.program.Built;
import dev.cruller.runtime.settings.Setting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a program has for a device.
 *
 * @param status a {@code cl_build_status}
 * @param binary null if there is none, as before a source is built
 * @param built null unless the last build, compile or link succeeded
 * @param code null unless the unit is an executable
 */
public record DeviceBuild(
        int status,
        String options,
        String log,
        List<Diagnostic> diagnostics,
        @Nullable Binary binary,
        @Nullable Built built,
        @Nullable CpuProgram code) {

    /** Nothing built yet. */
    public static DeviceBuild none(@Nullable Binary loaded) {
        return new DeviceBuild(CL_BUILD_NONE, "", "", List.of(), loaded, null, null);
    }

    public static DeviceBuild failed(
            String options, String log, List<Diagnostic> diagnostics, @Nullable Binary loaded) {
        return new DeviceBuild(CL_BUILD_ERROR, options, log, diagnostics, loaded, null, null);
    }

    /** What the front end's result amounts to, given the binary that it has if it succeeded. */
    public static DeviceBuild of(ClContext context, String options, Built built, Binary binary) {
        BuildResult result = built.result();
        Unit unit = result.unit();
        if (unit == null) {
            return failed(options, result.log(), result.diagnostics(), null);
        }
        CpuProgram code = binary.type() == CL_PROGRAM_BINARY_TYPE_EXECUTABLE
                ? new CpuProgram(
                        unit,
                        context.addresses().map(),
                        binary.recipe().codeSettings(context.settings().get(Setting.PRECISION)),
                        built.cache())
                : null;
        return new DeviceBuild(CL_BUILD_SUCCESS, options, result.log(), result.diagnostics(), binary, built, code);
    }

    /** Null unless the last build, compile or link succeeded. */
    public @Nullable Unit unit() {
        return built == null ? null : built.result().unit();
    }

    public int binaryType() {
        return binary == null ? CL_PROGRAM_BINARY_TYPE_NONE : binary.type();
    }

    /** Those that the host may launch. None unless this is an executable. */
    public List<KernelSignature> kernels() {
        return code != null && unit() instanceof Unit unit
                ? unit.kernels().stream().filter(kernel -> !kernel.isBlock()).toList()
                : List.of();
    }
}
