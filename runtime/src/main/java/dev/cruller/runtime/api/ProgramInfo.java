package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_BUILD_IN_PROGRESS;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARIES;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARY_SIZES;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARY_TYPE;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BUILD_LOG;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BUILD_OPTIONS;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BUILD_STATUS;
import static dev.cruller.runtime.Cl.CL_PROGRAM_CONTEXT;
import static dev.cruller.runtime.Cl.CL_PROGRAM_DEVICES;
import static dev.cruller.runtime.Cl.CL_PROGRAM_IL;
import static dev.cruller.runtime.Cl.CL_PROGRAM_KERNEL_NAMES;
import static dev.cruller.runtime.Cl.CL_PROGRAM_NUM_DEVICES;
import static dev.cruller.runtime.Cl.CL_PROGRAM_NUM_KERNELS;
import static dev.cruller.runtime.Cl.CL_PROGRAM_REFERENCE_COUNT;
import static dev.cruller.runtime.Cl.CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT;
import static dev.cruller.runtime.Cl.CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT;
import static dev.cruller.runtime.Cl.CL_PROGRAM_SOURCE;

import dev.cruller.ir.Space;
import dev.cruller.ir.Unit;
import dev.cruller.ir.Variable;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClProgram;
import dev.cruller.runtime.objects.DeviceBuild;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.program.Binary;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answers of {@code clGetProgramInfo} and {@code clGetProgramBuildInfo}. */
final class ProgramInfo {
    private ProgramInfo() {}

    static Info get(ClProgram program, int name) {
        return switch (name) {
            case CL_PROGRAM_REFERENCE_COUNT -> new Info.Int32(program.referenceCount());
            case CL_PROGRAM_CONTEXT -> new Info.Handle(program.context());
            case CL_PROGRAM_NUM_DEVICES -> new Info.Int32(program.devices().size());
            case CL_PROGRAM_DEVICES -> new Info.Handles(program.devices());
            case CL_PROGRAM_SOURCE -> source(program);
            case CL_PROGRAM_IL ->
                new Info.Bytes(MemorySegment.ofArray(
                        program.origin() instanceof ClProgram.Origin.Il il
                                ? il.module().file().bytes()
                                : new byte[0]));
            case CL_PROGRAM_BINARY_SIZES ->
                new Info.Int64s(
                        binaries(program).stream().map(MemorySegment::byteSize).toList());
            case CL_PROGRAM_BINARIES -> new Info.Binaries(binaries(program));
            case CL_PROGRAM_NUM_KERNELS -> new Info.Int64(Kernels.names(program).size());
            case CL_PROGRAM_KERNEL_NAMES -> new Info.Text(String.join(";", Kernels.names(program)));
            case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT -> {
                Kernels.executable(program);
                yield Info.of(false);
            }
            default -> throw Rules.unknownQuery("a program", name);
        };
    }

    static Info ofBuild(ClProgram program, ClDevice device, int name) {
        DeviceBuild build = program.build(device);
        return switch (name) {
            case CL_PROGRAM_BUILD_STATUS ->
                new Info.Int32(program.isBuilding(device) ? CL_BUILD_IN_PROGRESS : build.status());
            case CL_PROGRAM_BUILD_OPTIONS -> new Info.Text(build.options());
            case CL_PROGRAM_BUILD_LOG -> new Info.Text(build.log());
            case CL_PROGRAM_BINARY_TYPE -> new Info.Int32(build.binaryType());
            case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE -> new Info.Int64(globalBytes(build.unit()));
            default -> throw Rules.unknownQuery("a build", name);
        };
    }

    private static List<MemorySegment> binaries(ClProgram program) {
        List<MemorySegment> binaries = new ArrayList<>();
        for (ClDevice device : program.devices()) {
            boolean builtIn = program.origin() instanceof ClProgram.Origin.BuiltIn;
            Binary binary = program.build(device).binary();
            binaries.add(MemorySegment.ofArray(binary == null || builtIn ? new byte[0] : binary.encode()));
        }
        return binaries;
    }

    private static long globalBytes(@Nullable Unit unit) {
        long total = 0;
        for (Variable variable : unit == null ? List.<Variable>of() : unit.variables()) {
            total += variable.space() == Space.GLOBAL ? variable.size() : 0;
        }
        return total;
    }

    /** The host's own bytes, in whatever encoding, and a closing zero. */
    private static Info source(ClProgram program) {
        byte[] bytes = program.origin() instanceof ClProgram.Origin.Source source
                ? source.file().bytes()
                : new byte[0];
        return new Info.Bytes(MemorySegment.ofArray(Arrays.copyOf(bytes, bytes.length + 1)));
    }
}
