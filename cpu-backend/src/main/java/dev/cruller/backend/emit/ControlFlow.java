package dev.cruller.backend.emit;

import dev.cruller.backend.analysis.Divergence;
import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.Loop;
import dev.cruller.backend.analysis.LoopExits;
import dev.cruller.backend.analysis.Nest;
import dev.cruller.backend.emit.value.EmittedValues;
import dev.cruller.backend.emit.value.ItemPosition;
import dev.cruller.backend.emit.value.Mask;
import dev.cruller.backend.emit.value.ScalarArithmetic;
import dev.cruller.backend.emit.value.Vectors;
import dev.cruller.backend.exec.Site;
import dev.cruller.backend.hotspot.LaneOp;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.jvm.JumpTarget;
import dev.cruller.backend.jvm.Local;
import dev.cruller.backend.jvm.Stmt;
import dev.cruller.backend.vectorize.PreparedFunction;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Location;
import dev.cruller.ir.Op;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.lang.classfile.Opcode;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Emits the control flow of one function. A uniform branch stays a branch. A varying one runs both arms in turn, each
 * under its mask. Lanes that reach a masked join add themselves to its mask and wait, while the code goes on with
 * whatever else is pending.
 */
final class ControlFlow {
    /** An arm with no more instructions than this runs without asking whether any lane takes it. */
    private static final int MOST_SPECULATED = 8;

    private static final int ITERATIONS_PER_POLL = 1024;
    private static final int LONG_COUNT = 1 << 16;

    /**
     * Who runs a piece of code, and what comes after it.
     *
     * @param mask null for all lanes; never empty, except in a speculated arm
     * @param pending where the next waiting lanes are taken up
     */
    private record Context(@Nullable Mask mask, JumpTarget pending, int loopDepth) {
        Context with(@Nullable Mask active, JumpTarget next) {
            return new Context(active, next, loopDepth);
        }
    }

    /** What an edge to a join or a loop header does. */
    private interface Arrival {
        void emit(Code code, Edge edge, Context context);
    }

    private final Emission emission;
    private final Vectors vectors;
    private final Graph graph;
    private final Divergence divergence;
    private final EmittedValues values;
    private final Instructions instructions;
    private final Joins joins;
    private final SourceLines lines;
    private final Map<Block, Arrival> arrivals = new HashMap<>();
    private final Set<Block> reached = new HashSet<>();
    private final JumpTarget end = new JumpTarget();
    private final Nest nest;

    ControlFlow(Emission emission, PreparedFunction function, ItemPosition item) {
        this.emission = emission;
        vectors = emission.vectors;
        graph = function.graph();
        nest = function.nest();
        divergence = function.divergence();
        values = new EmittedValues(vectors, function);
        instructions = new Instructions(emission, values, item);
        joins = new Joins(vectors, values);
        lines = new SourceLines(graph.order().getFirst().function().location());
    }

    void emitRegion(Code code, @Nullable Mask mask) {
        emit(code.labeled(end), nest, new Context(mask, end, 0));
    }

    void emitCallee(Code code, boolean isMasked) {
        emitRegion(code, instructions.receive(code, graph.order().getFirst().parameters(), isMasked));
    }

    private void emit(Code code, Nest current, Context context) {
        switch (current) {
            case Nest.Straight straight -> {
                int line = 0;
                for (Instruction instruction : straight.block().instructions()) {
                    if (instruction.location().line() != line) {
                        line = instruction.location().line();
                        lines.mark(code, instruction.location());
                    }
                    instructions.emit(code, instruction, context.mask());
                }
                lines.mark(code, straight.block().terminator().location());
                emit(code, straight.next(), context);
            }
            case Nest.Enter enter -> {
                joins.move(code, enter.edge(), null);
                if (graph.loopHeadedBy(enter.edge().target()) == null) {
                    joins.arrive(code, enter.edge().target());
                }
                emit(code, enter.next(), context);
            }
            case Nest.Goto jump ->
                Objects.requireNonNull(arrivals.get(jump.edge().target())).emit(code, jump.edge(), context);
            case Nest.If choice -> choose(code, choice, context);
            case Nest.Scope scope -> scope(code, scope, context);
            case Nest.Cycle cycle -> cycle(code, cycle, context);
            case Nest.End last -> finish(code, last.terminator(), context);
        }
    }

