package dev.cruller.frontend.options;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            -I inc                 | inc
            -Iinc                  | inc
            -I "a b/inc"           | a b/inc
            -I"a b/inc"            | a b/inc
            "-Ia b/inc"            | a b/inc
            -I 'a b/inc'           | a b/inc
            -I a\\ b               | a b
            -I /home/o'neil        | /home/o'neil
            -I C:\\sdk\\inc        | C:\\sdk\\inc
            -I "C:\\my sdk\\" -w   | C:\\my sdk\\
            """)
    void includeFoldersLoseTheirQuotes(String options, String folder) throws InvalidOptionsException {
        assertEquals(List.of(folder), CompileOptions.parse(options).includeFolders());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            -DX                    | X    | 1
            -D X=                  | X    | ``
            -DX=a==b               | X    | a==b
            -D T="unsigned int"    | T    | unsigned int
            -D "T=unsigned int"    | T    | unsigned int
            -D T='unsigned int'    | T    | unsigned int
            -DF(x)=G(x)            | F(x) | G(x)
            -DS=\\"text\\"         | S    | "text"
            -DS="\\"two words\\""  | S    | "two words"
            -DS='"two words"'      | S    | "two words"
            -DC='a'                | C    | 'a'
            -DC=' '                | C    | ' '
            -DC='\\n'              | C    | '\\n'
            """)
    void definitionsKeepTheirValues(String options, String name, String body) throws InvalidOptionsException {
        assertEquals(
                List.of(new MacroOption(name, body)),
                CompileOptions.parse(options).macros());
    }

    @Test
    void anyWhiteSpaceSeparates() throws InvalidOptionsException {
        CompileOptions options = CompileOptions.parse(" \t-cl-mad-enable\r\n-cl-std=CL2.0  -O3 -Wall -w\0");
        assertEquals(Set.of(Flag.MAD_ENABLE, Flag.NO_WARNINGS), options.flags());
        assertEquals(LanguageVersion.CL_2_0, options.version());
        assertEquals(CompileOptions.DEFAULT, CompileOptions.parse(""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-invalid-", "file.cl", "-D", "-I", "1X", "CL9.9", "CLC++", "-create-library", "\"open"})
    void aBadOptionIsNamed(String culprit) {
        String option =
                culprit.startsWith("CL") ? "-cl-std=" + culprit : culprit.startsWith("1") ? "-D" + culprit : culprit;
        var refusal = assertThrows(InvalidOptionsException.class, () -> CompileOptions.parse("-w " + option));
        assertTrue(refusal.getMessage().contains("'" + culprit + "'"), refusal.getMessage());
    }

    @Test
    void linkingHasItsOwnOptions() throws InvalidOptionsException {
        assertTrue(LinkOptions.parse("-create-library -enable-link-options").createLibrary());
        assertEquals(
                new LinkOptions(false, false, Set.of(Flag.NO_SIGNED_ZEROS)), LinkOptions.parse("-cl-no-signed-zeroes"));
        assertThrows(InvalidOptionsException.class, () -> LinkOptions.parse("-enable-link-options"));
        assertThrows(InvalidOptionsException.class, () -> LinkOptions.parse("-DX"));
    }
}
