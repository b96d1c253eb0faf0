package dev.cruller.backend.jvm;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes the bytecode of one routine. */
final class MethodWriter {
    /** Where the routines are. */
    interface Linker {
        /** Writes a call that takes its argument from the stack and leaves an int. */
        void call(CodeBuilder code, Routine routine);
    }

    private final CodeBuilder code;
    private final Routine routine;
    private final Linker linker;
    private final ExprWriter expressions;
    private final Map<JumpTarget, Label> labels = new HashMap<>();
    private final Set<JumpTarget> jumpedTo = new HashSet<>();
    private boolean reachable = true;

    private MethodWriter(CodeBuilder code, Routine routine, Linker linker, Map<Local, Integer> slots) {
        this.code = code;
        this.routine = routine;
        this.linker = linker;
        this.expressions = new ExprWriter(code, slots);
    }

    static void write(CodeBuilder code, Routine routine, Local parameter, Linker linker, boolean checksNulls) {
        List<Stmt> placed = Invariants.place(routine.body());
        List<Stmt> body = checksNulls ? NullChecks.place(placed) : placed;
        MethodWriter writer = new MethodWriter(code, routine, linker, Slots.assign(parameter, body));
        if (Trees.firstLine(body) instanceof Stmt.Line first) {
            writer.write(first);
        }
        writer.write(body);
        if (writer.reachable) {
            code.iconst_0().ireturn();
        }
    }

    private void write(List<Stmt> statements) {
        for (int i = 0; reachable && i < statements.size(); i++) {
            write(statements.get(i));
        }
    }

    private void write(Stmt statement) {
        switch (statement) {
            case Stmt.Assign assign -> {
                expressions.push(assign.value());
                expressions.store(assign.target());
            }
            case Stmt.Do effect -> expressions.push(effect.effect());
            case Stmt.Put put -> {
                expressions.pushOperands(put.field());
                expressions.push(put.value());
                code.putfield(
                        put.field().owner(), put.field().name(), put.field().type());
            }
            case Stmt.Line line -> code.lineNumber(line.number());
            case Stmt.If choice -> writeChoice(choice);
            case Stmt.Labeled labeled -> {
                Label end = code.newLabel();
                labels.put(labeled.label(), end);
                write(labeled.body());
                code.labelBinding(end);
                reachable |= jumpedTo.contains(labeled.label());
            }
            case Stmt.Repeat repeat -> {
                labels.put(repeat.label(), code.newBoundLabel());
                write(repeat.body());
            }
            case Stmt.Jump jump -> {
                jump(jump.label());
                reachable = false;
            }
            case Stmt.Throw failure -> {
                expressions.push(failure.exception());
                code.athrow();
                reachable = false;
            }
            case Stmt.Call call -> writeCall(call.routine());
        }
    }

    private void writeChoice(Stmt.If choice) {
        Label otherwise = code.newLabel();
        Label end = code.newLabel();
        expressions.jumpUnless(choice.condition(), otherwise);
        write(choice.ifTrue());
        boolean trueGoesOn = reachable;
        if (trueGoesOn && !choice.ifFalse().isEmpty()) {
            code.goto_(end);
        }
        code.labelBinding(otherwise);
        reachable = true;
        write(choice.ifFalse());
        code.labelBinding(end);
        reachable |= trueGoesOn;
    }

    private void jump(JumpTarget label) {
        Label target = labels.get(label);
        jumpedTo.add(label);
        if (target != null) {
            code.goto_(target);
        } else {
            code.loadConstant(routine.exits().indexOf(label) + 1).ireturn();
        }
    }

    private void writeCall(Routine callee) {
        code.aload(0);
        linker.call(code, callee);
        for (int i = 0; i < callee.exits().size(); i++) {
            Label other = code.newLabel();
            code.dup().loadConstant(i + 1).if_icmpne(other).pop();
            jump(callee.exits().get(i));
            code.labelBinding(other);
        }
        code.pop();
        // The verifier would follow the way on from a part that never takes it, into code that reads unset variables.
        if (!Trees.canRunOffEnd(callee.body())) {
            code.aconst_null().athrow();
            reachable = false;
        }
    }
}
