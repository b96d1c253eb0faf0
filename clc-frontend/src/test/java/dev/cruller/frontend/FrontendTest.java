package dev.cruller.frontend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.frontend.options.Target;
import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.ir.build.BuildResult;
import dev.cruller.ir.build.SourceFile;
import dev.cruller.ir.text.IrPrinter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FrontendTest {
    private static final String CLEAN = """
            #define TWICE(x) \\
                (2 * (x))
            // caf\u00e9
            kernel void k(global int *out) {
                out[0] = TWICE(__LINE__); /* na\u00efve */
            }
            """;

    @Test
    void sourceBuildsHoweverItWasSaved() {
        String expected = IrPrinter.print(Builds.unit(Builds.build(CLEAN)));
        List<byte[]> variants = new ArrayList<>(List.of(CLEAN.getBytes(StandardCharsets.ISO_8859_1)));
        for (String text : List.of(
                "\ufeff" + CLEAN,
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                CLEAN.replace("\\\n", "\\ \t\r\n"),
                CLEAN.strip(),
                CLEAN.strip() + " // end",
                CLEAN + "\0",
                CLEAN + "\ufeff\u00a0\032")) {
            variants.add(text.getBytes(StandardCharsets.UTF_8));
        }
        for (byte[] bytes : variants) {
            assertEquals(
                    expected,
                    IrPrinter.print(Builds.unit(build(SourceFile.of("test.cl", bytes), "", IncludeResolver.none()))));
        }
    }

    @Test
    void aBugIsAFailedBuildThatSaysSo() {
        BuildResult result = build(SourceFile.of("test.cl", "#include <a.h>"), "", _ -> {
            throw new AssertionError("oops");
        });
        assertNull(result.unit());
        assertTrue(result.log().contains("a bug in Cruller: java.lang.AssertionError: oops"), result.log());
    }

    @Test
    void utf16IsRefusedByName() {
        SourceFile source = SourceFile.of("test.cl", CLEAN.getBytes(StandardCharsets.UTF_16));
        assertTrue(build(source, "", IncludeResolver.none()).log().contains("UTF-16"));
    }

    @Test
    void theLogShowsLineCaretAndMacroTrail() {
        BuildResult result = Builds.build("""
                #define INNER(x) (x + missing)
                #define OUTER INNER(1)
                int f() {
                \treturn /* \u00e9 */ OUTER;\r
                }
                """);
        assertNull(result.unit());
        assertEquals("""
                \treturn /* \u00e9 */ OUTER;
                \t               ^
                test.cl:2:15: note: expanded from macro 'OUTER'
                #define OUTER INNER(1)
                              ^
                test.cl:1:23: note: expanded from macro 'INNER'
                #define INNER(x) (x + missing)
                                      ^
                """, result.log().substring(result.log().indexOf('\n') + 1));
        assertTrue(result.log().startsWith("test.cl:4:18: error: "), result.log());
    }

    @Test
    void aLongLineIsCutAroundTheCaret() {
        List<String> log = Builds.build(";".repeat(5000) + "@" + ";".repeat(5000))
                .log()
                .lines()
                .toList();
        assertTrue(log.get(1).length() < 200);
        assertEquals(log.get(1).indexOf('@'), log.get(2).indexOf('^'));
    }

    @Test
    void warningsCanBeHiddenOrMadeErrors() {
        String source = "#warning careful\n";
        assertNotNull(Builds.build(source).unit());
        assertTrue(Builds.build(source).log().startsWith("test.cl:1:2: warning: careful"));
        assertEquals("", Builds.build(source, "-w").log());
        assertNull(Builds.build(source, "-Werror").unit());
        assertNotNull(Builds.build(source, "-Werror -w").unit());
    }

    @Test
    void definitionsFromOptionsReachTheSource() {
        String source = """
                #define G(...) (__VA_ARGS__ + 1)
                _Static_assert((T)-1 > 0 && X == 1 && F(2) == 3, "");
                """;
        assertEquals(
                "",
                Builds.build(source, "-cl-std=CL1.1 -D T=\"unsigned int\" -DX=1 -DF(x)=G(x)")
                        .log());
    }

    @Test
    void headersAreFoundAndRecorded(@TempDir Path folder) throws IOException {
        Path include = Files.createDirectories(folder.resolve("a b/inc"));
        Files.writeString(
                include.resolve("outer.h"), "\ufeff#pragma once\r\n#include \"../near.h\"\r\nenum { OUTER };");
        Files.writeString(folder.resolve("a b/near.h"), "enum { NEAR = __INCLUDE_LEVEL__ };");
        Files.writeString(include.resolve("probed.h"), "");
        SourceFile source = SourceFile.of("test.cl", """
                #define NAME <outer.h>
                #include NAME
                #include "./outer.h"
                #if __has_include(<probed.h>)
                kernel void k(global int *out) { *out = OUTER + NEAR; }
                #endif
                _Static_assert(NEAR == 2, "");
                """);
        String options = "-I\"" + include + "\"";
        BuildResult first = build(source, options, IncludeResolver.files(Path::of));
        BuildResult again = build(source, options, IncludeResolver.recorded(first.headers()));
        assertEquals(1, Builds.unit(first).kernels().size());
        assertEquals(IrPrinter.print(Builds.unit(first)), IrPrinter.print(Builds.unit(again)));
    }

    @Test
    void embeddedHeadersComeBeforeFolders(@TempDir Path folder) throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("lib")).resolve("a.h"), "#error wrong header");
        IncludeResolver embedded = IncludeResolver.embedded(Map.of(
                "lib/a.h", "#include \"b.h\"".getBytes(StandardCharsets.UTF_8),
                "./lib/b.h", "kernel void k() {}".getBytes(StandardCharsets.UTF_8)));
        SourceFile source = SourceFile.of("test.cl", "#include <lib/a.h>");
        BuildResult result = build(source, "-I \"" + folder + "\"", embedded.or(IncludeResolver.files(Path::of)));
        assertEquals("k", Builds.unit(result).kernels().getFirst().name());
    }

    @Test
    void headersComeFromTheClassPath() {
        SourceFile source = SourceFile.of("dev/cruller/frontend/irtext/main.cl", "#include \"../parse/syntax.cl\"");
        BuildResult result = build(source, "", IncludeResolver.classPath(FrontendTest.class.getClassLoader()));
        assertEquals("statements", Builds.unit(result).kernels().getFirst().name());
    }

    @Test
    void aBugIsAFailedBuild() {
        BuildResult result = build(SourceFile.of("test.cl", "#include <a.h>"), "", path -> {
            throw new IllegalStateException("broken");
        });
        assertNull(result.unit());
        assertTrue(result.log().contains("bug in Cruller") && result.log().contains("broken"), result.log());
    }

    @Test
    void anInterruptIsKeptForTheCaller() {
        Thread.currentThread().interrupt();
        BuildResult result = Builds.build(CLEAN);
        assertTrue(Thread.interrupted());
        assertNotNull(result.unit());
    }

    private static BuildResult build(SourceFile source, String options, IncludeResolver includes) {
        return Frontend.build(source, Builds.options(options), Target.FULL, includes);
    }
}
