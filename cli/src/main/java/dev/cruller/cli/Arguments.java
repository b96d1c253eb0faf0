package dev.cruller.cli;

import dev.cruller.Capture;
import dev.cruller.Context;
import dev.cruller.DeviceQueue;
import dev.cruller.Execution;
import dev.cruller.Image;
import dev.cruller.Kernel;
import dev.cruller.Local;
import dev.cruller.OpenClException;
import dev.cruller.Parameter;
import dev.cruller.Range;
import dev.cruller.Sampler;
import dev.cruller.cli.data.InputException;
import dev.cruller.cli.data.Layout;
import dev.cruller.cli.data.Sizes;
import dev.cruller.cli.data.Tensor;
import dev.cruller.cli.data.TensorFactory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the {@code NAME=VALUE} words of a command line into the arguments of a kernel. */
final class Arguments {
    private final Context context;
    private final Kernel kernel;
    private final Range range;
    private final TensorFactory tensors;
    private final List<@Nullable Object> values = new ArrayList<>();
    private final Map<String, Tensor> memory = new LinkedHashMap<>();
    private final List<ImageArgument> writtenImages = new ArrayList<>();

    Arguments(Context context, Kernel kernel, Range range, List<Long> globalSize, Arena arena) {
        this.context = context;
        this.kernel = kernel;
        this.range = range;
        tensors = new TensorFactory(arena, context.devices().getFirst().maxAllocationBytes(), globalSize.reversed());
    }

    void assign(List<String> assignments) {
        Map<String, String> texts = byName(assignments);
        for (Parameter parameter : kernel.parameters()) {
            String text = Objects.requireNonNull(texts.get(parameter.name()));
            try {
                values.add(parse(parameter, text));
            } catch (InputException e) {
                throw new InputException("argument '" + parameter + "': " + e.getMessage());
            } catch (OpenClException e) {
                throw new InputException("argument '" + parameter + "': " + e.rule());
            }
        }
    }

    /** Runs the kernel, and leaves its results in the tensors. */
    Execution run() {
        Execution execution = kernel.run(range, values.toArray());
        writtenImages.forEach(ImageArgument::readBack);
        return execution;
    }

    /** Saves the launch, which has not run. */
    void capture(Path file) {
        Capture _ = kernel.capture(file, range, values.toArray());
    }

    Results results() {
        return new Results(kernel, memory);
    }

    private Map<String, String> byName(List<String> assignments) {
        List<String> names = kernel.parameters().stream().map(Parameter::name).toList();
        Map<String, String> texts = new HashMap<>();
        for (String assignment : assignments) {
            String[] parts = assignment.split("=", 2);
            if (parts.length < 2) {
                throw new InputException("an argument is NAME=VALUE, not '" + assignment + "'");
            }
            if (!names.contains(parts[0])) {
                throw new InputException("there is no parameter '" + parts[0] + "' in kernel " + kernel);
            }
            if (texts.put(parts[0], parts[1]) != null) {
                throw new InputException("argument '" + parts[0] + "' is given twice");
            }
        }
        List<String> missing =
                names.stream().filter(name -> !texts.containsKey(name)).toList();
        if (!missing.isEmpty()) {
            throw new InputException("no value for " + String.join(", ", missing) + " in kernel " + kernel
                    + "; give each as NAME=VALUE");
        }
        return texts;
    }

    private @Nullable Object parse(Parameter parameter, String text) {
        return switch (parameter.kind()) {
            case VALUE -> tensors.single(Layout.of(parameter), text).bytes();
            case GLOBAL, CONSTANT -> text.equals("null") ? null : buffer(parameter, text);
            case LOCAL -> local(text);
            case IMAGE -> image(parameter, text);
            case SAMPLER -> sampler(text);
            case QUEUE -> deviceQueue(text);
            case PIPE -> throw new InputException("a pipe joins two kernels, so it needs a host program");
        };
    }

    private MemorySegment buffer(Parameter parameter, String text) {
        Tensor tensor = tensors.parse(Layout.of(parameter), text);
        memory.put(parameter.name(), tensor);
        return tensor.bytes();
    }

    private Local local(String text) {
        if (text.equals("local")) {
            return Local.of(Arrays.stream(kernel.localSize(range)).reduce(1, (a, b) -> a * b));
        }
        if (text.startsWith("local:")) {
            return Local.of(Sizes.product(Sizes.parse("the count", text.substring("local:".length()))));
        }
        throw new InputException("it takes local or local:COUNT, not '" + text + "'");
    }

    private DeviceQueue deviceQueue(String text) {
        if (text.equals("queue")) {
            return context.newDeviceQueue(0);
        }
        if (text.startsWith("queue:")) {
            return context.newDeviceQueue(Sizes.product(Sizes.parse("the size", text.substring("queue:".length()))));
        }
        throw new InputException("it takes queue or queue:BYTES, not '" + text + "'");
    }

    private Image image(Parameter parameter, String text) {
        ImageArgument argument = ImageArgument.parse(context, tensors, parameter, text);
        memory.put(parameter.name(), argument.pixels());
        if (parameter.isWritable()) {
            writtenImages.add(argument);
        }
        return argument.image();
    }

    private Sampler sampler(String text) {
        Sampler.Coordinates coordinates = Sampler.Coordinates.PIXELS;
        Sampler.Addressing addressing = Sampler.Addressing.CLAMP_TO_EDGE;
        Sampler.Filter filter = Sampler.Filter.NEAREST;
        for (String word : text.split(",", -1)) {
            switch (EnumNames.oneOf(
                    word, Sampler.Coordinates.values(), Sampler.Addressing.values(), Sampler.Filter.values())) {
                case Sampler.Coordinates chosen -> coordinates = chosen;
                case Sampler.Addressing chosen -> addressing = chosen;
                case Enum<?> chosen -> filter = (Sampler.Filter) chosen;
            }
        }
        return context.sampler(coordinates, addressing, filter);
    }
}
