package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramTest extends ApiFixture {
    @TempDir
    Path folder;

    @Test
    void aSyntaxErrorIsLocated() {
        Source source = Source.of("bad.cl", "kernel void k(global int *a)\n{\n    a[0] = ;\n}\n");
        BuildException failure = assertThrows(BuildException.class, () -> context.build(source));
        assertEquals("CL_BUILD_PROGRAM_FAILURE", failure.codeName());
        assertEquals(-11, failure.code());
        Diagnostic first = failure.diagnostics().getFirst();
        assertEquals(Diagnostic.Severity.ERROR, first.severity());
        assertEquals(new SourceLocation("bad.cl", 3, 12), first.location());
        assertContains(failure.getMessage(), "bad.cl:3:12: error");
        assertContains(failure.getMessage(), "a[0] = ;");
    }

    @Test
    void aMissingFileIsNamed() {
        Path absent = folder.resolve("absent.cl");
        assertEquals(
                "cannot read " + absent + ": no such file",
                assertThrows(UncheckedIOException.class, () -> Source.file(absent))
                        .getMessage());
        assertContains(
                assertThrows(UncheckedIOException.class, () -> Source.resource(getClass(), "absent.cl"))
                        .getMessage(),
                "dev/cruller/absent.cl");
        assertContains(
                assertThrows(BuildException.class, () -> context.build("#include \"absent.h\""))
                        .rule(),
                "absent.h");
    }

    @Test
    void includesComeFromTheClassPath() {
        assertEquals(42, answer(context.build(Source.resource(getClass(), "sources/answer.cl"))));
        assertEquals(42, answer(context.build(Source.resource(getClass(), "/dev/cruller/sources/answer.cl"))));
    }

    @Test
    void includesComeFromFilesFoldersAndStrings() throws IOException {
        Path elsewhere = Files.createDirectory(folder.resolve("with space"));
        Files.writeString(elsewhere.resolve("far.h"), "#define FAR 20");
        Files.writeString(folder.resolve("near.h"), "#define NEAR 1");
        Path file = Files.writeString(folder.resolve("main.cl"), """
                #include "near.h"
                #include <far.h>
                #include "given.h"
                kernel void answer(global int *out) { *out = NEAR + FAR + GIVEN + (TYPE) 4000 + sizeof(TEXT); }""");
        Source source = Source.file(file)
                .withIncludeFolder(elsewhere)
                .withHeader("given.h", "#define GIVEN 300")
                .withMacro("TYPE", "unsigned int")
                .withMacro("TEXT", "\"a b\"");
        assertEquals(4325, answer(context.build(source)));
    }

    @Test
    void keepsWarnings() {
        Program program = context.build("#warning careful\nkernel void b() {} kernel void a() {}");
        assertEquals(List.of("b", "a"), program.kernelNames());
        assertContains(program.log(), "careful");
        assertEquals(
                Diagnostic.Severity.WARNING, program.diagnostics().getFirst().severity());
        assertRefused("CL_INVALID_KERNEL_NAME", "absent", () -> program.kernel("absent"));
        assertRefused("CL_INVALID_BUILD_OPTIONS", "-bogus", () -> context.build("kernel void a() {}", "-bogus"));
    }

    @Test
    void linksObjectsAndLibraries() {
        Program helper = context.compile(Source.of("int six(void) { return SIX; }"), "-DSIX=6");
        Program user =
                context.compile(Source.of("int six(void); kernel void answer(global int *out) { *out = 7 * six(); }"));
        Program library =
                context.load(context.link(List.of(helper), "-create-library").binary());
        assertEquals(42, answer(context.link(List.of(user, library))));
        BuildException failure = assertThrows(BuildException.class, () -> context.link(List.of(user)));
        assertContains(failure.diagnostics().getFirst().message(), "six");
    }

    @Test
    void aBinaryCarriesItsHeaders() {
        byte[] binary =
                context.build(Source.resource(getClass(), "sources/answer.cl")).binary();
        try (Context other = Context.create()) {
            assertEquals(42, answer(other.load(binary)));
        }
        assertEquals(
                "CL_INVALID_BINARY",
                assertThrows(OpenClException.class, () -> context.load(new byte[64]))
                        .codeName());
    }

    @Test
    void closingAProgramClosesItsKernels() {
        Program program = context.build("kernel void k() {}");
        Kernel kernel = program.kernel("k");
        program.close();
        assertEquals(
                "the kernel is closed",
                assertThrows(IllegalStateException.class, () -> kernel.run(Range.of(1)))
                        .getMessage());
    }

    private static int answer(Program program) {
        int[] out = new int[1];
        program.kernel("answer").run(Range.of(1), out);
        return out[0];
    }
}