    private void finish(Code code, Terminator terminator, Context context) {
        if (terminator instanceof Terminator.Return exit) {
            instructions.giveBack(code, exit.values());
            code.jump(end);
        } else {
            fail(code, "trap", terminator.location(), context);
        }
    }

    private void fail(Code code, String method, Location location, Context context) {
        Expr site = emission.frame.site(Site.at(location));
        ClassDesc exception = Exprs.describe(RuntimeException.class);
        code.add(new Stmt.Throw(
                Exprs.call(method, exception, emission.frame.frame, site, Mask.firstLane(context.mask()))));
    }

    private void choose(Code code, Nest.If choice, Context context) {
        if (divergence.isUniform(choice.condition())) {
            emit(code.when(values.condition(choice.condition())), choice.ifTrue(), context);
            emit(code, choice.ifFalse(), context);
            return;
        }
        Mask condition = values.mask(code, choice.condition());
        // The arm that goes round the loop comes last, when no other lanes need the old iteration's values.
        boolean trueFirst = divergence.splits(choice)
                ? !divergence.continuesLoop(choice.ifTrue())
                : divergence.isDeadEnd(choice.ifTrue());
        Nest second = trueFirst ? choice.ifFalse() : choice.ifTrue();
        JumpTarget afterFirst = new JumpTarget();
        Code first = code.labeled(afterFirst);
        arm(
                first,
                trueFirst ? choice.ifTrue() : choice.ifFalse(),
                narrow(first, context, condition, trueFirst, afterFirst));
        if (divergence.splits(choice)) {
            arm(code, second, narrow(code, context, condition, !trueFirst, context.pending()));
            code.jump(context.pending());
        } else {
            emit(code, second, context);
        }
    }

    private Context narrow(Code code, Context context, Mask condition, boolean holds, JumpTarget pending) {
        Mask outer = context.mask();
        if (outer == null) {
            return context.with(
                    holds ? condition : Mask.of(vectors, code, i -> vectors.not(condition.part(i))), pending);
        }

        return context.with(
                Mask.of(
                        vectors,
                        code,
                        i -> holds
                                ? vectors.logic(LaneOp.AND, outer.part(i), condition.part(i))
                                : vectors.andNot(outer.part(i), condition.part(i))),
                pending);
    }

    private void arm(Code code, Nest arm, Context context) {
        boolean speculated = !divergence.continuesLoop(arm) && isCheap(arm, MOST_SPECULATED);
        emit(
                speculated
                        ? code
                        : code.when(Objects.requireNonNull(context.mask()).any()),
                arm,
                context);
    }

    private static boolean isCheap(Nest arm, int budget) {
        if (arm instanceof Nest.Straight straight) {
            List<Instruction> body = straight.block().instructions();
            for (Instruction instruction : body) {
                if (!Instructions.canSpeculate(instruction)) {
                    return false;
                }
            }
            return body.size() <= budget && isCheap(straight.next(), budget - body.size());
        }
        return arm instanceof Nest.Enter enter ? isCheap(enter.next(), budget) : arm instanceof Nest.Goto;
    }

    private void scope(Code code, Nest.Scope scope, Context context) {
        Block join = scope.join();
        JumpTarget after = new JumpTarget();
        if (!divergence.isMasked(scope)) {
            arrivals.put(join, (from, edge, _) -> {
                joins.move(from, edge, null);
                from.jump(after);
            });
            emit(code.labeled(after), scope.inner(), context);
            follow(code, scope, context);
            return;
        }
        joins.clear(code, join);
        List<Local> waiting = new ArrayList<>();
        for (int i = 0; divergence.isPartial(scope) && i < vectors.parts(Type.I32); i++) {
            waiting.add(code.variable(vectors.constantMask(false)));
        }
        arrivals.put(join, (from, edge, arriving) -> {
            // The first edge finds no lanes there yet, unless it is in a loop.
            boolean alone = reached.add(join) && arriving.loopDepth() == context.loopDepth();
            joins.move(from, edge, alone ? null : arriving.mask());
            for (int i = 0; i < waiting.size(); i++) {
                Expr lanes = partOf(arriving.mask(), i);
                from.set(waiting.get(i), alone ? lanes : vectors.logic(LaneOp.OR, waiting.get(i), lanes));
            }
            from.jump(arriving.pending());
        });
        emit(code.labeled(after), scope.inner(), context.with(context.mask(), after));
        if (waiting.isEmpty()) {
            follow(code, scope, context);
            return;
        }
        Mask arrived = Mask.of(vectors, code, waiting::get);
        boolean speculated = isCheap(scope.after(), 0) && !leadsToHeader(scope.after());
        follow(speculated ? code : code.when(arrived.any()), scope, context.with(arrived, context.pending()));
        code.jump(context.pending());
    }

