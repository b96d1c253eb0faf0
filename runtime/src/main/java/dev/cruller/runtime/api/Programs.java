package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_INVALID_BINARY;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_PROGRAM;
import static dev.cruller.runtime.Cl.CL_INVALID_SPEC_ID;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_SUCCESS;

import dev.cruller.findings.files.FileNames;
import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.ir.DataLayout;
import dev.cruller.ir.build.SourceFile;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.intel.MotionEstimation;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClProgram;
import dev.cruller.runtime.objects.DeviceBuild;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.program.Binary;
import dev.cruller.runtime.program.IlModule;
import dev.cruller.runtime.program.InvalidBinaryException;
import dev.cruller.spirv.DamagedModuleException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The calls about programs. Builds end before they return, and the caller runs any callback. An empty list of devices
 * means all of them. The message of a failed build, compile or link is its log.
 */
public final class Programs {
    /** The headers in the file system. */
    public static final IncludeResolver FILES = IncludeResolver.files(FileNames::absolute);

    private Programs() {}

    /** A link that began and failed still gives a program, for its log. */
    public record Linked(ClProgram program, @Nullable ClException failure) {}

    public static ClProgram createWithSource(ClContext context, String source) {
        return createWithSource(context, SourceFile.of("<source>", source), FILES);
    }

    public static ClProgram createWithSource(ClContext context, SourceFile source, IncludeResolver includes) {
        context.checkAlive();
        return new ClProgram(context, context.devices(), new ClProgram.Origin.Source(source, includes));
    }

    /** CL_SUCCESS, CL_INVALID_VALUE or CL_INVALID_BINARY, for {@code binary_status}. */
    public static int binaryStatus(byte[] binary) {
        try {
            decode(binary);
            return CL_SUCCESS;
        } catch (ClException e) {
            return e.code();
        }
    }

    public static ClProgram createWithBinary(ClContext context, List<ClDevice> devices, List<byte[]> binaries) {
        checkGivenDevices(context, devices);
        Rules.require(binaries.size() == devices.size(), CL_INVALID_VALUE, "each device needs one binary");
        List<Binary> decoded = new ArrayList<>();
        for (byte[] binary : binaries) {
            decoded.add(decode(binary));
        }
        return new ClProgram(context, devices, new ClProgram.Origin.Loaded(decoded));
    }

    public static ClProgram createWithBuiltInKernels(ClContext context, List<ClDevice> devices, String names) {
        checkGivenDevices(context, devices);
        for (String name : names.split(";", -1)) {
            if (!MotionEstimation.kernelNames(context.target()).contains(name.strip())) {
                throw new ClException(CL_INVALID_VALUE, "there is no built-in kernel '" + name + "'");
            }
        }
        DeviceBuild build = ProgramBuilder.builtIn(context, MotionEstimation.source());
        ClProgram program = new ClProgram(context, devices, new ClProgram.Origin.BuiltIn());
        program.setBuild(devices, build);
        return program;
    }

    public static ClProgram createWithIl(ClContext context, MemorySegment il) {
        // One byte past the limit is enough for the reader to refuse it.
        byte[] bytes = il.asSlice(0, Math.min(il.byteSize(), SourceFile.MAX_BYTES + 1L))
                .toArray(ValueLayout.JAVA_BYTE);
        return createWithIl(context, SourceFile.of("<spirv>", bytes));
    }

    public static ClProgram createWithIl(ClContext context, SourceFile module) {
        context.checkAlive();
        requireIl(context);
        Rules.require(module.bytes().length > 0, CL_INVALID_VALUE, "the module is empty");
        try {
            return new ClProgram(
                    context,
                    context.devices(),
                    new ClProgram.Origin.Il(IlModule.read(module), new ConcurrentHashMap<>()));
        } catch (DamagedModuleException e) {
            throw new ClException(CL_INVALID_VALUE, String.valueOf(e.getMessage()), null, e);
        }
    }

    private static void requireIl(ClContext context) {
        Rules.require(
                context.target().has(IlModule.EXTENSION),
                CL_INVALID_OPERATION,
                "the device's profile lacks " + IlModule.EXTENSION + ", so it takes no SPIR-V");
    }

    public static void build(ClProgram program, List<ClDevice> devices, String options) {
        program.checkAlive();
        List<ClDevice> targets = choose(program.devices(), devices, "program");
        Rules.require(
                program.origin() instanceof ClProgram.Origin.Source
                        || program.origin() instanceof ClProgram.Origin.Il
                        || program.origin() instanceof ClProgram.Origin.Loaded,
                CL_INVALID_OPERATION,
                "only a program made from source, SPIR-V or a binary can be built");
        new ProgramBuilder(program, targets, options).build();
    }

