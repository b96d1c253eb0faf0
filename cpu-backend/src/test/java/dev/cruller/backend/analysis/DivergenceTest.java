package dev.cruller.backend.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cruller.backend.ssa.Canonicalize;
import dev.cruller.ir.Function;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.text.IrParser;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each case is the body of a function, and the shape of the value that it returns. */
class DivergenceTest {
    private static final String START = """
            function @f() -> (i64) internal {
            entry:
              %x: i64 = range_info[global_id 0]
              %y: i64 = range_info[global_id 1]
              %n: i64 = argument[0]
            """;

    private static final String JOIN = """
              %c: bool = lt_s SUBJECT, i64 5
              branch %c, then, join(i64 1)
            then:
              jump join(i64 2)
            join(%result: i64):
              return %result
            """;

    private static final String LOOP = """
              jump head(i64 0)
            head(%i: i64):
              %next: i64 = add %i, i64 1
              %more: bool = lt_s %next, SUBJECT
              branch %more, head(%next), exit
            exit:
              return %i
            """;

    @Test
    void linearFunctionsOfTheFirstIdStepEvenly() {
        assertEquals(new Shape(true, 11), inLanes("""
                  %scaled: i64 = mul %x, i64 3
                  %bytes: i64 = shl %scaled, i64 2
                  %moved: i64 = add %bytes, %n
                  %result: i64 = sub %moved, %x
                  return %result
                """));
    }

    @Test
    void anUnknownFactorOrAWideningMakesAValueVarying() {
        assertEquals(Shape.VARYING, inLanes("%result: i64 = mul %x, %n\nreturn %result"));
        assertEquals(Shape.VARYING, inLanes("%low: i32 = truncate %x\n%result: i64 = extend_s %low\nreturn %result"));
    }

    @Test
    void theSecondIdIsUniformInLanesButNotInAGroup() {
        assertEquals(Shape.UNIFORM, inLanes("return %y"));
        assertEquals(Shape.VARYING, shape("return %y", Divergence.Across.GROUP));
        assertEquals(Shape.UNIFORM, shape("return %x", Divergence.Across.ONE));
    }

    @Test
    void constantsThatMeetAfterAVaryingBranchVary() {
        assertEquals(Shape.VARYING, inLanes(JOIN.replace("SUBJECT", "%x")));
        assertEquals(Shape.UNIFORM, inLanes(JOIN.replace("SUBJECT", "%n")));
    }

    @Test
    void aCounterVariesAfterALoopThatWorkItemsLeaveAtDifferentTimes() {
        assertEquals(Shape.VARYING, inLanes(LOOP.replace("SUBJECT", "%x")));
        assertEquals(Shape.UNIFORM, inLanes(LOOP.replace("SUBJECT", "%n")));
    }

    @Test
    void aLoadFromOneAddressIsUniformUnlessTheMemoryIsPrivate() {
        String load = """
                  %object: i32 = argument[1]
                  %p: pointer = pointer %object, %n
                  %result: i64 = load[i64 1 SPACE 8] %p
                  return %result
                """;
        assertEquals(Shape.UNIFORM, inLanes(load.replace("SPACE", "global")));
        assertEquals(Shape.VARYING, inLanes(load.replace("SPACE", "private")));
    }

    private static Shape inLanes(String body) {
        return shape(body, Divergence.Across.LANES);
    }

    private static Shape shape(String body, Divergence.Across across) {
        Function function = IrParser.parse(START + body + "\n}").functions().getFirst();
        Graph graph = Canonicalize.run(function);
        Divergence divergence = new Divergence(function, Nesting.of(graph), List.of(), across, new ObjectTable());
        return graph.order().stream()
                .flatMap(block -> block.terminator() instanceof Terminator.Return exit ? exit.values().stream() : null)
                .map(divergence::shape)
                .findFirst()
                .orElseThrow();
    }
}
