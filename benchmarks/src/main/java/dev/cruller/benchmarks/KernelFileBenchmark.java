package dev.cruller.benchmarks;

import dev.cruller.ElementType;
import dev.cruller.Execution;
import dev.cruller.Image;
import dev.cruller.ImageFormat;
import dev.cruller.ImageShape;
import dev.cruller.Kernel;
import dev.cruller.Local;
import dev.cruller.Parameter;
import dev.cruller.Range;
import dev.cruller.Source;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One launch of a kernel file that describes its own range and arguments, as those in {@code benchmarks/kernels} do. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class KernelFileBenchmark extends ContextBenchmark {
    private static final Pattern BUFFER = Pattern.compile("(\\w+)\\[(\\d+)(?:x(\\d+))?](?:<(\\d+)|(=0))?");

    @Param("benchmarks/kernels/varied/heat.cl")
    public String file = "";

    private @Nullable Kernel kernel;
    private Range range = Range.of(1);
    private Object[] arguments = {};

    @Setup
    public void load() throws IOException {
        List<String> lines = Files.readAllLines(Path.of(file));
        Kernel built = context.build(Source.file(Path.of(file))).kernel("run");
        range = Range.of(sizes(words(lines, "global")));
        if (!words(lines, "local").isEmpty()) {
            range = range.withLocal(sizes(words(lines, "local")));
        }
        List<String> given = words(lines, "args");
        arguments = IntStream.range(0, given.size())
                .mapToObj(i -> argument(built.parameters().get(i), given.get(i), new Random(i)))
                .toArray();
        kernel = built;
    }

    @Benchmark
    public Execution launch() {
        return Objects.requireNonNull(kernel).run(range, arguments);
    }

    private static List<String> words(List<String> lines, String key) {
        return lines.stream()
                .filter(line -> line.startsWith("// " + key + ": "))
                .flatMap(line -> Arrays.stream(line.trim().split(" +")).skip(2))
                .toList();
    }

    private static long[] sizes(List<String> words) {
        return words.stream().mapToLong(Long::parseLong).toArray();
    }

    private Object argument(Parameter parameter, String text, Random random) {
        Matcher form = BUFFER.matcher(text);
        if (!form.matches()) {
            String value = text.substring(text.indexOf('=') + 1);
            return text.startsWith("float")
                    ? (Object) Float.valueOf(value)
                    : text.startsWith("double") ? (Object) Double.valueOf(value) : (Object) Long.valueOf(value);
        }
        String type = form.group(1);
        int count = Integer.parseInt(form.group(2));
        if (type.equals("local")) {
            return Local.of(count / parameter.elementBytes());
        }
        if (type.equals("image")) {
            int height = Integer.parseInt(form.group(3));
            Image image = context.image(
                    new ImageFormat(ImageFormat.Order.RGBA, ImageFormat.Type.FLOAT), ImageShape.of(count, height));
            context.queue()
                    .write(image, content("float", 4 * count * height, 0, random))
                    .await();
            return image;
        }
        MemorySegment content = content(type, count, form.group(4) == null ? 0 : Long.parseLong(form.group(4)), random);
        return context.buffer(ElementType.RAW, form.group(5) == null ? content : content.fill((byte) 0));
    }

    /** Fractions, or integers below a bound unless that is zero. */
    private static MemorySegment content(String type, int count, long bound, Random random) {
        int size = type.equals("uchar") ? 1 : type.equals("double") || type.equals("ulong") ? 8 : 4;
        MemorySegment content = Arena.ofAuto().allocate((long) count * size, size);
        for (int i = 0; i < count; i++) {
            long bits = bound == 0 ? random.nextLong() : random.nextLong(bound);
            switch (type) {
                case "float" -> content.setAtIndex(ValueLayout.JAVA_FLOAT, i, random.nextFloat());
                case "double" -> content.setAtIndex(ValueLayout.JAVA_DOUBLE, i, random.nextDouble());
                case "uchar" -> content.setAtIndex(ValueLayout.JAVA_BYTE, i, (byte) bits);
                case "ulong" -> content.setAtIndex(ValueLayout.JAVA_LONG, i, bits);
                case "uint" -> content.setAtIndex(ValueLayout.JAVA_INT, i, (int) bits);
                case "int" -> content.setAtIndex(ValueLayout.JAVA_INT, i, (int) bits & Integer.MAX_VALUE);
                default -> throw new IllegalArgumentException("a kernel file cannot have a buffer of " + type);
            }
        }
        return content;
    }
}
