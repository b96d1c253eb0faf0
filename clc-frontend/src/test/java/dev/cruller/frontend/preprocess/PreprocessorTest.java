package dev.cruller.frontend.preprocess;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.frontend.Builds;
import dev.cruller.frontend.options.CompileOptions;
import dev.cruller.frontend.options.Target;
import dev.cruller.ir.Location;
import dev.cruller.ir.build.Diagnostics;
import dev.cruller.ir.build.SourceFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PreprocessorTest {
    static Stream<Builds.Case> expansions() {
        return Builds.cases("preprocess/expansions.txt");
    }

    @ParameterizedTest
    @MethodSource("expansions")
    void expands(Builds.Case example) {
        List<Token> expected =
                Lexer.tokenize(example.expected(), Location.NONE, new Diagnostics(Diagnostics.Warnings.FAIL));
        assertEquals(expected.stream().map(Token::text).toList(), preprocess(example.source(), "", Target.FULL));
    }

    @ParameterizedTest
    @CsvSource({
        "__OPENCL_C_VERSION__, '', 120",
        "__OPENCL_C_VERSION__, -cl-std=CL1.1, 110",
        "__OPENCL_C_VERSION__, -cl-std=CL3.0, 300",
        "__OPENCL_VERSION__, -cl-std=CL1.1, 310",
        "CL_VERSION_2_0, '', 200",
        "__FAST_RELAXED_MATH__, '', __FAST_RELAXED_MATH__",
        "__FAST_RELAXED_MATH__, -cl-fast-relaxed-math, 1",
        "cl_khr_fp64, '', 1",
        "cl_khr_gl_sharing, '', cl_khr_gl_sharing",
        "__opencl_c_pipes, '', __opencl_c_pipes",
        "__opencl_c_pipes, -cl-std=CL3.0, 1",
        "__opencl_c_device_enqueue, -cl-std=CL3.0, 1",
        "X, -DX, 1",
        "X, -DX=1 -UX, X",
        "X, -UX -D X=2, 2",
        "cl_khr_fp16, -U cl_khr_fp16, cl_khr_fp16",
    })
    void optionsDecideTheMacros(String name, String options, String expected) {
        assertEquals(List.of(expected), preprocess(name, options, Target.FULL));
    }

    @Test
    void hidingAnExtensionHidesWhatNeedsIt() {
        List<String> names = List.of(
                "cl_khr_fp64", "__opencl_c_fp64", "DBL_MAX", "M_PI", "__IMAGE_SUPPORT__", "cl_khr_3d_image_writes");
        Target target = Target.FULL.without(List.of("cl_khr_fp64", "__opencl_c_images"));
        assertEquals(names, preprocess(String.join(" ", names), "-cl-std=CL3.0", target));
    }

    @Test
    void floatingConstantsAreTheNearestValues() {
        Map<String, Double> constants = new HashMap<>(Map.of(
                "M_E",
                Math.E,
                "M_PI",
                Math.PI,
                "M_PI_2",
                Math.PI / 2,
                "M_PI_4",
                Math.PI / 4,
                "M_SQRT2",
                Math.sqrt(2),
                "M_SQRT1_2",
                Math.sqrt(0.5),
                "M_LN2",
                Math.log(2),
                "M_LN10",
                Math.log(10)));
        constants.putAll(Map.of(
                "M_LOG2E",
                1 / Math.log(2),
                "M_LOG10E",
                Math.log10(Math.E),
                "M_1_PI",
                1 / Math.PI,
                "M_2_PI",
                2 / Math.PI,
                "M_2_SQRTPI",
                2 / Math.sqrt(Math.PI)));
        constants.forEach((name, value) -> {
            assertEquals(value, Double.parseDouble(value(name)), Math.ulp(value), name);
            assertEquals(value.floatValue(), Float.parseFloat(value(name + "_F")), name);
        });
        assertEquals(Float.MAX_VALUE, Float.parseFloat(value("FLT_MAX")));
        assertEquals(Float.MIN_NORMAL, Float.parseFloat(value("FLT_MIN")));
        assertEquals(Math.ulp(1f), Float.parseFloat(value("FLT_EPSILON")));
        assertEquals(Double.MAX_VALUE, Double.parseDouble(value("DBL_MAX")));
        assertEquals(Double.MIN_NORMAL, Double.parseDouble(value("DBL_MIN")));
        assertEquals(Math.ulp(1.0), Double.parseDouble(value("DBL_EPSILON")));
    }

    @Test
    void dateAndTimeHaveTheirStandardForms() {
        assertTrue(value("__DATE__").matches("\"[A-Z][a-z]{2} [ 1-3]\\d \\d{4}\""));
        assertTrue(value("__TIME__").matches("\"\\d\\d:\\d\\d:\\d\\d\""));
    }

    private static String value(String macro) {
        return String.join(" ", preprocess(macro, "", Target.FULL));
    }

    private static List<String> preprocess(String source, String optionText, Target target) {
        CompileOptions options = Builds.options(optionText);
        Diagnostics diagnostics = new Diagnostics(Diagnostics.Warnings.REPORT);
        Preprocessor preprocessor = new Preprocessor(options.dialect(target), diagnostics);
        options.macros().forEach(preprocessor::apply);
        List<String> texts = Stream.generate(preprocessor.open(SourceFile.of("test.cl", source))::next)
                .takeWhile(token -> !token.isEnd())
                .map(Token::text)
                .toList();
        assertEquals("", diagnostics.log());
        return texts;
    }
}