    private boolean leadsToHeader(Nest cheap) {
        return switch (cheap) {
            case Nest.Straight straight -> leadsToHeader(straight.next());
            case Nest.Enter enter -> leadsToHeader(enter.next());
            default -> graph.loopHeadedBy(((Nest.Goto) cheap).edge().target()) != null;
        };
    }

    private Expr partOf(@Nullable Mask mask, int part) {
        return mask == null ? vectors.constantMask(true) : mask.part(part);
    }

    private void follow(Code code, Nest.Scope scope, Context context) {
        if (graph.loopHeadedBy(scope.join()) == null) {
            joins.arrive(code, scope.join());
        }
        emit(code, scope.after(), context);
    }

    /** A counted loop never polls, but a thousand work-items that each count to four billion would take hours to stop. */
    private void pollBeforeCounting(Code code, Loop loop, Value upperEnd, Context context) {
        if (upperEnd instanceof Definition inLoop
                && (graph.contains(loop, inLoop.block()) || !divergence.isUniform(inLoop))) {
            poll(code, loop, context);
            return;
        }
        // Where loops are short the JIT compiler drops the branch, and with it the read of the volatile flag.
        Type type = upperEnd.type();
        Expr longCount = ScalarArithmetic.literal(new Constant(type, LONG_COUNT));
        poll(code.when(ScalarArithmetic.compare(Op.LT_U, type, longCount, values.scalar(upperEnd))), loop, context);
    }

    private void poll(Code code, Loop loop, Context context) {
        Expr stopping = Exprs.field(emission.frame.frame, "stopping", ConstantDescs.CD_boolean);
        fail(code.when(stopping), "stopped", loop.latch().terminator().location(), context);
    }

    private void cycle(Code code, Nest.Cycle cycle, Context context) {
        Loop loop = cycle.loop();
        boolean masked = divergence.isMasked(cycle);
        List<Local> staying = new ArrayList<>();
        for (int i = 0; masked && i < vectors.parts(Type.I32); i++) {
            staying.add(code.variable(partOf(context.mask(), i)));
        }
        JumpTarget poll = new JumpTarget();
        JumpTarget again = new JumpTarget();
        JumpTarget drained = new JumpTarget();
        Value upperEnd = loop.isInnermost() ? LoopExits.countedTo(graph, loop) : null;
        boolean counted = upperEnd != null;
        if (upperEnd != null) {
            pollBeforeCounting(code, loop, upperEnd, context);
        }
        // Reading the volatile flag would keep C2 from hoisting anything, so an inner loop runs in strips between
        // reads.
        boolean strips = loop.isInnermost() && !counted;
        Code outer = strips ? code.labeled(drained).repeat(poll) : code.labeled(drained);
        Local left = outer.variable(Exprs.literal(ITERATIONS_PER_POLL));
        Code body = outer.repeat(again);
        arrivals.put(loop.header(), (from, edge, arriving) -> {
            joins.move(from, edge, null);
            for (int i = 0; i < staying.size(); i++) {
                from.set(staying.get(i), partOf(arriving.mask(), i));
            }
            if (strips) {
                from.set(left, Exprs.plus(left, Exprs.literal(-1)));
                from.when(Exprs.compare(Opcode.IFNE, left)).jump(again);
            }
            if (!counted) {
                poll(from, loop, arriving);
            }
            from.jump(strips ? poll : again);
        });
        joins.arrive(body, loop.header());
        Mask mask = masked ? Mask.of(vectors, body, staying::get) : context.mask();
        emit(body, cycle.body(), new Context(mask, masked ? drained : context.pending(), context.loopDepth() + 1));
        code.jump(context.pending());
    }
}
