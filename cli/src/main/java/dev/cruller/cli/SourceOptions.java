package dev.cruller.cli;

import dev.cruller.Context;
import dev.cruller.Kernel;
import dev.cruller.Program;
import dev.cruller.Source;
import dev.cruller.cli.data.InputException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A source file, and how to build it. */
final class SourceOptions {
    @Parameters(index = "0", paramLabel = "FILE", description = "OpenCL C source or, for run, a capture.")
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

    @Option(names = "--std", paramLabel = "VERSION", description = "CL1.0, CL1.1, CL1.2 (the default), CL2.0 or CL3.0.")
    @Nullable
    String standard;

    @Option(names = "--options", paramLabel = "TEXT", description = "Further OpenCL build options, such as -Werror.")
    String options = "";

    /** Builds, and shows any warnings. */
    Program build(Context context, PrintWriter err) {
        return build(context, file, "", err);
    }

    /** Builds another file, with options that come before these. */
    Program build(Context context, Path other, String firstOptions, PrintWriter err) {
        Source source = Source.file(other);
        for (String macro : macros) {
            String[] parts = macro.split("=", 2);
            source = source.withMacro(parts[0], parts.length == 2 ? parts[1] : "1");
        }
        for (Path folder : folders) {
            source = source.withIncludeFolder(folder);
        }
        Program program = context.build(source, firstOptions, standard == null ? "" : "-cl-std=" + standard, options);
        if (!program.log().isBlank()) {
            err.println(program.log().stripTrailing());
        }
        return program;
    }

    boolean hasBuildOptions() {
        return !macros.isEmpty() || !folders.isEmpty() || standard != null || !options.isEmpty();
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
