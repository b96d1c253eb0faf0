package dev.cruller.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.frontend.Frontend;
import dev.cruller.frontend.options.CompileOptions;
import dev.cruller.frontend.options.InvalidOptionsException;
import dev.cruller.frontend.options.LinkOptions;
import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.ir.Unit;
import dev.cruller.ir.build.BuildResult;
import dev.cruller.ir.build.SourceFile;
import dev.cruller.ir.text.InvalidIrException;
import dev.cruller.ir.text.IrParser;
import dev.cruller.ir.text.IrPrinter;
import dev.cruller.ir.text.IrVerifier;
import dev.cruller.runtime.Extensions;
import dev.cruller.runtime.profile.InvalidProfileException;
import dev.cruller.runtime.profile.Profiles;
import dev.cruller.runtime.program.Binary;
import dev.cruller.runtime.program.BuildRunner;
import dev.cruller.runtime.program.InvalidBinaryException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/** Each method reads one format, and throws unless that gives a sound result or a refusal with a reason. */
final class Readers {
    private Readers() {}

    static void source(byte[] input) {
        try {
            build(input, CompileOptions.parse(input.length % 3 == 0 ? "" : "-cl-std=CL3.0"));
        } catch (InvalidOptionsException e) {
            throw new AssertionError(e);
        }
    }

    static void options(byte[] input) {
        String text = new String(input, UTF_8);
        try {
            build("kernel void k(global int *p) { T t = N + F(1, 2); }".getBytes(UTF_8), CompileOptions.parse(text));
        } catch (InvalidOptionsException e) {
            assertExplained(e.getMessage());
        }
        try {
            LinkOptions.parse(text);
        } catch (InvalidOptionsException e) {
            assertExplained(e.getMessage());
        }
    }

    /** The checksum would stop nearly every input, so it is made right. */
    static void binary(byte[] input) {
        byte[] bytes = input.clone();
        if (bytes.length > Integer.BYTES) {
            CRC32 sum = new CRC32();
            sum.update(bytes, 0, bytes.length - Integer.BYTES);
            ByteBuffer.wrap(bytes).putInt(bytes.length - Integer.BYTES, (int) sum.getValue());
        }
        try {
            check(new BuildRunner(Extensions.ALL, null)
                    .of(Binary.decode(bytes).recipe(), true)
                    .result());
        } catch (InvalidBinaryException | InvalidOptionsException e) {
            assertExplained(e.getMessage());
        }
    }

    static void irText(byte[] input) {
        Unit unit;
        try {
            unit = IrParser.parse(new String(input, UTF_8));
            IrVerifier.verify(unit);
        } catch (InvalidIrException e) {
            assertExplained(e.getMessage());
            return;
        }
        String printed = IrPrinter.print(unit);
        assertEquals(printed, IrPrinter.print(IrParser.parse(printed)));
    }

    static void profile(byte[] input) {
        try {
            Profiles.parse("test.profile", new String(input, UTF_8), Extensions.ALL);
        } catch (InvalidProfileException e) {
            assertExplained(e.getMessage());
        }
    }

    static void assertExplained(String message) {
        assertTrue(message != null && !message.isBlank());
        assertFalse(message.contains("internal compiler error") || message.contains("java.lang."), message);
    }

    private static void build(byte[] source, CompileOptions options) {
        check(Frontend.build(SourceFile.of("test.cl", source), options, Extensions.ALL, IncludeResolver.none()));
    }

    private static void check(BuildResult result) {
        if (result.unit() == null) {
            assertTrue(result.log().contains("error: "), result.log());
            assertExplained(result.diagnostics().getLast().message());
        } else {
            IrVerifier.verify(result.unit());
        }
    }
}
