package dev.cruller.cli;

import dev.cruller.Capture;
import dev.cruller.Context;
import dev.cruller.Execution;
import dev.cruller.Kernel;
import dev.cruller.Program;
import dev.cruller.Range;
import dev.cruller.Settings;
import dev.cruller.cli.data.InputException;
import dev.cruller.cli.data.Sizes;
import dev.cruller.cli.data.Tensor;
import dev.cruller.cli.data.TensorFiles;
import dev.cruller.cli.data.TensorText;
import dev.cruller.runtime.debug.DebugSession;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Run a kernel, and print or save its results.",
        sortOptions = false,
        footerHeading = "%nValues:%n",
        footer = {
            "  scalar, vector, struct   2.5 | 1,2,3,4",
            "  global or constant       1,2,3 | zeros[:SIZE] | fill:VALUE[:SIZE] | @FILE |",
            "                           raw:@FILE | range[:[START:]STOP[:STEP]] | null",
            "  local                    local[:COUNT]",
            "  image                    image[:SIZE][:ORDER][:TYPE][:@FILE] | @FILE",
            "  sampler                  for example normalized,repeat,linear",
            "  queue_t                  queue or queue:BYTES",
            "SIZE is like 1024 or 640x480; the default is the global size. FILE is .npy, a",
            "picture or raw bytes. With no --print, --save or --explain, run prints",
            "all results.",
            "",
            "Example:",
            "  cruller run examples/saxpy.cl --global 8 a=2 x=range y=fill:1"
        })
sealed class RunCommand extends Subcommand permits DebugCommand {
    @Mixin
    SourceOptions source = new SourceOptions();

    @Parameters(index = "1..*", paramLabel = "NAME=VALUE", description = "A value for each of the kernel's parameters.")
    List<String> assignments = new ArrayList<>();

    @Option(
            names = {"-g", "--global"},
            paramLabel = "SIZE",
            description = "The work-items, such as 1024 or 640x480.")
    @Nullable
    String global;

    @Option(
            names = {"-l", "--local"},
            paramLabel = "SIZE",
            description = "The size of a work-group.")
    @Nullable
    String local;

    @Option(names = "--offset", paramLabel = "IDS", description = "The first global id, such as 16 or 16,8.")
    @Nullable
    String offset;

    @Option(
            names = {"-p", "--print"},
            paramLabel = "NAME",
            split = ",",
            description = "Print all of a buffer or image.")
    List<String> printed = new ArrayList<>();

    @Option(
            names = {"-s", "--save"},
            paramLabel = "NAME=FILE",
            description = "Save a buffer or image as .npy, .png or raw bytes.")
    List<String> saved = new ArrayList<>();

    @Option(
            names = "--explain",
            paramLabel = "ELEMENT",
            description = "Say where the value of an element such as 'out[5]' comes from.")
    List<String> explained = new ArrayList<>();

    @Option(
            names = "--explain-lines",
            paramLabel = "N",
            description = "The most lines of each explanation: " + DebugSession.SCREEN + " by default, or 0 for all.")
    int explanationLines = DebugSession.SCREEN;

    @Option(
            names = {"-v", "--verbose"},
            description = "Say on stderr which code ran, and why.")
    boolean verbose;

    @Option(
            names = "--source",
            paramLabel = "FILE",
            description = "Replay a capture on this source instead of its own.")
    @Nullable
    Path mended;

    @Mixin
    SettingsOptions settings = new SettingsOptions();

    @Override
    public Integer call() {
        return with(this::run);
    }

    /** Builds what the command line describes, and keeps it while it is used. */
    final <T> T with(Function<PreparedLaunch, T> use) {
        return source.file.toString().endsWith(".capture") ? withCapture(use) : withFile(use);
    }

    final boolean asksForResults() {
        return !printed.isEmpty() || !saved.isEmpty() || !explained.isEmpty();
    }

