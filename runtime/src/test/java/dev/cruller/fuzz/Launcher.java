package dev.cruller.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.Code;
import dev.cruller.Context;
import dev.cruller.ElementType;
import dev.cruller.Kernel;
import dev.cruller.Local;
import dev.cruller.OpenClException;
import dev.cruller.Parameter;
import dev.cruller.Program;
import dev.cruller.Range;
import dev.cruller.Settings;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** Takes a source through the back end, and runs it. Its kernels may be wrong in any way, but only they may fail. */
final class Launcher {
    private static final int BUFFER_BYTES = 2048;

    private Launcher() {}

    static void launch(byte[] input) {
        int choice = Arrays.hashCode(input) >>> 8;
        Settings settings = Settings.defaults()
                .code(choice % 2 == 0 ? Code.SCALAR : Code.VECTOR)
                .timeLimit(Duration.ofMillis(200));
        try (Context context = Context.create(settings)) {
            context.onFault(_ -> {});
            context.onPrintf(_ -> {});
            Program program =
                    context.build(new String(input, UTF_8), "-cl-std=CL3.0", choice % 5 == 0 ? "-cl-opt-disable" : "");
            List<String> names = program.kernelNames();
            if (!names.isEmpty()) {
                Kernel kernel = program.kernel(names.get(choice / 2 % names.size()));
                kernel.run(
                        Range.of(22).withLocal(11),
                        kernel.parameters().stream()
                                .map(parameter -> argument(context, parameter))
                                .toArray());
            }
        } catch (OpenClException e) {
            Readers.assertExplained(e.getMessage());
        }
    }

    /** A parameter of another kind refuses the number. */
    private static Object argument(Context context, Parameter parameter) {
        return switch (parameter.kind()) {
            case GLOBAL, CONSTANT -> context.buffer(new byte[BUFFER_BYTES]).as(ElementType.RAW);
            case LOCAL -> Local.of(64);
            default -> 3;
        };
    }
}
