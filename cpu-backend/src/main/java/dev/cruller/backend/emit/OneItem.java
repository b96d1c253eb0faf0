package dev.cruller.backend.emit;

import dev.cruller.backend.emit.memory.ItemAccess;
import dev.cruller.backend.emit.value.FrameAccess;
import dev.cruller.backend.emit.value.LaneByLane;
import dev.cruller.backend.emit.value.ScalarArithmetic;
import dev.cruller.backend.exec.Site;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.ssa.Uses;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** An instruction as one work-item does it: in scalar code, for a uniform value, or for each lane in turn. */
final class OneItem {
    private final FrameAccess frame;
    private final ItemAccess memory;

    OneItem(FrameAccess frame, ItemAccess memory) {
        this.frame = frame;
        this.memory = memory;
    }

    /** Takes the {@link LaneByLane#inputs}, and gives expressions for the results that must be evaluated at once. */
    List<Expr> emit(Code code, Instruction instruction, List<Expr> in, Expr lane) {
        Op op = instruction.op();
        Type type = instruction.type();
        if (op.isArithmetic()) {
            return List.of(
                    ScalarArithmetic.compute(op, type, instruction.operand(0).type(), in));
        }
        ClassDesc result = ScalarArithmetic.classOf(type);
        return switch (op) {
            case LOCATE -> List.of(Exprs.call("locate", result, frame.memory(), in.get(0), lane));
            case BASE -> List.of(Exprs.call("base", result, frame.memory(), in.get(0), lane));
            case SPACE_OF -> List.of(Exprs.call("space", result, frame.memory(), in.get(0)));
            case IMAGE_INFO -> List.of(imageInfo(instruction, in.get(0)));
            case LOAD, STORE -> memory.access(code, instruction, in, lane);
            case ATOMIC -> memory.atomic(code, instruction, in, lane);
            case CLOCK -> List.of(code.variable(Exprs.perform("clock", result, frame.frame)));
            case PRINT -> List.of(print(code, instruction, in, lane));
            case ENQUEUE -> List.of(enqueue(code, instruction, in, lane));
            case COPY, FILL -> {
                List<Expr> operands = new ArrayList<>(List.of(frame.memory(), frame.site(Site.of(instruction))));
                operands.addAll(in);
                operands.add(lane);
                code.run(Exprs.perform(
                        op == Op.COPY ? "copy" : "fill", ConstantDescs.CD_void, operands.toArray(new Expr[0])));
                yield List.of();
            }
            case HOOK -> hook(code, instruction, in, lane);
            case FENCE -> {
                code.add(ItemAccess.fence("fullFence"));
                yield List.of();
            }
            default -> throw new IllegalArgumentException(op + " is left after the passes");
        };
    }

    private List<Expr> hook(Code code, Instruction instruction, List<Expr> in, Expr lane) {
        List<Expr> operands = new ArrayList<>(List.of(frame.monitor()));
        operands.addAll(in);
        operands.add(lane);
        boolean gives = instruction.type() != Type.VOID;
        Expr call = Exprs.perform(
                ((Detail.Hook) instruction.detail()).label(),
                gives ? ScalarArithmetic.classOf(instruction.type()) : ConstantDescs.CD_void,
                operands.toArray(new Expr[0]));
        if (gives) {
            return List.of(code.variable(call));
        }
        code.run(call);
        return List.of();
    }

    private Expr imageInfo(Instruction instruction, Expr object) {
        int property = ((Detail.Image) instruction.detail()).ordinal();
        Expr info = Exprs.call("imageInfo", ConstantDescs.CD_long, frame.memory(), object, Exprs.literal(property));
        return object instanceof Expr.Literal known
                ? frame.invariant("image" + known.value() + "/" + property, info)
                : info;
    }

    private Expr print(Code code, Instruction instruction, List<Expr> in, Expr lane) {
        Expr start = passWords(code, instruction, in, 2);
        Expr site = frame.site(Site.of(instruction));
        return code.variable(
                Exprs.perform("print", ConstantDescs.CD_int, frame.frame, site, in.get(0), in.get(1), start, lane));
    }

    private Expr enqueue(Code code, Instruction instruction, List<Expr> in, Expr lane) {
        Expr start = passWords(code, instruction, in, 0);
        Set<Value> used = new HashSet<>();
        instruction.block().function().blocks().forEach(block -> Uses.forEach(block, used::add));
        Expr isHeeded = Exprs.literal(used.contains(instruction) ? 1 : 0);
        Expr site = frame.site(Site.of(instruction));
        return code.variable(Exprs.perform("enqueue", ConstantDescs.CD_long, frame.frame, site, start, isHeeded, lane));
    }

    /** Puts the bits of the inputs from one on into the frame, and gives the place of the first. */
    private Expr passWords(Code code, Instruction instruction, List<Expr> in, int first) {
        List<Value> inputs = LaneByLane.inputs(instruction);
        int start = frame.claim(Type.I64, in.size() - first);
        for (int i = first; i < in.size(); i++) {
            Expr bits = ScalarArithmetic.toBits(inputs.get(i).type(), in.get(i));
            code.add(Exprs.setElement(frame.scratch(Type.I64), Exprs.literal(start + i - first), bits));
        }
        return Exprs.literal(start);
    }
}
