package dev.cruller.backend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.backend.dispatch.VectorSupport;
import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.CodeUsage;
import dev.cruller.backend.launch.FaultException;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.Violation;
import dev.cruller.ir.DataLayout;
import dev.cruller.ir.KernelParameter;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs every kernel file on scalar and on vector code, optimised and not. All must give the expected values, and the same bits. */
class KernelFilesTest {
    private static final Path ROOT = Path.of("src/test/resources/kernels");
    static final Pattern OPTIONS = Pattern.compile("^// *options: (.*)$", Pattern.MULTILINE);
    private static final Pattern TYPE = Pattern.compile("([a-z]+)(\\d*)(?:\\[(\\d+)])?");

    @TestFactory
    Stream<DynamicTest> everyFile() throws IOException {
        return files().stream()
                .map(file -> DynamicTest.dynamicTest(ROOT.relativize(file).toString(), () -> check(file)));
    }

    static List<Path> files() throws IOException {
        String only = System.getProperty("kernels", "");
        try (Stream<Path> files = Files.walk(ROOT)) {
            return files.filter(file ->
                            file.toString().endsWith(".cl") && file.toString().contains(only))
                    .sorted()
                    .toList();
        }
    }

    private static void check(Path file) throws IOException {
        String source = Files.readString(file);
        Matcher given = OPTIONS.matcher(source);
        String options = given.find() ? given.group(1) : "";
        List<KernelCase> cases = KernelCase.parse(source);
        assertFalse(cases.isEmpty(), "the file describes no test");
        String name = file.getFileName().toString();
        List<Integer> widths = file.startsWith(ROOT.resolve("backend"))
                ? List.of(128, 256, 512)
                : List.of(VectorSupport.preferredBits());
        List<Map<String, TestData>> reference = new ArrayList<>();
        try (Harness harness = new Harness(name, source, options, widths.getFirst())) {
            cases.forEach(each -> reference.add(run(harness, each, CodeKind.SCALAR, UnaryOperator.identity())));
        }
        for (int run = 0; run < (widths.size() > 1 ? 2 * widths.size() : 1); run++) {
            try (Harness harness = new Harness(name, source, options, widths.get(run / 2), run % 2 == 0)) {
                for (int i = 0; i < cases.size(); i++) {
                    assertSameBits(harness, cases.get(i), CodeKind.VECTOR, reference.get(i));
                }
            }
        }
        for (String change : List.of(" -cl-opt-disable", Harness.PUBLIC_CALLS)) {
            for (int bits : change.equals(Harness.PUBLIC_CALLS) ? widths : widths.subList(0, 1)) {
                try (Harness harness = new Harness(name, source, options + change, bits)) {
                    for (int i = 0; i < cases.size(); i++) {
                        for (CodeKind kind : CodeKind.values()) {
                            assertSameBits(harness, cases.get(i), kind, reference.get(i));
                        }
                    }
                }
            }
        }
        for (CodeKind kind : CodeKind.values()) {
            try (Harness harness = new Harness(name, source, options, VectorSupport.preferredBits())) {
                cases.forEach(each -> runChecked(harness, each, kind));
            }
        }
    }

    private static void assertSameBits(
            Harness harness, KernelCase each, CodeKind kind, Map<String, TestData> reference) {
        Map<String, TestData> buffers = run(harness, each, kind, UnaryOperator.identity());
        if (!each.has("unordered") && !each.has("fault")) {
            reference.forEach(
                    (buffer, data) -> data.assertSameBits(each.kernel() + ": " + buffer, buffers.get(buffer)));
        }
    }

    /** Checks, counts and a shuffled order change no result, and find only what a launch does on purpose. */
    static void runChecked(Harness harness, KernelCase each, CodeKind kind) {
        List<Violation> found = new CopyOnWriteArrayList<>();
        run(harness, each, kind, launch -> {
            Launch checked = Harness.checked(launch, found::add, _ -> {}, _ -> {});
            return kind == CodeKind.SCALAR && !each.has("fault") ? checked.shuffled(1) : checked;
        });
        assertEquals(
                Set.copyOf(each.all("finds")),
                found.stream().map(violation -> violation.check().name()).collect(Collectors.toSet()),
                found.stream().map(Violation::message).collect(Collectors.joining("\n")));
    }

