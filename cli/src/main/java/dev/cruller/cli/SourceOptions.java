package dev.cruller.cli;

import dev.cruller.Context;
import dev.cruller.Kernel;
import dev.cruller.Program;
import dev.cruller.Source;
import dev.cruller.cli.data.InputException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** A source file, and how to build it. */
final class SourceOptions {
    @Parameters(
            index = "0",
            paramLabel = "FILE",
            description = "OpenCL C source, a SPIR-V module or, for run and debug, a capture.")
    Path file = Path.of("");

    @Option(
            names = {"-k", "--kernel"},
            paramLabel = "NAME",
            description = "The kernel, if the file has several.")
    @Nullable
    String kernel;

    @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "Define a macro.")
    List<String> macros = new ArrayList<>();

    @Option(names = "-I", paramLabel = "FOLDER", description = "Look for includes in a folder.")
    List<Path> folders = new ArrayList<>();

    @Option(
            names = "--constant",
            paramLabel = "ID=VALUE",
            description = "Set a specialization constant of a SPIR-V module.")
    Map<Integer, BigDecimal> constants = new TreeMap<>();

    @Option(
            names = "--std",
            paramLabel = "VERSION",
            description = "CL1.0, CL1.1, CL1.2 (the default), CL2.0, CL3.0 or CL3.1.")
    @Nullable
    String standard;

    @Option(
            names = "--options",
            paramLabel = "TEXT",
            parameterConsumer = AnyText.class,
            description = "Further OpenCL build options, such as -Werror.")
    String options = "";

    /** Takes the next word even if it looks like an option of ours, as {@code "-D N=4"} does. */
    static final class AnyText implements IParameterConsumer {
        @Override
        public void consumeParameters(Stack<String> words, ArgSpec option, CommandSpec command) {
            if (words.isEmpty()) {
                throw new ParameterException(
                        command.commandLine(), "Missing required parameter for option '--options' (TEXT)");
            }
            option.setValue(words.pop());
        }
    }

    /** Builds, and shows any warnings. */
    Program build(Context context, PrintWriter err) {
        return build(context, file, "", err);
    }

    /** Builds another file, with options that come before these. */
    Program build(Context context, Path other, String firstOptions, PrintWriter err) {
        return warn(context.build(source(other), firstOptions, allOptions()), err);
    }

    /** Compiles a file for linking, and shows any warnings. */
    Program compile(Context context, Path other, PrintWriter err) {
        return warn(context.compile(source(other), allOptions()), err);
    }

    private Source source(Path path) {
        Source source = Source.file(path);
        for (String macro : macros) {
            String[] parts = macro.split("=", 2);
            source = source.withMacro(parts[0], parts.length == 2 ? parts[1] : "1");
        }
        for (Map.Entry<Integer, BigDecimal> constant : constants.entrySet()) {
            BigDecimal value = constant.getValue();
            source = source.withConstant(
                    constant.getKey(), value.scale() == 0 ? (Object) value.longValue() : (Object) value.doubleValue());
        }
        for (Path folder : folders) {
            source = source.withIncludeFolder(folder);
        }
        return source;
    }

    private String allOptions() {
        return standard == null ? options : "-cl-std=" + standard + " " + options;
    }

    private static Program warn(Program program, PrintWriter err) {
        if (!program.log().isBlank()) {
            err.println(program.log().stripTrailing());
        }
        return program;
    }

    boolean hasBuildOptions() {
        return !macros.isEmpty()
                || !constants.isEmpty()
                || !folders.isEmpty()
                || standard != null
                || !options.isEmpty();
    }

    /** The kernel that was named, or else all of them. */
    List<Kernel> kernels(Program program) {
        List<String> names = kernel == null ? program.kernelNames() : List.of(kernel);
        return names.stream().map(program::kernel).toList();
    }

    Kernel onlyKernel(Program program) {
        List<Kernel> kernels = kernels(program);
        if (kernels.isEmpty()) {
            throw new InputException(file + " has no kernel");
        }
        if (kernels.size() > 1) {
            throw new InputException(file + " has several kernels; choose one with --kernel: "
                    + String.join(", ", program.kernelNames()));
        }
        return kernels.getFirst();
    }
}
