package dev.cruller.runtime.program;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cruller.backend.cache.DiskCache;
import dev.cruller.backend.cache.PendingWrites;
import dev.cruller.frontend.options.InvalidOptionsException;
import dev.cruller.frontend.options.Target;
import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.ir.Function;
import dev.cruller.ir.build.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A build is taken from the cache exactly when it would come out the same. Each source names its kernel by a macro. */
@Tag("internals")
class BuildRunnerTest {
    private static final String KERNEL = "kernel void NAME(global float *x) { x[0] = sin(x[1]); }\n";

    @TempDir
    Path entries;

    @TempDir
    Path work;

    private Target target = Target.FULL;

    @BeforeEach
    void needsInternals() {
        assumeTrue(DiskCache.isPossible(), "the JDK's internals are closed");
    }

    @Test
    void theLogAndWarningsComeBack() throws Exception {
        String source = "#warning mind the gap\n" + KERNEL;
        Built cold = build(source, "");
        Built warm = build(source, "");
        assertEquals(stamp(cold), stamp(warm));
        assertTrue(
                warm.result().log().contains("k.cl:1:2: warning: mind the gap"),
                warm.result().log());
        assertEquals(cold.result().log(), warm.result().log());
        assertEquals(cold.result().diagnostics(), warm.result().diagnostics());
        assertNull(build(source, "-Werror").result().unit());
    }

    @Test
    void sourceOptionsAndTargetCount() throws Exception {
        String source = "#ifdef cl_khr_fp64\n#define NAME wide\n#endif\n" + KERNEL;
        assertEquals("wide", name(build(source, "")));
        assertEquals("mild", name(build(source.replace("wide", "mild"), "")));
        assertEquals("other", name(build(source, "-Dwide=other")));
        target = target.without(List.of("cl_khr_fp64"));
        assertEquals("NAME", name(build(source, "")));
    }

    @Test
    void aHeaderCountsByItsBytesAndNotByItsTime() throws Exception {
        String source = "#include \"name.h\"\n" + KERNEL;
        Path header = write("name.h", "#define NAME one");
        var time = Files.getLastModifiedTime(header);
        Built first = build(source, "");
        Files.setLastModifiedTime(write("name.h", "#define NAME two"), time);
        assertEquals("two", name(build(source, "")));
        write("name.h", "#define NAME one");
        assertEquals(stamp(first), stamp(build(source, "")));
        Files.delete(header);
        assertNull(build(source, "").result().unit());
    }

    @Test
    void aHeaderThatTurnsUpEarlierInTheSearchIsNoticed() throws Exception {
        String source = "#include <outer.h>\n#if __has_include(<extra.h>)\n#undef NAME\n#endif\n" + KERNEL;
        write("second/outer.h", "#include <name.h>");
        write("second/name.h", "#define NAME late");
        assertEquals("late", name(build(source, "-I first -I second")));
        write("first/name.h", "#define NAME early");
        assertEquals("early", name(build(source, "-I first -I second")));
        write("second/extra.h", "");
        assertEquals("NAME", name(build(source, "-I first -I second")));
    }

    @Test
    void aBuildThatReadsTheClockIsNotKept() throws Exception {
        for (String clock : List.of("__DATE__", "__TIME__", "PASTE(__TI, ME__)")) {
            Built built = build("#define PASTE(a, b) a##b\nconstant char now[] = " + clock + ";\n" + KERNEL, "");
            assertNotNull(built.result().unit());
            assertNull(built.cache());
        }
        assertEquals(0, entries.toFile().list().length);
    }

    @Test
    void aBinaryFindsTheBuildThatMadeIt() throws Exception {
        String source = "#include \"name.h\"\n" + KERNEL;
        Path header = write("name.h", "#define NAME one");
        Built built = build(source, "-I elsewhere");
        Recipe recipe = new Recipe.Source(
                SourceFile.of("k.cl", source), "-I elsewhere", built.result().headers());
        Files.delete(header);
        Recipe loaded = Binary.decode(new Binary(4, recipe).encode()).recipe();
        assertEquals(stamp(built), stamp(builds().of(loaded, true)));
        assertNotEquals(stamp(built), stamp(builds().of(loaded, false)));
    }

    @Test
    void aLinkIsFoundByItsParts() throws Exception {
        Recipe caller = part("int f(void); kernel void k(global int *x) { *x = f(); }");
        Recipe both = new Recipe.Link("", List.of(caller, part("int f(void) { return 1; }")));
        Built cold = builds().of(both, true);
        Built warm = builds().of(both, true);
        assertEquals(stamp(cold), stamp(warm));
        assertFalse(
                warm.result().unit().kernels().getFirst().function().blocks().isEmpty());
        Built changed = builds().of(new Recipe.Link("", List.of(caller, part("int f(void) { return 2; }"))), true);
        assertNotEquals(stamp(cold), stamp(changed));
        Recipe dated = part("int f(void) { return __TIME__[0]; }");
        assertNull(
                builds().of(new Recipe.Link("", List.of(caller, dated)), true).cache());
    }

    @Test
    void theUnusedFunctionsOfALargeLibraryAreBuiltAgainWhenNeeded() throws Exception {
        StringBuilder library = new StringBuilder();
        for (int i = 0; i < 50; i++) {
            library.append("int f" + i + "(int x) {" + " x = x * x + 1;".repeat(100) + " return x; }\n");
        }
        Recipe part = part(library.toString());
        builds().of(part, false);
        Built warm = builds().of(part, false);
        assertEquals(List.of(), warm.result().unit().functions());

        Recipe link =
                new Recipe.Link("", List.of(part, part("int f7(int); kernel void k(global int *x) { *x = f7(2); }")));
        for (int run = 0; run < 2; run++) {
            Built linked = builds().of(link, true);
            assertEquals(
                    List.of("f7", "k"),
                    linked.result().unit().functions().stream()
                            .map(Function::name)
                            .sorted()
                            .toList());
            assertEquals(
                    51, builds().whole(link, linked, true).unit().functions().size());
        }
    }

    private static Recipe part(String source) {
        return new Recipe.Source(SourceFile.of("part.cl", source), "", Map.of());
    }

    private BuildRunner builds() {
        PendingWrites.finish();
        return new BuildRunner(target, new DiskCache(entries, 1 << 24, "test"));
    }

    private Built build(String source, String options) throws InvalidOptionsException {
        Built built =
                builds().source(SourceFile.of("k.cl", source), options, IncludeResolver.files(work::resolve), true);
        PendingWrites.finish();
        return built;
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(work.resolve(name).getParent());
        return Files.writeString(work.resolve(name), text);
    }

    private static String name(Built built) {
        return built.result().unit().kernels().getFirst().name();
    }

    private static String stamp(Built built) {
        return built.cache().stamp();
    }
}
