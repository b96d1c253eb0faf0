package dev.cruller.frontend.irtext;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.frontend.Builds;
import dev.cruller.ir.Function;
import dev.cruller.ir.Unit;
import dev.cruller.ir.Variable;
import dev.cruller.ir.text.InvalidIrException;
import dev.cruller.ir.text.IrParser;
import dev.cruller.ir.text.IrPrinter;
import dev.cruller.ir.text.IrVerifier;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IrTextTest {
    private static final String SAMPLE = Builds.resource("irtext/version1.ir");

    @Test
    void theSampleOfVersion1ReadsBackAsItIs() {
        Unit unit = IrParser.parse(SAMPLE);
        IrVerifier.verify(unit);
        assertEquals(
                List.of("sum", "elsewhere"),
                unit.functions().stream().map(Function::name).toList());
        assertEquals(
                List.of("table", "other"),
                unit.variables().stream().map(Variable::name).toList());
        assertEquals(SAMPLE, IrPrinter.print(unit));
        assertEquals(
                SAMPLE,
                IrPrinter.print(
                        IrParser.parse("\ufeff; a comment\r\n" + SAMPLE.strip().replace("\n", "\r\n"))));
    }

    @Test
    void compiledCodeReadsBackAsItIs() {
        String source = Builds.resource("parse/syntax.cl")
                + "kernel void k(global float2 *p) { *p = sin(*p); printf(\"%d\", 1); }";
        String text = IrPrinter.print(Builds.unit(Builds.build(source)));
        Unit parsed = IrParser.parse(text);
        IrVerifier.verify(parsed);
        assertEquals(text, IrPrinter.print(parsed));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ir 1                  | ir 2                   | line 1: IR version 2 is unknown
            fadd %9               | fudge %9               | unknown op 'fudge'
            fadd %9               | fadd %99               | '%99' is not defined
            %13: f32              | %12: f32               | '%12' is defined twice
            jump block2(%14, %13) | ``                     | the last block has no terminator
            int] %8, i32 1        | int] %8, i64 1         | expected [I32, I32] -> I32 but found [I32, I64] -> I32
            int] %8, i32 1        | int] %8                | but found [I32] -> I32
            int] %8, i32 1        | int] %14, %8           | operand 0 does not dominate
            %0, %9, f32           | %0, %13, f32           | operand 1 does not dominate
            block2(%14, %13)      | block2(%14)            | block2 takes 2 arguments
            block2(%14, %13)      | block2(%13, %14)       | expected operands [I32, F32]
            block2(%14, %13)      | block0(%0, %1, %2)     | an edge leads to the entry
            branch %10            | branch %8              | expected operands [BOOL]
            return at             | return %8 at           | expected operands []
            add[overflow          | add[division           | the detail does not fit
            i32 5, i32 2          | i32 5                  | expected [POINTER, I32, I32, I32, I32]
            same 0                | same 1                 | struct 1 has not begun
            part[1]               | part[2]                | the detail does not fit
            range_info[global_id 0] | range_info           | the detail does not fit
            unset $t              | unset %0               | must be a variable
            (f64) imported        | (f64) exported         | must have a body
            """)
    void refuses(String original, String replacement, String message) {
        String text = SAMPLE.replace(original, replacement);
        var refusal = assertThrows(InvalidIrException.class, () -> IrVerifier.verify(IrParser.parse(text)));
        assertTrue(refusal.getMessage().contains(message), refusal.getMessage());
    }

    @Test
    void damagedTextGivesAUnitOrAClearError() {
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 2_000; round++) {
            int from = random.nextInt(SAMPLE.length() - 8);
            int at = random.nextInt(SAMPLE.length() - 8);
            String text = SAMPLE.substring(0, at)
                    + SAMPLE.substring(from, from + random.nextInt(8))
                    + SAMPLE.substring(at + random.nextInt(8));
            try {
                IrVerifier.verify(IrParser.parse(text));
            } catch (InvalidIrException e) {
                assertTrue(e.getMessage().startsWith("line ") || e.getMessage().startsWith("@"), e.getMessage());
                refused++;
            }
        }
        assertTrue(refused > 1_000);
    }
}
