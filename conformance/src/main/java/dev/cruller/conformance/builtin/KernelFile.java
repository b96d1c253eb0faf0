package dev.cruller.conformance.builtin;

import dev.cruller.conformance.TextFiles;
import dev.cruller.conformance.opencl.Cl;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads checks from a file of kernels, whose head they all share. Each starts at {@code //! test NAME}, has a kernel named {@code test}, and is
 * described by more {@code //!} lines:
 *
 * <ul>
 *   <li>{@code needs FEATURE...}, {@code options TEXT}; needing 3.0 or a feature macro builds as OpenCL C 3.0;
 *   <li>{@code global}, {@code local} and {@code offset}, each with its sizes; one work-item by default;
 *   <li>one line for each argument: {@code in TYPE VALUES}, {@code out TYPE VALUES}, {@code inout TYPE VALUES ->
 *       VALUES}, {@code value TYPE VALUES} or {@code scratch BYTES}; {@code 7*3} stands for {@code 7 7 7};
 *   <li>{@code within TOLERANCE} for the floating results, which are otherwise exact;
 *   <li>{@code prints LINE}, or {@code refused} if the build must fail.
 * </ul>
 */
final class KernelFile {
    private static final String DIRECTIVE = "//! ";
    private static final Set<String> ARGUMENTS = Set.of("in", "out", "inout", "value", "scratch");
    private static final Set<String> SETTINGS =
            Set.of("test", "needs", "options", "global", "local", "offset", "within", "prints", "refused");

    private record Directive(String key, String text) {
        List<String> words() {
            return List.of(text.split(" +", -1));
        }
    }

    private final String source;
    private final List<Directive> directives;

    private KernelFile(String source) {
        this.source = source;
        this.directives = source.lines()
                .filter(line -> line.startsWith(DIRECTIVE))
                .map(line -> (line.substring(DIRECTIVE.length()) + " ").split(" ", 2))
                .map(parts -> new Directive(parts[0], parts[1].strip()))
                .toList();
        for (Directive directive : directives) {
            if (!ARGUMENTS.contains(directive.key()) && !SETTINGS.contains(directive.key())) {
                throw new IllegalArgumentException("unknown directive " + directive);
            }
        }
    }

    static List<BuiltInCase> checks(String resource) {
        String[] parts = TextFiles.resource(KernelFile.class, resource).split("(?m)^(?=//! test )", -1);
        return Arrays.stream(parts, 1, parts.length)
                .map(part -> new KernelFile(parts[0] + "#line 1\n" + part))
                .map(test -> new BuiltInCase(
                        test.text("test"),
                        test.all("prints").map(line -> line.text() + "\n").collect(Collectors.joining()),
                        test::run))
                .toList();
    }

    private Stream<Directive> all(String key) {
        return directives.stream().filter(directive -> directive.key().equals(key));
    }

    private String text(String key) {
        return all(key).map(Directive::text).findFirst().orElse("");
    }

    private long @Nullable [] sizes(String key) {
        long[] sizes = all(key).flatMap(directive -> directive.words().stream())
                .mapToLong(Long::parseLong)
                .toArray();
        return sizes.length == 0 ? null : sizes;
    }

    private void run(Session s) {
        all("needs").forEach(directive -> directive.words().forEach(feature -> needs(s, feature)));
        boolean modern = text("needs").contains("3.0") || text("needs").contains("__opencl_c_");
        String options = (modern ? "-cl-std=CL3.0 " : "") + text("options");
        if (all("refused").findAny().isPresent()) {
            s.refuses(Cl.BUILD_PROGRAM_FAILURE, "clBuildProgram", s.program(source), 0, null, options, null, null);
            return;
        }
        long kernel = s.kernel(source, options);
        List<Directive> arguments = directives.stream()
                .filter(directive -> ARGUMENTS.contains(directive.key()))
                .toList();
        List<Runnable> verifiers = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            verifiers.add(pass(s, kernel, i, arguments.get(i)));
        }
        long[] global = Objects.requireNonNullElse(sizes("global"), new long[] {1});
        long[] local = sizes("local");
        if (local != null) {
            long items = Arrays.stream(local).reduce(1, Math::multiplyExact);
            s.needs(
                    s.number("clGetKernelWorkGroupInfo", kernel, s.device, Cl.KERNEL_WORK_GROUP_SIZE) >= items,
                    "work-groups of " + items);
        }
        s.enqueue("clEnqueueNDRangeKernel", kernel, global.length, sizes("offset"), global, local);
        s.finish();
        verifiers.forEach(Runnable::run);
    }

    private static void needs(Session s, String feature) {
        if (feature.equals("non-uniform-work-groups")) {
            s.needs(s.deviceInfo(Cl.DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT) != 0, feature);
        } else {
            s.needs(feature);
        }
    }

    /** Sets an argument, and gives what checks it after the launch. */
    private Runnable pass(Session s, long kernel, int index, Directive argument) {
        if (argument.key().equals("scratch")) {
            s.call("clSetKernelArg", kernel, index, Long.parseLong(argument.text()), null);
            return () -> {};
        }
        List<String> words = argument.words();
        Scalar type = Scalar.named(words.getFirst());
        int arrow = words.indexOf("->");
        List<Long> before = values(type, words.subList(1, arrow < 0 ? words.size() : arrow));
        List<Long> after = arrow < 0 ? before : values(type, words.subList(arrow + 1, words.size()));
        MemorySegment contents = s.allocate((long) before.size() * type.bytes()).fill((byte) 0xA5);
        if (!argument.key().equals("out")) {
            IntStream.range(0, before.size()).forEach(i -> type.set(contents, i, before.get(i)));
        }
        if (argument.key().equals("value")) {
            s.call("clSetKernelArg", kernel, index, contents.byteSize(), contents);
            return () -> {};
        }
        long buffer = s.buffer(contents);
        s.call("clSetKernelArg", kernel, index, 8, new long[] {buffer});
        return () -> verify(index, type, s.read(buffer), after);
    }

    private static List<Long> values(Scalar type, List<String> words) {
        return words.stream()
                .map(word -> word.split("\\*", -1))
                .flatMap(parts ->
                        Collections.nCopies(parts.length == 1 ? 1 : Integer.parseInt(parts[1]), type.parse(parts[0]))
                                .stream())
                .toList();
    }

    private void verify(int argument, Scalar type, MemorySegment actual, List<Long> expected) {
        String tolerance = text("within");
        for (int i = 0; i < expected.size(); i++) {
            long value = type.get(actual, i);
            boolean near = type.isFloating()
                    && !tolerance.isEmpty()
                    && Math.abs(type.toDouble(value) - type.toDouble(expected.get(i))) <= Double.parseDouble(tolerance);
            if (!near) {
                Expect.equal("element " + i + " of argument " + argument, type.show(value), type.show(expected.get(i)));
            }
        }
    }
}
