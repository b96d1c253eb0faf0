package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_BUILD_PROGRAM_FAILURE;
import static dev.cruller.runtime.Cl.CL_COMPILE_PROGRAM_FAILURE;
import static dev.cruller.runtime.Cl.CL_INVALID_BINARY;
import static dev.cruller.runtime.Cl.CL_INVALID_BUILD_OPTIONS;
import static dev.cruller.runtime.Cl.CL_INVALID_COMPILER_OPTIONS;
import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARY_TYPE_EXECUTABLE;

import dev.cruller.frontend.Frontend;
import dev.cruller.frontend.options.CompileOptions;
import dev.cruller.frontend.options.InvalidOptionsException;
import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.ir.build.BuildResult;
import dev.cruller.ir.build.SourceFile;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.Extensions;
import dev.cruller.runtime.flight.BuildEvent;
import dev.cruller.runtime.flight.Flight;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClProgram;
import dev.cruller.runtime.objects.DeviceBuild;
import dev.cruller.runtime.program.Binary;
import dev.cruller.runtime.program.BuildRunner;
import dev.cruller.runtime.program.Built;
import dev.cruller.runtime.program.Recipe;
import dev.cruller.runtime.scheduling.CommandObserver;
import dev.cruller.runtime.settings.Injection;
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
    private final BuildRunner builds;

    ProgramBuilder(ClProgram program, List<ClDevice> devices, String options) {
        this.program = program;
        this.devices = devices;
        this.options = options;
        this.builds = program.context().builds();
    }

    /** The executable of a built-in kernel, which has no binary that the host could load. */
    static DeviceBuild builtIn(ClContext context, SourceFile source) {
        BuildResult result = Frontend.build(source, CompileOptions.DEFAULT, Extensions.ALL, IncludeResolver.none());
        Rules.require(result.unit() != null, CL_OUT_OF_RESOURCES, result.log());
        Binary binary = new Binary(CL_PROGRAM_BINARY_TYPE_EXECUTABLE, new Recipe.Source(source, "", Map.of()));
        return DeviceBuild.of(context, "", new Built(result), binary);
    }

    void build() {
        program.beginBuild(devices);
        BuildEvent flight = Flight.beginBuild();
        try {
            checkOptions(CL_INVALID_BUILD_OPTIONS);
            failIfInjected(CL_BUILD_PROGRAM_FAILURE);
            if (program.origin() instanceof ClProgram.Origin.Source source) {
                compile(source.file(), source.includes(), CL_PROGRAM_BINARY_TYPE_EXECUTABLE, CL_BUILD_PROGRAM_FAILURE);
            } else if (program.origin() instanceof ClProgram.Origin.Il il) {
                translate(il, CL_PROGRAM_BINARY_TYPE_EXECUTABLE, CL_BUILD_PROGRAM_FAILURE);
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
            checkOptions(CL_INVALID_COMPILER_OPTIONS);
            failIfInjected(CL_COMPILE_PROGRAM_FAILURE);
            compile(source.file(), includes, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT, CL_COMPILE_PROGRAM_FAILURE);
        } finally {
            end(flight);
        }
    }

    void compile(ClProgram.Origin.Il il) {
        program.beginBuild(devices);
        BuildEvent flight = Flight.beginBuild();
        try {
            checkOptions(CL_INVALID_COMPILER_OPTIONS);
            failIfInjected(CL_COMPILE_PROGRAM_FAILURE);
            translate(il, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT, CL_COMPILE_PROGRAM_FAILURE);
        } finally {
            end(flight);
        }
    }

    private void translate(ClProgram.Origin.Il il, int type, int failureCode) {
        Recipe.Il recipe = new Recipe.Il(il.module(), options, Map.copyOf(il.constants()));
        record(new Binary(type, recipe), make(recipe, type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE), failureCode);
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
        if (program.context().observer().equals(CommandObserver.NONE)
                || !file.name().equals("<source>")) {
            return source;
        }
        String name = "<source-" + Integer.toHexString(Arrays.hashCode(file.bytes())) + ">";
        return new ClProgram.Origin.Source(SourceFile.of(name, file.bytes()), source.includes());
    }

    /** Bad options also go to the log of a program that has no build to lose, since that is where hosts look. */
    private void checkOptions(int code) {
        try {
            CompileOptions.parse(options);
        } catch (InvalidOptionsException e) {
            String message = String.valueOf(e.getMessage());
            for (ClDevice device : devices) {
                DeviceBuild old = program.build(device);
                if (old.unit() == null) {
                    DeviceBuild failed =
                            DeviceBuild.failed(options, "error: " + message + "\n", List.of(), old.binary());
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
            program.setBuild(List.of(device), DeviceBuild.failed(options, log, List.of(), loaded));
        }
        throw new ClException(code, log);
    }

    private void compile(SourceFile file, IncludeResolver includes, int type, int failureCode) {
        Built built;
        try {
            built = builds.source(file, options, includes, type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
        } catch (InvalidOptionsException e) {
            throw new IllegalStateException("the options have been checked", e);
        }
        record(new Binary(type, new Recipe.Source(file, options, built.result().headers())), built, failureCode);
    }

    private void record(Binary binary, Built built, int failureCode) {
        program.setBuild(devices, DeviceBuild.of(program.context(), options, built, binary));
        Rules.require(built.result().unit() != null, failureCode, built.result().log());
    }

    private Built make(Recipe recipe, boolean executable) {
        try {
            return builds.of(recipe, executable);
        } catch (InvalidOptionsException e) {
            throw new ClException(
                    CL_INVALID_BINARY, "the binary was made with bad options: " + e.getMessage(), null, e);
        }
    }

    /** A binary is built with the options that it was made with, whatever this call gives. */
    private void rebuild(ClDevice device, Binary binary) {
        Built built = make(binary.recipe(), true);
        BuildResult result = built.result();
        Binary executable = new Binary(CL_PROGRAM_BINARY_TYPE_EXECUTABLE, binary.recipe());
        DeviceBuild build = result.unit() == null
                ? DeviceBuild.failed(options, result.log(), result.diagnostics(), binary)
                : DeviceBuild.of(program.context(), options, built, executable);
        program.setBuild(List.of(device), build);
        Rules.require(result.unit() != null, CL_BUILD_PROGRAM_FAILURE, result.log());
    }
}
