package dev.cruller.backend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cruller.backend.cache.CacheEntry;
import dev.cruller.backend.cache.DiskCache;
import dev.cruller.backend.cache.ExternalReferences;
import dev.cruller.backend.cache.PendingWrites;
import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.pipeline.Pass;
import dev.cruller.frontend.Frontend;
import dev.cruller.ir.Unit;
import dev.cruller.ir.text.IrPrinter;
import dev.cruller.ir.text.IrVerifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The IR and the code of every kernel file come back whole from the cache on disk, and do all that they did. */
class CachedKernelsTest {
    @TempDir
    Path folder;

    private interface Trial {
        /** Fails on a wrong result, and gives what else the launch showed. */
        List<String> run(Harness harness, KernelCase each, CodeKind kind);
    }

    @TestFactory
    Stream<DynamicTest> everyKernelFile() throws IOException {
        return tests(KernelFilesTest.files(), "", (harness, each, kind) -> {
            KernelFilesTest.run(harness, each, kind, UnaryOperator.identity());
            List<String> shown = new ArrayList<>();
            KernelFilesTest.run(
                    harness,
                    each,
                    kind,
                    launch -> Harness.checked(
                            Harness.onOneThread(launch),
                            found -> shown.add(found.toString()),
                            counts -> shown.add(counts.toString()),
                            touched -> shown.add(touched.size() + " touched")));
            return each.has("unordered") ? List.of() : shown;
        });
    }

    @TestFactory
    Stream<DynamicTest> everyFaultyKernel() throws IOException {
        String only = System.getProperty("kernels", "");
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/checks"))) {
            return tests(
                    files.filter(file -> file.toString().endsWith(".cl")
                                    && file.toString().contains(only))
                            .toList(),
                    " -DFAULTY=1",
                    CheckedKernelsTest::findings);
        }
    }

    private Stream<DynamicTest> tests(List<Path> files, String moreOptions, Trial trial) {
        assumeTrue(DiskCache.isPossible(), "the JDK's internals are closed");
        return files.stream()
                .map(file -> DynamicTest.dynamicTest(file.toString(), () -> check(file, moreOptions, trial)));
    }

    private void check(Path file, String moreOptions, Trial trial) throws IOException {
        String source = Files.readString(file);
        Matcher given = KernelFilesTest.OPTIONS.matcher(source);
        String options = (given.find() ? given.group(1) : "") + moreOptions;
        DiskCache cache = new DiskCache(folder, 1L << 30, "test");
        Unit built = Harness.build(file.getFileName().toString(), source, options);
        findUnit(cache, file).save(() -> built);
        PendingWrites.finish();
        assertEquals(IrPrinter.print(built), IrPrinter.print(restore(cache, file)));

        Set<Pass> passes = ConcurrentHashMap.newKeySet();
        BiFunction<Unit, CodeKind, List<List<String>>> process = (unit, kind) -> {
            passes.clear();
            ProgramCache kept = new ProgramCache(cache, file.toString(), List.of());
            try (Harness harness = new Harness(unit, options, kept, (pass, function) -> {
                passes.add(pass);
                IrVerifier.verify(function);
            })) {
                return KernelCase.parse(source).stream()
                        .map(each -> trial.run(harness, each, kind))
                        .toList();
            } finally {
                PendingWrites.finish();
            }
        };
        List<List<String>> cold = process.apply(built, CodeKind.SCALAR);
        assertEquals(cold, process.apply(restore(cache, file), CodeKind.SCALAR));
        assertEquals(Set.of(), passes);

        List<List<String>> fromStoredIr = process.apply(restore(cache, file), CodeKind.VECTOR);
        assertEquals(fromStoredIr, process.apply(restore(cache, file), CodeKind.VECTOR));
        // A kernel that is launched in several ways keeps only the vector code of the last.
        List<KernelCase> cases = KernelCase.parse(source);
        if (cases.stream().map(KernelCase::kernel).distinct().count() == cases.size()) {
            assertEquals(Set.of(), passes);
        }
    }

    private static Unit restore(DiskCache cache, Path file) {
        Unit unit = findUnit(cache, file).found();
        assertNotNull(unit, "the unit was not stored");
        return unit;
    }

    private static CacheEntry<Unit> findUnit(DiskCache cache, Path file) {
        return cache.find(
                List.of(file.toString()),
                Unit.class,
                new ExternalReferences(Frontend.builtIns(), List.of()),
                _ -> true);
    }
}
