package dev.cruller.frontend.parse;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.cruller.frontend.Builds;
import dev.cruller.frontend.ast.Declaration;
import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.Statement;
import dev.cruller.frontend.options.Dialect;
import dev.cruller.frontend.preprocess.Preprocessor;
import dev.cruller.frontend.preprocess.TokenSource;
import dev.cruller.ir.build.Diagnostics;
import dev.cruller.ir.build.SourceFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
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

    @Test
    void tokensAreReadOnlyAsTheyAreNeeded() {
        Diagnostics diagnostics = new Diagnostics(Diagnostics.Warnings.REPORT);
        SourceParser parser = parser("int a;\nint b;\n#error later\nint c;", diagnostics);
        assertNotNull(parser.next());
        assertEquals("", diagnostics.log());
    }

    /** The preprocessor runs inside the parser's rules, which must not add to what stopped it. */
    @Test
    void aFatalErrorMayComeAtAnyToken() {
        String[] words = ("typedef enum E { A , B } T ; void f ( T ( t ) , int a [ 2 ] ) { for ( int i = 0 ; ; )"
                        + " if ( i ) { T x = ( T ) i ; } else __attribute__ ( ( unused ) ) while ( i ) ; }")
                .split(" ", -1);
        for (int count = 0; count <= words.length; count++) {
            String start = String.join(" ", List.of(words).subList(0, count));
            assertEquals(
                    List.of("test.cl:2:1: error: unterminated comment"),
                    Builds.build(start + "\n/*").diagnostics().stream()
                            .map(Object::toString)
                            .toList(),
                    start);
        }
    }

    private static List<Declaration> parse(String source) {
        SourceParser parser = parser(source, new Diagnostics(Diagnostics.Warnings.FAIL));
        return Stream.iterate(parser.next(), Objects::nonNull, _ -> parser.next())
                .toList();
    }

    private static SourceParser parser(String source, Diagnostics diagnostics) {
        TokenSource tokens = new Preprocessor(Dialect.BUILT_IN, diagnostics).open(SourceFile.of("test.cl", source));
        return new SourceParser(tokens, Dialect.BUILT_IN, name -> false, diagnostics);
    }
}
