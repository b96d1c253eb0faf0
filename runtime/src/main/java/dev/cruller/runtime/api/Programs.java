package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_INVALID_BINARY;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_SUCCESS;

import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.frontend.source.SourceFile;
import dev.cruller.runtime.Build;
import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.ClDevice;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClProgram;
import dev.cruller.runtime.Info;
import dev.cruller.runtime.intel.MotionEstimation;
import dev.cruller.runtime.program.Binary;
import dev.cruller.runtime.program.InvalidBinaryException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The calls about programs. Builds end before they return, and the caller runs any callback. An empty list of devices
 * means all of them. The message of a failed build, compile or link is its log.
 */
public final class Programs {
    private static final String NO_IL =
            "the device takes no intermediate language, such as SPIR-V; build from OpenCL C";

    private Programs() {}

    /** A link that began and failed still gives a program, for its log. */
    public record Linked(ClProgram program, @Nullable ClException failure) {}

    public static ClProgram createWithSource(ClContext context, String source) {
        return createWithSource(context, SourceFile.of("<source>", source), IncludeResolver.files());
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
        Checks.require(binaries.size() == devices.size(), CL_INVALID_VALUE, "each device needs one binary");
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
        Build build = ProgramBuilder.builtIn(context, MotionEstimation.source());
        ClProgram program = new ClProgram(context, devices, new ClProgram.Origin.BuiltIn());
        program.setBuild(devices, build);
        return program;
    }

    public static ClProgram createWithIl(ClContext context, MemorySegment il) {
        context.checkAlive();
        throw new ClException(CL_INVALID_OPERATION, NO_IL);
    }

    public static void build(ClProgram program, List<ClDevice> devices, String options) {
        program.checkAlive();
        List<ClDevice> targets = choose(program.devices(), devices, "program");
        Checks.require(
                program.origin() instanceof ClProgram.Origin.Source
                        || program.origin() instanceof ClProgram.Origin.Loaded,
                CL_INVALID_OPERATION,
                "only a program made from source or a binary can be built");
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
        Checks.require(headers.size() == headerNames.size(), CL_INVALID_VALUE, "each header needs one name");
        Map<String, byte[]> embedded = new HashMap<>();
        for (int i = 0; i < headers.size(); i++) {
            headers.get(i).checkAlive();
            Checks.sameContext(program.context(), headers.get(i));
            embedded.putIfAbsent(
                    headerNames.get(i), source(headers.get(i)).file().bytes());
        }
        new ProgramBuilder(program, targets, options).compile(source(program), embedded);
    }

    public static Linked link(ClContext context, List<ClDevice> devices, String options, List<ClProgram> inputs) {
        context.checkAlive();
        List<ClDevice> targets = choose(context.devices(), devices, "context");
        Checks.require(!inputs.isEmpty(), CL_INVALID_VALUE, "there are no programs to link");
        for (ClProgram input : inputs) {
            input.checkAlive();
            Checks.sameContext(context, input);
        }
        return new ProgramLinker(context, options, inputs).link(targets);
    }

    public static void setSpecializationConstant(ClProgram program) {
        program.checkAlive();
        throw new ClException(CL_INVALID_OPERATION, NO_IL);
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
        Checks.among(program.devices(), device, "program");
        return ProgramInfo.ofBuild(program, device, name);
    }

    private static ClProgram.Origin.Source source(ClProgram program) {
        if (program.origin() instanceof ClProgram.Origin.Source source) {
            return source;
        }
        throw new ClException(CL_INVALID_OPERATION, "the program was not made from source");
    }

    private static Binary decode(byte[] binary) {
        Checks.require(binary.length > 0, CL_INVALID_VALUE, "the binary is empty");
        try {
            return Binary.decode(binary);
        } catch (InvalidBinaryException e) {
            throw new ClException(CL_INVALID_BINARY, String.valueOf(e.getMessage()), null, e);
        }
    }

    private static void checkGivenDevices(ClContext context, List<ClDevice> devices) {
        context.checkAlive();
        Checks.require(!devices.isEmpty(), CL_INVALID_VALUE, "the program needs at least one device");
        choose(context.devices(), devices, "context");
    }

    /** What is built for a device is also built for its sub-devices. */
    private static List<ClDevice> choose(List<ClDevice> all, List<ClDevice> chosen, String owner) {
        for (ClDevice device : chosen) {
            Checks.among(all, device, owner);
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