    final int run(PreparedLaunch launch) {
        switch (launch) {
            case PreparedLaunch.OfFile(Kernel kernel, Arguments arguments) -> {
                List<Runnable> outputs = outputs(arguments.results());
                explain(launch);
                conclude(kernel, arguments.run(), outputs);
            }
            case PreparedLaunch.OfCapture replay -> {
                explain(launch);
                Capture.Result result = replay.capture().replay(replay.program());
                conclude(replay.kernel(), result.execution(), outputs(Results.of(replay.kernel(), result.memory())));
            }
        }
        return 0;
    }

    /** Comes before the launch itself, so that one that fails is explained too. */
    private void explain(PreparedLaunch launch) {
        if (!explained.isEmpty()) {
            List<String> texts = launch.saved((capture, program) ->
                    DebugSession.explain(capture, settings::applyTo, program, explained, explanationLines));
            out().println(String.join("\n\n", texts));
        }
    }

    private <T> T withFile(Function<PreparedLaunch, T> use) {
        if (global == null) {
            throw misuse("Missing required option: '--global=SIZE'");
        }
        if (mended != null) {
            throw misuse("--source is only for a file whose name ends in .capture");
        }
        List<Long> globalSize = Sizes.parse("--global", global);
        Range range = range(globalSize);
        try (Arena arena = Arena.ofShared();
                Context context = open(settings.settings())) {
            Kernel kernel = source.onlyKernel(source.build(context, err()));
            Arguments arguments = new Arguments(context, kernel, range, globalSize, arena);
            arguments.assign(assignments);
            return use.apply(new PreparedLaunch.OfFile(kernel, arguments));
        }
    }

    private <T> T withCapture(Function<PreparedLaunch, T> use) {
        if (global != null || local != null || offset != null || source.kernel != null || !assignments.isEmpty()) {
            throw misuse("a capture brings its own kernel, sizes and arguments");
        }
        if (mended == null && source.hasBuildOptions()) {
            throw misuse("build options for a capture need --source");
        }
        Capture capture = Capture.read(source.file);
        if (verbose) {
            err().println("cruller: when it was captured: " + capture.failure());
        }
        try (Context context = open(settings.over(capture.settings()))) {
            Program program =
                    mended == null ? capture.load(context) : source.build(context, mended, capture.options(), err());
            return use.apply(new PreparedLaunch.OfCapture(
                    program.kernel(capture.kernelName()), source.file, capture, program, mended != null));
        }
    }

    private Context open(Settings chosen) {
        Context context = Context.create(chosen);
        context.onPrintf(text -> out().append(text).flush());
        return context;
    }

    private void conclude(Kernel kernel, Execution execution, List<Runnable> outputs) {
        if (verbose) {
            err().println("cruller: " + kernel.name() + ": " + execution);
        }
        outputs.forEach(Runnable::run);
    }

    private Range range(List<Long> globalSize) {
        Range range = Range.of(Sizes.toArray(globalSize));
        if (local != null) {
            range = range.withLocal(Sizes.toArray(Sizes.parse("--local", local)));
        }
        return offset == null ? range : range.withOffset(Sizes.toArray(Sizes.parse("--offset", offset)));
    }

    /** Checks what is asked for before the kernel runs, since that may take long. */
    private List<Runnable> outputs(Results results) {
        List<Runnable> outputs = new ArrayList<>();
        for (String request : saved) {
            String[] parts = request.split("=", 2);
            if (parts.length < 2 || parts[1].isEmpty()) {
                throw new InputException("--save takes NAME=FILE, not '" + request + "'");
            }
            outputs.add(TensorFiles.saver(results.get(parts[0]), parts[1]));
        }
        boolean chosen = asksForResults();
        for (String name : chosen ? printed : results.writable()) {
            Tensor tensor = results.get(name);
            outputs.add(() -> TensorText.print(out(), name, tensor, chosen));
        }
        return outputs;
    }
}
