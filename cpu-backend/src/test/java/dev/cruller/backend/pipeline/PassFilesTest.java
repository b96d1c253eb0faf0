package dev.cruller.backend.pipeline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.backend.Harness;
import dev.cruller.backend.analysis.Facts;
import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.instrument.Instrumenter;
import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Cancellation;
import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.CodeSettings;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.SetBytes;
import dev.cruller.backend.opt.Assumptions;
import dev.cruller.backend.opt.Variant;
import dev.cruller.backend.ssa.Clone;
import dev.cruller.backend.vectorize.Vectorizer;
import dev.cruller.findings.Check;
import dev.cruller.findings.Place;
import dev.cruller.frontend.Frontend;
import dev.cruller.ir.Function;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Unit;
import dev.cruller.ir.text.IrParser;
import dev.cruller.ir.text.IrPrinter;
import dev.cruller.ir.text.IrVerifier;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs each pass alone, from IR to IR. The README beside the files gives their format. */
class PassFilesTest {
    private static final Path ROOT = Path.of("src/test/resources/passes");
    private static final Pattern BEFORE = Pattern.compile("^; after: (.*)$", Pattern.MULTILINE);
    private static final int LANES = 8;

    @TestFactory
    Stream<DynamicTest> everyPass() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Pass pass : Pass.values()) {
            List<String> parts =
                    List.of(Files.readString(ROOT.resolve(pass.label() + ".ir")).split("(?m)^; case: "));
            assertTrue(parts.size() > 1, pass.label() + " has no case");
            for (String text : parts.subList(1, parts.size())) {
                int title = text.indexOf('\n');
                tests.add(DynamicTest.dynamicTest(
                        pass.label() + ": " + text.substring(0, title),
                        () -> check(pass, parts.getFirst(), text.substring(title))));
            }
        }
        return tests.stream();
    }

    private static void check(Pass pass, String shared, String text) {
        String[] sides = text.split("(?m)^; gives\\R", 2);
        Unit input = IrParser.parse(shared + sides[0]);
        List<Function> results = run(pass, input, sides[0]);
        List<Function> expected =
                IrParser.parse(shared + sides[sides.length - 1]).functions();
        for (int i = 0; i < results.size(); i++) {
            IrVerifier.verify(results.get(i));
            assertEquals(normalised(expected.get(i)), normalised(results.get(i)));
        }
    }

    private static List<Function> run(Pass pass, Unit input, String text) {
        ObjectTable objects = new ObjectTable();
        input.variables().forEach(objects::number);
        List<Argument> arguments = new ArrayList<>();
        for (KernelSignature kernel : input.kernels()) {
            for (KernelParameter parameter : kernel.parameters()) {
                boolean byValue = parameter.kind() == KernelParameter.Kind.VALUE;
                arguments.add(byValue ? new Argument.Bytes(MemorySegment.NULL) : Argument.Memory.NULL);
            }
        }
        Set<CodeSettings.MathOption> math = Stream.of(CodeSettings.MathOption.values())
                .filter(option -> text.contains("; math: " + option))
                .collect(Collectors.toSet());
        CodeSettings settings = new CodeSettings(
                !text.contains("; unoptimised"), math, text.contains("; worst precision"), Frontend.builtIns());
        Pipeline pipeline =
                new Pipeline(settings, checks(text, input.functions().getFirst()), Pipeline.Observer.NONE);
        PassRun work = new PassRun(pipeline, new Assumptions(new Variant(arguments), Facts.NONE, objects));
        input.kernels().forEach(work::of);
        Function function = input.functions().getFirst();
        IrVerifier.verify(function);
        Matcher before = BEFORE.matcher(text);
        while (before.find()) {
            function = Pass.labelled(before.group(1)).run(function, work).getFirst();
        }
        if (!pass.takes(Pass.Subject.VECTOR_CODE)) {
            return pass.run(function, work);
        }
        work.of(new Vectorizer(function, List.of(), objects, Facts.NONE, Facts.NONE.limits(), LANES));
        return pass.run(function, work);
    }

    private static Instrumentation checks(String text, Function function) {
        Set<Check> checks = Stream.of(Check.values())
                .filter(check -> text.contains("; check: " + check.name()))
                .collect(Collectors.toSet());
        if (checks.isEmpty()) {
            return Instrumentation.NONE;
        }
        Checking checking = new Checking(
                checks,
                _ -> {},
                List.of(),
                _ -> Checking.Rights.READ_WRITE,
                new SetBytes(),
                null,
                null,
                _ -> Place.NOWHERE);
        Launch launch = new Launch(Harness.range(1, 1), List.of(), 1, 1, null, new Cancellation(), _ -> {}, null);
        KernelSignature kernel = new KernelSignature("k", function, List.of(), "", List.of(), 0, true, false);
        return new Instrumenter(new CheckPlan(kernel, checking), launch.checked(checking), Frontend.builtIns());
    }

    /** A copy has its blocks in one order, and the printer numbers the values. */
    private static String normalised(Function function) {
        return IrPrinter.print(Clone.of(function));
    }
}
