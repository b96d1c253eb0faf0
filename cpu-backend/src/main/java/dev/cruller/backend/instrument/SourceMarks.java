package dev.cruller.backend.instrument;

import dev.cruller.backend.check.MemoryOrder;
import dev.cruller.backend.check.Plan;
import dev.cruller.backend.launch.Check;
import dev.cruller.backend.pass.Uses;
import dev.cruller.frontend.ir.Block;
import dev.cruller.frontend.ir.Builder;
import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Element;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Linkage;
import dev.cruller.frontend.ir.Location;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Parameter;
import dev.cruller.frontend.ir.Space;
import dev.cruller.frontend.ir.Terminator;
import dev.cruller.frontend.ir.Type;
import dev.cruller.frontend.ir.Undefined;
import dev.cruller.frontend.ir.Value;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Marks what only the source shows: which branches are the program's own, and what its calls of built-in functions
 * mean beyond the memory that they move. The library drops memory orders, and does async copies at once.
 */
final class SourceMarks extends Rewriter {
    private static final Pattern OLD_ATOMIC =
            Pattern.compile("__(atom|atomic)_(add|sub|xchg|inc|dec|cmpxchg|min|max|and|or|xor)_");
    private static final Pattern NEW_ATOMIC =
            Pattern.compile("__atomic_(load|store|exchange|fetch|compare|flag_test|flag_clear)_");
    private static final Constant DEVICE = Constant.i32(MemoryOrder.SCOPE_DEVICE);
    private static final Constant GLOBAL_AND_LOCAL = Constant.i32(3);
    private static final Function AWAIT_EACH = awaitEach();

    SourceMarks(Function function, Plan plan) {
        super(function, plan);
    }

    @Override
    void rewrite(Instruction instruction) {
        String name =
                instruction.detail() instanceof Detail.Callee(Function callee) && callee.linkage() == Linkage.BUILT_IN
                        ? callee.name()
                        : "";
        boolean watchesCopies = plan.findsRaces() || plan.has(Check.DIVERGENCE);
        if (watchesCopies && name.startsWith("__async_work_group_")) {
            asyncCopy(instruction);
        } else if (watchesCopies && name.startsWith("__wait_group_events_")) {
            call(AWAIT_EACH, instruction.operands());
            keep(instruction);
        } else if (plan.findsRaces() && (name.startsWith("__atom") || name.contains("mem_fence_"))) {
            synchronisation(instruction, name);
        } else if (plan.findsRaces() && name.startsWith("____sync_")) {
            fullSynchronisation(instruction, name);
        } else {
            keep(instruction);
        }
    }

    @Override
    void finish(Terminator terminator) {
        if (plan.has(Check.UNSET_VALUE) && terminator instanceof Terminator.Branch branch) {
            Mark.BRANCH.emit(this, branch.condition());
        }
    }

    @Override
    void run() {
        super.run();
        for (Block block : function.blocks()) {
            if (plan.has(Check.UNSET_VALUE) && block.terminator() instanceof Terminator.Return exit) {
                moveTo(block);
                at(exit.location());
                Uses.replaceDeciding(block, value -> value instanceof Undefined ? missingResult(value.type()) : value);
            }
        }
    }

    private Value missingResult(Type type) {
        return UnsetMarks.unset(
                this, type, (int) point("'" + function.name() + "' ends here without returning a value", 0)
                        .bits());
    }

    private void asyncCopy(Instruction call) {
        List<Value> given = call.operands();
        Value stride = given.size() == 5 ? given.get(3) : Constant.i64(1);
        replacements.put(
                call,
                Mark.START_COPY.emit(
                        this,
                        Type.I64,
                        point("", 0),
                        given.get(0),
                        given.get(1),
                        given.get(2),
                        stride,
                        given.getLast()));
        call(((Detail.Callee) call.detail()).function(), given);
        Mark.END_COPY.emit(this);
    }

    private void synchronisation(Instruction call, String name) {
        Matcher modern = NEW_ATOMIC.matcher(name);
        if (OLD_ATOMIC.matcher(name).lookingAt()) {
            // These are relaxed, but programs for OpenCL 1.2 count on what depends on their result coming after them.
            atomic(call, Constant.i32(MemoryOrder.ACQUIRE), DEVICE, true, true);
        } else if (modern.lookingAt()) {
            String kind = modern.group(1);
            int plain = kind.equals("compare") ? 3 : kind.equals("load") || kind.startsWith("flag") ? 1 : 2;
            int orders = kind.equals("compare") ? 2 : 1;
            atomic(
                    call,
                    call.operandCount() > plain ? call.operand(plain) : Constant.i32(MemoryOrder.SEQ_CST),
                    call.operandCount() > plain + orders ? call.operand(plain + orders) : DEVICE,
                    !kind.equals("store") && !kind.equals("flag_clear"),
                    !kind.equals("load"));
        } else {
            if (name.startsWith("__atomic_work_item_fence_")) {
                Mark.FENCE.emit(this, call.operand(0), call.operand(1));
            } else if (name.contains("mem_fence_")) {
                int order = name.startsWith("__read_") ? MemoryOrder.ACQUIRE : MemoryOrder.SEQ_CST;
                Mark.FENCE.emit(this, call.operand(0), Constant.i32(order));
            }
            keep(call);
        }
    }

    /** Clang's {@code __sync_} functions take no order, scope or flags. */
    private void fullSynchronisation(Instruction call, String name) {
        Constant order = Constant.i32(MemoryOrder.SEQ_CST);
        if (call.operandCount() == 0) {
            Mark.FENCE.emit(this, GLOBAL_AND_LOCAL, order);
            keep(call);
        } else {
            atomic(call, order, DEVICE, !name.contains("lock_release"), true);
        }
    }

    private void atomic(Instruction call, Value order, Value scope, boolean reads, boolean writes) {
        if (writes) {
            Mark.RELEASE.emit(this, call.operand(0), order, scope);
        }
        keep(call);
        if (reads) {
            Mark.ACQUIRE.emit(this, call.operand(0), order, scope);
        }
    }

    /** A function with the parameters of {@code wait_group_events}, which names each event to the monitor. */
    private static Function awaitEach() {
        Function function =
                new Function("await_each", List.of(Type.I32, Type.POINTER), List.of(), Linkage.BUILT_IN, Location.NONE);
        Builder out = new Builder(function.addBlock());
        List<Parameter> given = function.entry().parameters();
        Block head = out.newBlock();
        Block body = out.newBlock();
        Block exit = out.newBlock();
        Value index = head.addParameter(Type.I32);
        out.jump(head, Constant.i32(0));
        out.moveTo(head);
        out.branch(out.apply(Op.LT_S, index, given.get(0)), body, exit);
        out.moveTo(body);
        Value offset = out.apply(Op.MUL, out.convert(Op.EXTEND_S, Type.I64, index), Constant.i64(Long.BYTES));
        Detail.Access event = new Detail.Access(Element.I64, 1, Space.GENERIC, Long.BYTES, false);
        Mark.AWAIT_COPIES.emit(
                out, out.load(event, out.apply(Op.OFFSET, given.get(1), offset)).getFirst());
        out.jump(head, out.apply(Op.ADD, index, Constant.i32(1)));
        out.moveTo(exit);
        out.leave(List.of());
        return function;
    }
}
