package dev.cruller.backend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.backend.dispatch.VectorSupport;
import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.SetBytes;
import dev.cruller.backend.launch.Violation;
import dev.cruller.findings.Check;
import dev.cruller.findings.Place;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each check catches its faulty kernels, at the right lines, and passes their correct twins. */
class CheckedKernelsTest {
    private static final Path ROOT = Path.of("src/test/resources/checks");

    enum Order {
        SCALAR,
        VECTOR,
        SHUFFLED,
        UNOPTIMISED,
        TRACED
    }

    private record Finding(Check check, Set<Integer> lines) {
        static Finding of(Violation violation) {
            Location other = violation.related() == null
                    ? violation.location()
                    : violation.related().location();
            return new Finding(
                    violation.check(),
                    new TreeSet<>(List.of(violation.location().line(), other.line())));
        }
    }

    @TestFactory
    Stream<DynamicTest> everyLaunch() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Path file : files()) {
            addTests(file.getFileName().toString(), Files.readString(file), tests);
        }
        return tests.stream();
    }

    static List<Path> files() throws IOException {
        String only = System.getProperty("kernels", "");
        try (Stream<Path> files = Files.list(ROOT)) {
            return files.filter(file -> file.toString().endsWith(".cl")
                            && file.getFileName().toString().contains(only))
                    .sorted()
                    .toList();
        }
    }

    private static void addTests(String name, String source, List<DynamicTest> tests) {
        Matcher given = KernelFilesTest.OPTIONS.matcher(source);
        String options = (given.find() ? given.group(1) : "") + " -DFAULTY=";
        Harness faulty = new Harness(name, source, options + 1, VectorSupport.preferredBits());
        Harness plainFaulty = new Harness(name, source, options + "1 -cl-opt-disable", VectorSupport.preferredBits());
        Harness plainCorrect = new Harness(name, source, options + "0 -cl-opt-disable", VectorSupport.preferredBits());
        Harness correct = new Harness(name, source, options + 0, VectorSupport.preferredBits());
        for (KernelCase each : KernelCase.parse(source)) {
            tests.add(DynamicTest.dynamicTest(name + ": " + each.kernel(), () -> {
                for (Order order : Order.values()) {
                    boolean plain = order == Order.UNOPTIMISED;
                    String label = each.kernel() + " " + order;
                    assertEquals("", messages(run(plain ? plainCorrect : correct, each, order)), label);
                    assertFinds(source, each, run(plain ? plainFaulty : faulty, each, order), label);
                }
            }));
        }
    }

    private static void assertFinds(String source, KernelCase each, List<Violation> found, String label) {
        assertFalse(each.all("finds").isEmpty(), "the launch lists no finding");
        Set<Finding> expected = new HashSet<>();
        for (String finds : each.all("finds").equals(List.of("nothing")) ? List.<String>of() : each.all("finds")) {
            List<String> words = KernelCase.words(finds.substring(0, finds.indexOf('|')));
            Set<Integer> lines = new TreeSet<>();
            words.stream().skip(1).forEach(tag -> lines.add(lineOf(source, each, tag)));
            Finding finding = new Finding(Check.valueOf(words.getFirst()), lines);
            expected.add(finding);
            String text = finds.substring(finds.indexOf('|') + 1).strip();
            assertTrue(
                    found.stream()
                            .anyMatch(one -> Finding.of(one).equals(finding)
                                    && one.message().contains(text)),
                    label + ": no " + finding + " with '" + text + "' in\n" + messages(found));
        }
        assertEquals(expected, Set.copyOf(found.stream().map(Finding::of).toList()), label + "\n" + messages(found));
    }

    private static int lineOf(String source, KernelCase each, String tag) {
        int end = source.indexOf("// @" + tag + "\n", source.indexOf("// test: " + each.kernel() + "\n"));
        return (int) source.substring(0, end + 1).lines().count();
    }

    /** All of each finding in a seeded order, but only its kind and lines on vector code, where threads race. */
    static List<String> findings(Harness harness, KernelCase each, CodeKind kind) {
        return run(harness, each, kind == CodeKind.VECTOR ? Order.VECTOR : Order.SHUFFLED).stream()
                .map(found -> kind == CodeKind.VECTOR ? Finding.of(found).toString() : found.toString())
                .map(text -> text.replaceAll("(address|gives) \\d{7,}", "$1 ADDRESS"))
                .distinct()
                .sorted()
                .toList();
    }

    static String messages(List<Violation> found) {
        return String.join("\n", found.stream().map(Violation::message).toList());
    }

    static List<Violation> run(Harness harness, KernelCase each, Order order) {
        List<String> names = harness.signature(each.kernel()).parameters().stream()
                .map(KernelParameter::name)
                .toList();
        List<Argument> arguments = KernelFilesTest.arguments(harness, each, new HashMap<>());
        for (String alias : each.all("alias")) {
            List<String> pair = KernelCase.words(alias);
            arguments.set(names.indexOf(pair.get(0)), arguments.get(names.indexOf(pair.get(1))));
        }
        SetBytes setBytes = new SetBytes();
        arguments.forEach(argument -> setBytes.trackFull(argument.memory()));
        each.all("unset")
                .forEach(name ->
                        setBytes.track(arguments.get(names.indexOf(name)).memory()));
        List<Checking.Rights> rights = new ArrayList<>(Collections.nCopies(names.size(), Checking.Rights.READ_WRITE));
        each.all("read-only").forEach(name -> rights.set(names.indexOf(name), Checking.Rights.READ_ONLY));
        each.all("write-only").forEach(name -> rights.set(names.indexOf(name), Checking.Rights.WRITE_ONLY));
        Set<Check> checks = Harness.usualChecks();
        for (String check : each.all("checks")) {
            if (check.startsWith("-")) {
                checks.remove(Check.valueOf(check.substring(1)));
            } else {
                checks.add(Check.valueOf(check));
            }
        }
        List<Violation> found = new CopyOnWriteArrayList<>();
        Launch launch = harness.launch(
                        each.kernel(),
                        each.range(),
                        order == Order.VECTOR ? CodeKind.VECTOR : CodeKind.SCALAR,
                        arguments)
                .checked(new Checking(
                        checks,
                        found::add,
                        rights,
                        _ -> Checking.Rights.READ_WRITE,
                        setBytes,
                        null,
                        null,
                        _ -> Place.NOWHERE));
        if (order == Order.TRACED) {
            TracedKernelTest.runTraced(harness.kernel(each.kernel()), launch);
        } else {
            harness.kernel(each.kernel()).run(order == Order.SHUFFLED ? launch.shuffled(1) : launch);
        }
        return found;
    }
}
