package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_BUILD_PROGRAM_FAILURE;
import static dev.cruller.runtime.Cl.CL_COMPILE_PROGRAM_FAILURE;
import static dev.cruller.runtime.Cl.CL_INVALID_BINARY;
import static dev.cruller.runtime.Cl.CL_INVALID_BUILD_OPTIONS;
import static dev.cruller.runtime.Cl.CL_INVALID_COMPILER_OPTIONS;
import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARY_TYPE_EXECUTABLE;

import dev.cruller.frontend.BuildResult;
import dev.cruller.frontend.Frontend;
import dev.cruller.frontend.options.CompileOptions;
import dev.cruller.frontend.options.InvalidOptionsException;
import dev.cruller.frontend.options.Target;
import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.frontend.source.SourceFile;
import dev.cruller.runtime.Build;
import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.ClDevice;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClProgram;
import dev.cruller.runtime.Extensions;
import dev.cruller.runtime.Injection;
import dev.cruller.runtime.Watcher;
import dev.cruller.runtime.flight.BuildEvent;
import dev.cruller.runtime.flight.Flight;
import dev.cruller.runtime.program.Binary;
import dev.cruller.runtime.program.Recipe;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One build or compile of a program for some of its devices. */
final class ProgramBuilder {
    private final ClProgram program;
    private final List<ClDevice> devices;
    private final String options;
    private final Target target;

    ProgramBuilder(ClProgram program, List<ClDevice> devices, String options) {
        this.program = program;
        this.devices = devices;
        this.options = options;
        this.target = program.context().target();
    }

    /** The executable of a built-in kernel, which has no binary that the host could load. */
    static Build builtIn(ClContext context, SourceFile source) {
        BuildResult result = Frontend.build(source, CompileOptions.DEFAULT, Extensions.ALL, IncludeResolver.none());
        Checks.require(result.unit() != null, CL_OUT_OF_RESOURCES, result.log());
        Binary binary = new Binary(CL_PROGRAM_BINARY_TYPE_EXECUTABLE, new Recipe.Source(source, "", Map.of()));
        return Build.of(context, "", result, binary);
    }

    void build() {
        program.beginBuild(devices);
        BuildEvent flight = Flight.beginBuild();
        try {
            CompileOptions parsed = parse(CL_INVALID_BUILD_OPTIONS);
            failIfInjected(CL_BUILD_PROGRAM_FAILURE);
            if (program.origin() instanceof ClProgram.Origin.Source source) {
                BuildResult result = Frontend.build(source.file(), parsed, target, source.includes());
                record(source, result, CL_PROGRAM_BINARY_TYPE_EXECUTABLE, CL_BUILD_PROGRAM_FAILURE);
            } else {
                for (ClDevice device : devices) {
                    rebuild(device, Objects.requireNonNull(program.build(device).binary()));
                }
            }
        } finally {
            end(flight);
        }
    }

    void compile(ClProgram.Origin.Source given, Map<String, byte[]> headers) {
        ClProgram.Origin.Source source = distinct(given);
        program.beginBuild(devices);
        BuildEvent flight = Flight.beginBuild();
        try {
            IncludeResolver includes = IncludeResolver.embedded(headers).or(source.includes());
            CompileOptions parsed = parse(CL_INVALID_COMPILER_OPTIONS);
            failIfInjected(CL_COMPILE_PROGRAM_FAILURE);
            BuildResult result = Frontend.compile(source.file(), parsed, target, includes);
            record(source, result, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT, CL_COMPILE_PROGRAM_FAILURE);
        } finally {
            end(flight);
        }
    }

    private void end(@Nullable BuildEvent flight) {
        program.endBuild();
        if (flight != null) {
            flight.finish(program.build(devices.getFirst()));
        }
    }

    /** A finding in a linked program is traced to its source by name, so nameless parts get names that differ. */
    private ClProgram.Origin.Source distinct(ClProgram.Origin.Source source) {
        SourceFile file = source.file();
        if (program.context().watcher().equals(Watcher.NONE) || !file.name().equals("<source>")) {
            return source;
        }
        String name = "<source-" + Integer.toHexString(Arrays.hashCode(file.bytes())) + ">";
        return new ClProgram.Origin.Source(SourceFile.of(name, file.bytes()), source.includes());
    }

    /** Bad options also go to the log of a program that has no build to lose, since that is where hosts look. */
    private CompileOptions parse(int code) {
        try {
            return CompileOptions.parse(options);
        } catch (InvalidOptionsException e) {
            String message = String.valueOf(e.getMessage());
            for (ClDevice device : devices) {
                Build old = program.build(device);
                if (old.unit() == null) {
                    Build failed = Build.failed(options, "error: " + message + "\n", List.of(), old.binary());
                    program.setBuild(List.of(device), failed);
                }
            }
            throw new ClException(code, message, null, e);
        }
    }

    private void failIfInjected(int code) {
        String reason = program.context().platform().injector().take(Injection.Step.BUILD);
        if (reason == null) {
            return;
        }
        String log = "error: " + reason + "\n";
        for (ClDevice device : devices) {
            Binary loaded = program.origin() instanceof ClProgram.Origin.Loaded
                    ? program.build(device).binary()
                    : null;
            program.setBuild(List.of(device), Build.failed(options, log, List.of(), loaded));
        }
        throw new ClException(code, log);
    }

    private void record(ClProgram.Origin.Source source, BuildResult result, int type, int failureCode) {
        Binary binary = new Binary(type, new Recipe.Source(source.file(), options, result.headers()));
        program.setBuild(devices, Build.of(program.context(), options, result, binary));
        Checks.require(result.unit() != null, failureCode, result.log());
    }

    /** A binary is built with the options that it was made with, whatever this call gives. */
    private void rebuild(ClDevice device, Binary binary) {
        BuildResult result;
        try {
            result = binary.recipe().executable(target);
        } catch (InvalidOptionsException e) {
            throw new ClException(
                    CL_INVALID_BINARY, "the binary was made with bad options: " + e.getMessage(), null, e);
        }
        Binary executable = new Binary(CL_PROGRAM_BINARY_TYPE_EXECUTABLE, binary.recipe());
        Build build = result.unit() == null
                ? Build.failed(options, result.log(), result.diagnostics(), binary)
                : Build.of(program.context(), options, result, executable);
        program.setBuild(List.of(device), build);
        Checks.require(result.unit() != null, CL_BUILD_PROGRAM_FAILURE, result.log());
    }
}