    public static void compile(
            ClProgram program,
            List<ClDevice> devices,
            String options,
            List<ClProgram> headers,
            List<String> headerNames) {
        program.checkAlive();
        List<ClDevice> targets = choose(program.devices(), devices, "program");
        if (program.origin() instanceof ClProgram.Origin.Il il) {
            new ProgramBuilder(program, targets, options).compile(il);
            return;
        }
        Rules.require(headers.size() == headerNames.size(), CL_INVALID_VALUE, "each header needs one name");
        Map<String, byte[]> embedded = new HashMap<>();
        for (int i = 0; i < headers.size(); i++) {
            headers.get(i).checkAlive();
            Rules.sameContext(program.context(), headers.get(i));
            embedded.putIfAbsent(
                    headerNames.get(i), source(headers.get(i)).file().bytes());
        }
        new ProgramBuilder(program, targets, options).compile(source(program), embedded);
    }

    public static Linked link(ClContext context, List<ClDevice> devices, String options, List<ClProgram> inputs) {
        context.checkAlive();
        List<ClDevice> targets = choose(context.devices(), devices, "context");
        Rules.require(!inputs.isEmpty(), CL_INVALID_VALUE, "there are no programs to link");
        for (ClProgram input : inputs) {
            input.checkAlive();
            Rules.sameContext(context, input);
        }
        return new ProgramLinker(context, options, inputs).link(targets);
    }

    /** The type of a specialization constant. */
    public static DataLayout.Scalar constantType(ClProgram program, int id) {
        DataLayout.Scalar type = il(program).module().program().constantTypes().get(id);
        if (type == null) {
            throw new ClException(
                    CL_INVALID_SPEC_ID, "the module has no specialization constant " + Integer.toUnsignedString(id));
        }
        return type;
    }

    /** A value that is missing is empty. */
    public static void setSpecializationConstant(ClProgram program, int id, MemorySegment value) {
        long size = constantType(program, id).size();
        Rules.require(value.byteSize() == size, CL_INVALID_VALUE, "the constant needs a value of " + size + " bytes");
        MemorySegment bits = MemorySegment.ofArray(new long[1]).copyFrom(value);
        il(program).constants().put(id, bits.get(ValueLayout.JAVA_LONG, 0));
    }

    private static ClProgram.Origin.Il il(ClProgram program) {
        program.checkAlive();
        requireIl(program.context());
        if (program.origin() instanceof ClProgram.Origin.Il il) {
            return il;
        }
        throw new ClException(CL_INVALID_PROGRAM, "only a program made from SPIR-V has specialization constants");
    }

    public static void setReleaseCallback(ClProgram program) {
        program.checkAlive();
        throw new ClException(CL_INVALID_OPERATION, "the device has no destructors for program-scope variables");
    }

    public static Info info(ClProgram program, int name) {
        program.checkAlive();
        return ProgramInfo.get(program, name);
    }

    public static Info buildInfo(ClProgram program, ClDevice device, int name) {
        program.checkAlive();
        Rules.among(program.devices(), device, "program");
        return ProgramInfo.ofBuild(program, device, name);
    }

    private static ClProgram.Origin.Source source(ClProgram program) {
        if (program.origin() instanceof ClProgram.Origin.Source source) {
            return source;
        }
        throw new ClException(CL_INVALID_OPERATION, "the program was not made from source");
    }

    private static Binary decode(byte[] binary) {
        Rules.require(binary.length > 0, CL_INVALID_VALUE, "the binary is empty");
        try {
            return Binary.decode(binary);
        } catch (InvalidBinaryException e) {
            throw new ClException(CL_INVALID_BINARY, String.valueOf(e.getMessage()), null, e);
        }
    }

    private static void checkGivenDevices(ClContext context, List<ClDevice> devices) {
        context.checkAlive();
        Rules.require(!devices.isEmpty(), CL_INVALID_VALUE, "the program needs at least one device");
        choose(context.devices(), devices, "context");
    }

    /** What is built for a device is also built for its sub-devices. */
    private static List<ClDevice> choose(List<ClDevice> all, List<ClDevice> chosen, String owner) {
        for (ClDevice device : chosen) {
            Rules.among(all, device, owner);
        }
        List<ClDevice> covered = new ArrayList<>();
        for (ClDevice device : all) {
            if (chosen.isEmpty() || device.isWithin(chosen)) {
                covered.add(device);
            }
        }
        return covered;
    }
}