    static Map<String, TestData> run(Harness harness, KernelCase each, CodeKind kind, UnaryOperator<Launch> change) {
        String label = each.kernel() + " on " + kind + " code";
        Map<String, TestData> buffers = new HashMap<>();
        Launch launch =
                change.apply(harness.launch(each.kernel(), each.range(), kind, arguments(harness, each, buffers)));
        CpuKernel kernel = harness.kernel(each.kernel());
        if (each.has("fault")) {
            String message = assertThrows(FaultException.class, () -> kernel.run(Harness.onOneThread(launch)), label)
                    .getMessage();
            each.all("fault").forEach(part -> assertTrue(message.contains(part), label + ": " + message));
        } else {
            CodeUsage outcome = kernel.run(launch);
            long items = each.range().global().product();
            long inLanes = kind == CodeKind.VECTOR && !each.has("scalar-only") ? items : 0;
            assertEquals(new CodeUsage(items - inLanes, inLanes, outcome.reason()), outcome, label);
        }
        List<String> printed = harness.takePrinted().lines().sorted().toList();
        assertEquals(each.all("prints").stream().sorted().toList(), printed, label);
        for (KernelCase.Directive directive : each.directives()) {
            if (directive.key().startsWith("expect ")) {
                String buffer = directive.key().substring("expect ".length());
                assertTrue(buffers.containsKey(buffer), label + ": no buffer named " + buffer);
                buffers.get(buffer).assertHolds(label + ": " + buffer, KernelCase.words(directive.text()));
            }
        }
        return buffers;
    }

    static List<Argument> arguments(Harness harness, KernelCase each, Map<String, TestData> buffers) {
        List<KernelParameter> parameters = harness.signature(each.kernel()).parameters();
        assertEquals(parameters.size(), each.all("arg").size(), each.kernel() + ": arguments");
        List<Argument> arguments = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            arguments.add(argument(
                    harness,
                    parameters.get(i).name(),
                    KernelCase.words(each.all("arg").get(i)),
                    buffers));
        }
        return arguments;
    }

    private static Argument argument(Harness harness, String name, List<String> words, Map<String, TestData> buffers) {
        List<String> rest = words.subList(1, words.size());
        return switch (words.getFirst()) {
            case "null" -> Argument.Memory.NULL;
            case "local" -> new Argument.Local(Long.parseLong(rest.getFirst()));
            case "sampler" -> new Argument.Sampler(Integer.decode(rest.getFirst()));
            case "image" -> {
                long[] f = rest.stream().limit(6).mapToLong(Long::decode).toArray();
                MemorySegment texels = data(harness, name, rest.subList(6, rest.size()), buffers);
                long slice = texels.byteSize() / (f[2] * f[3]);
                yield new Argument.Image(texels, f[0], f[1], f[2], f[3], slice / f[1], slice, (int) f[4], (int) f[5]);
            }
            case "struct" -> new Argument.Bytes(data(harness, name, rest, buffers));
            default ->
                words.getFirst().contains("[")
                        ? new Argument.Memory(data(harness, name, words, buffers), 0)
                        : new Argument.Bytes(data(harness, name, words, buffers));
        };
    }

    private static MemorySegment data(Harness harness, String name, List<String> words, Map<String, TestData> buffers) {
        Matcher form = TYPE.matcher(words.getFirst());
        assertTrue(form.matches(), "not a type: " + words.getFirst());
        DataLayout.Scalar type = DataLayout.Scalar.valueOf(form.group(1).toUpperCase(Locale.ROOT));
        long size = form.group(2).isEmpty()
                ? type.size()
                : new DataLayout.Vector(type, Integer.parseInt(form.group(2))).size();
        MemorySegment memory = harness.allocate(size * (form.group(3) == null ? 1 : Long.parseLong(form.group(3))));
        buffers.put(name, TestData.of(type, memory, words.subList(1, words.size())));
        return memory;
    }
}
