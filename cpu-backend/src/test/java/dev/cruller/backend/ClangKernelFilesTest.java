package dev.cruller.backend;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.Violation;
import dev.cruller.ir.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The kernel files mean the same as the SPIR-V that Clang makes of them, with and without optimisation. */
@Tag("slow")
class ClangKernelFilesTest {
    @TempDir
    Path folder;

    private int translated;

    private interface FileCheck {
        void run(Path file, Clang level) throws Exception;
    }

    @TestFactory
    Stream<DynamicTest> resultsAreTheExpectedOnes() throws IOException {
        return onEach(KernelFilesTest.files(), (file, level) -> {
            String source = Files.readString(file);
            Unit unit = level.unit(file, folder);
            for (CodeKind kind : CodeKind.values()) {
                try (Harness harness = new Harness(unit, Clang.optionsOf(source))) {
                    level.cases(source)
                            .forEach(each -> KernelFilesTest.run(harness, each, kind, UnaryOperator.identity()));
                }
            }
            try (Harness harness = new Harness(unit, Clang.optionsOf(source))) {
                level.cases(source).forEach(each -> KernelFilesTest.runChecked(harness, each, CodeKind.SCALAR));
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> correctKernelsGiveNoFinding() throws IOException {
        return onEach(CheckedKernelsTest.files(), (file, level) -> {
            String source = Files.readString(file);
            try (Harness harness = new Harness(level.unit(file, folder, "-DFAULTY=0"), Clang.optionsOf(source))) {
                assertAll(level.cases(source).stream()
                        .map(each -> () ->
                                assertEquals("", CheckedKernelsTest.messages(findings(harness, each)), each.kernel())));
            }
        });
    }

    /** An optimiser may take a fault away, so only the races of optimised code are sure to be found. */
    @TestFactory
    Stream<DynamicTest> faultyKernelsGiveTheirFindings() throws IOException {
        return onEach(CheckedKernelsTest.files(), (file, level) -> {
            String source = Files.readString(file);
            try (Harness harness = new Harness(level.unit(file, folder, "-DFAULTY=1"), Clang.optionsOf(source))) {
                assertAll(level.cases(source).stream()
                        .filter(each -> !each.has("not-found-in-spirv"))
                        .map(each -> () -> {
                            Set<String> missed = each.all("finds").stream()
                                    .map(finds -> KernelCase.words(finds).getFirst())
                                    .filter(check ->
                                            level == Clang.O0 ? !check.equals("nothing") : check.equals("RACES"))
                                    .collect(Collectors.toCollection(HashSet::new));
                            if (!missed.isEmpty()) {
                                findings(harness, each)
                                        .forEach(found ->
                                                missed.remove(found.check().name()));
                            }
                            assertEquals(Set.of(), missed, each.kernel());
                        }));
            }
        });
    }

    private static List<Violation> findings(Harness harness, KernelCase each) {
        return CheckedKernelsTest.run(harness, each, CheckedKernelsTest.Order.SCALAR);
    }

    private Stream<DynamicTest> onEach(List<Path> files, FileCheck check) {
        Clang.need();
        List<DynamicTest> tests = new ArrayList<>();
        for (Path file : files) {
            for (Clang level : Clang.values()) {
                tests.add(DynamicTest.dynamicTest(file.getFileName() + " -" + level, () -> {
                    check.run(file, level);
                    translated++;
                }));
            }
        }
        int all = tests.size();
        tests.add(DynamicTest.dynamicTest(
                "most ran", () -> assertTrue(3 * translated >= all, translated + " of " + all)));
        return tests.stream();
    }
}
