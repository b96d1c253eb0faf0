package dev.cruller.frontend.parse;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.cruller.frontend.Builds;
import dev.cruller.frontend.ast.Declaration;
import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SourceParserTest {
    static Stream<Builds.Case> errors() {
        return Builds.cases("parse/errors.txt");
    }

    @ParameterizedTest
    @MethodSource("errors")
    void reports(Builds.Case example) {
        String messages = Builds.build(example.source()).diagnostics().stream()
                .map(message -> message.toString().replace("test.cl:", ""))
                .collect(Collectors.joining("\n"));
        assertEquals(example.expected(), messages);
    }

    @Test
    void readsEveryForm() {
        assertEquals(
                1,
                Builds.unit(Builds.build(Builds.resource("parse/syntax.cl")))
                        .kernels()
                        .size());
    }

    @Test
    void elseBelongsToTheNearestIf() {
        var function = (Declaration.FunctionDefinition)
                parse("void f() { if (a) if (b) ; else ; }").getFirst();
        var outer = (Statement.If) function.body().statements().getFirst();
        assertNull(outer.ifFalse());
        assertNotNull(((Statement.If) outer.ifTrue()).ifFalse());
    }

    @Test
    void contractionFollowsThePragmaToTheEndOfItsBlock() {
        List<Declaration> functions = parse("""
                void a() { x + y; }
                void b() { _Pragma("OPENCL FP_CONTRACT OFF") x + y; }
                void c() { x + y; }
                #pragma OPENCL FP_CONTRACT OFF
                void d() { x + y; }
                #pragma OPENCL FP_CONTRACT DEFAULT
                void e() { x + y; }
                """);
        List<Boolean> states = functions.stream()
                .map(function -> ((Declaration.FunctionDefinition) function)
                        .body()
                        .statements()
                        .getFirst())
                .map(statement -> ((Expression.Binary) ((Statement.Evaluate) statement).expression()).mayContract())
                .toList();
        assertEquals(List.of(true, false, true, false, true), states);
    }

    /** Any other decision would be predicted adaptively, which is slow in a new JVM and may scan far ahead. */
    @Test
    void onlyTheDanglingElseNeedsMoreThanOneToken() {
        var analyzer = new org.antlr.v4.runtime.atn.LL1Analyzer(OpenClC._ATN);
        List<String> conflicts = new ArrayList<>();
        for (var decision : OpenClC._ATN.decisionToState) {
            Set<Integer> seen = new HashSet<>();
            for (var alternative : analyzer.getDecisionLookahead(decision)) {
                for (int type : alternative.toList()) {
                    if (!seen.add(type)) {
                        conflicts.add(OpenClC.VOCABULARY.getSymbolicName(type));
                    }
                }
            }
        }
        assertEquals(List.of("ELSE"), conflicts);
    }

    private static List<Declaration> parse(String source) {
        return SourceParser.parseBuiltIn("test.cl", source, Map.of(), name -> false)
                .declarations();
    }
}
