package dev.cruller.backend.jvm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.classfile.Opcode;
import java.lang.constant.ConstantDescs;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MethodSplitterTest {
    private static final int BUDGET = 400;

    private final Local variable = new Local(ConstantDescs.CD_int);
    private int assignments;

    @Test
    void aMethodThatFitsStaysWhole() {
        Code code = fill(new Code(), 10);
        List<Routine> parts = MethodSplitter.split("m", code.statements(), BUDGET);
        assertEquals(1, parts.size());
        assertEquals(code.statements(), parts.getFirst().body());
    }

    @Test
    void partsFitTheBudgetAndKeepEveryStatementInOrder() {
        Code code = fill(new Code(), 20_000);
        code.either(Exprs.compare(Opcode.IFEQ, variable), fill(new Code(), 50), fill(new Code(), 50));
        fill(code.repeat(new JumpTarget()), 300);
        List<Routine> parts = MethodSplitter.split("m", code.statements(), BUDGET);

        assertEquals(
                IntStream.range(0, assignments).mapToObj(Exprs::literal).toList(),
                reached(parts.getLast().body())
                        .flatMap(each -> each instanceof Stmt.Assign assign ? Stream.of(assign.value()) : null)
                        .toList());
        for (Routine part : parts) {
            int cost = own(part.body()).mapToInt(each -> Cost.of(each, false)).sum();
            assertTrue(cost <= BUDGET * 11 / 10, part.name() + " costs " + cost);
            assertTrue(
                    own(part.body())
                            .allMatch(each -> !(each instanceof Stmt.Call call)
                                    || parts.indexOf(call.routine()) < parts.indexOf(part)),
                    part.name() + " comes before a part that it calls");
        }
    }

    @Test
    void anInnerLoopThatFitsIsNotCut() {
        Code code = new Code();
        Code outer = fill(code.repeat(new JumpTarget()), 200);
        JumpTarget label = new JumpTarget();
        Code inner = fill(outer.repeat(label), 40);
        fill(outer, 200);
        List<Routine> parts = MethodSplitter.split("m", code.statements(), BUDGET);
        assertTrue(reached(parts.getLast().body()).anyMatch(new Stmt.Repeat(label, inner.statements())::equals));
    }

    @Test
    void aJumpOutOfAPartBecomesOneOfItsExits() {
        Code code = new Code();
        JumpTarget end = new JumpTarget();
        Code body = fill(code.labeled(end), 100);
        body.when(Exprs.compare(Opcode.IFEQ, variable)).jump(end);
        fill(body, 100);
        List<Routine> parts = MethodSplitter.split("m", code.statements(), BUDGET);
        for (Routine part : parts) {
            boolean jumps = own(part.body()).anyMatch(new Stmt.Jump(end)::equals);
            assertEquals(jumps ? List.of(end) : List.of(), part.exits(), part.name());
        }
        assertEquals(1, parts.stream().filter(part -> !part.exits().isEmpty()).count());
    }

    @Test
    void ofTwoArmsTheRareOneLeaves() {
        Code code = new Code();
        Code usual = fill(new Code(), 70);
        code.usually(Exprs.compare(Opcode.IFEQ, variable), usual, fill(new Code(), 20));
        Routine whole = MethodSplitter.split("m", code.statements(), BUDGET).getLast();
        Stmt.If choice = assertInstanceOf(Stmt.If.class, whole.body().getFirst());
        assertEquals(usual.statements(), choice.ifTrue());
        assertInstanceOf(Stmt.Call.class, choice.ifFalse().getFirst());
    }

    /** Adds assignments of numbers that count up through the whole test. */
    private Code fill(Code code, int count) {
        for (int i = 0; i < count; i++) {
            code.set(variable, Exprs.literal(assignments++));
        }
        return code;
    }

    private static Stream<Stmt> own(List<Stmt> body) {
        return body.stream()
                .flatMap(each ->
                        Stream.concat(Stream.of(each), each.bodies().stream().flatMap(MethodSplitterTest::own)));
    }

    private static Stream<Stmt> reached(List<Stmt> body) {
        return own(body)
                .flatMap(each ->
                        each instanceof Stmt.Call call ? reached(call.routine().body()) : Stream.of(each));
    }
}
