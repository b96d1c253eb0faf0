package dev.cruller.cli;

import dev.cruller.BuildException;
import dev.cruller.Context;
import dev.cruller.Kernel;
import dev.cruller.Program;
import dev.cruller.cli.data.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "build", description = "Compile files and show their errors and warnings.", sortOptions = false)
final class BuildCommand extends Subcommand {
    /** Lets the help name the passes. */
    static final class Passes implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Kernel.passes().iterator();
        }
    }

    @Mixin
    SourceOptions source = new SourceOptions();

    @Parameters(
            index = "1..*",
            paramLabel = "FILE",
            description = "More files. They are linked together only if one needs another.")
    List<Path> moreFiles = new ArrayList<>();

    @Option(names = "--list", description = "Print the declaration of each kernel.")
    boolean list;

    @Option(
            names = "--dump",
            paramLabel = "PASS",
            completionCandidates = Passes.class,
            description = "Print each kernel's IR after a pass: ${COMPLETION-CANDIDATES}.")
    @Nullable
    String pass;

    @Mixin
    SettingsOptions settings = new SettingsOptions();

    @Override
    public Integer call() {
        try (Context context = Context.create(settings.settings())) {
            List<Path> files = Stream.concat(Stream.of(source.file), moreFiles.stream())
                    .distinct()
                    .toList();
            List<Program> compiled = new ArrayList<>();
            for (Path file : files) {
                try {
                    compiled.add(source.compile(context, file, err()));
                } catch (BuildException e) {
                    err().println(e.rule());
                }
            }
            if (compiled.size() < files.size()) {
                return 1;
            }
            for (Kernel kernel : kernels(link(context, compiled))) {
                if (list) {
                    out().println(kernel);
                }
                if (pass != null) {
                    out().println(dump(kernel, pass).stripTrailing());
                }
            }
        }
        return 0;
    }

    /** A program for each file, since separate programs may share names, or else one for them all. */
    private static List<Program> link(Context context, List<Program> compiled) {
        try {
            return compiled.stream().map(one -> context.link(List.of(one))).toList();
        } catch (BuildException needsAnother) {
            return List.of(context.link(compiled));
        }
    }

    private List<Kernel> kernels(List<Program> programs) {
        List<Kernel> kernels = programs.stream()
                .filter(program ->
                        source.kernel == null || program.kernelNames().contains(source.kernel))
                .flatMap(program -> source.kernels(program).stream())
                .toList();
        if (kernels.isEmpty() && source.kernel != null) {
            throw new InputException("there is no kernel '" + source.kernel + "'; the kernels are "
                    + programs.stream()
                            .flatMap(program -> program.kernelNames().stream())
                            .toList());
        }
        return kernels;
    }

    private static String dump(Kernel kernel, String pass) {
        try {
            return kernel.ir(pass);
        } catch (IllegalArgumentException e) {
            throw new InputException(String.valueOf(e.getMessage()));
        }
    }
}
