package dev.cruller.backend.emit;

import dev.cruller.backend.exec.Atomics;
import dev.cruller.backend.exec.Site;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.jvm.Local;
import dev.cruller.backend.jvm.Stmt;
import dev.cruller.backend.pass.Piece;
import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Space;
import dev.cruller.frontend.ir.Type;
import dev.cruller.frontend.ir.Value;
import dev.cruller.frontend.ir.Variable;
import java.lang.classfile.Opcode;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** An instruction as one work-item does it: in scalar code, for a uniform value, or for each lane in turn. */
final class OneItem {
    private static final ClassDesc ATOMICS = Exprs.describe(Atomics.class);

    private final FrameAccess frame;
    private final Bounds bounds;

    /** In vector code, C2 has often run out of room for inlining anything but the JDK's own methods. */
    private final boolean isScalarCode;

    OneItem(FrameAccess frame, Bounds bounds, boolean isScalarCode) {
        this.isScalarCode = isScalarCode;
        this.frame = frame;
        this.bounds = bounds;
    }

    /** The operands, with each pointer taken apart into its object and its offset. */
    static List<Value> inputs(Instruction instruction) {
        List<Value> inputs = new ArrayList<>();
        for (Value operand : instruction.operands()) {
            inputs.addAll(operand.type() == Type.POINTER ? ((Instruction) operand).operands() : List.of(operand));
        }
        return inputs;
    }

    /** Takes the {@link #inputs}, and gives expressions for the results that must be evaluated at once. */
    List<Expr> emit(Code code, Instruction instruction, List<Expr> in, Expr lane) {
        Op op = instruction.op();
        Type type = instruction.type();
        if (op.isArithmetic()) {
            return List.of(Scalars.compute(op, type, instruction.operand(0).type(), in));
        }
        ClassDesc result = Scalars.classOf(type);
        return switch (op) {
            case LOCATE -> List.of(Exprs.call("locate", result, frame.memory(), in.get(0), lane));
            case BASE -> List.of(Exprs.call("base", result, frame.memory(), in.get(0), lane));
            case SPACE_OF -> List.of(Exprs.call("space", result, frame.memory(), in.get(0)));
            case IMAGE_INFO -> List.of(imageInfo(instruction, in.get(0)));
            case LOAD, STORE -> access(code, instruction, in, lane);
            case ATOMIC -> atomic(code, instruction, in, lane);
            case PRINT -> List.of(print(code, instruction, in, lane));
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
                code.add(fence("fullFence"));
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
                ((Detail.Hook) instruction.detail()).name(),
                gives ? Scalars.classOf(instruction.type()) : ConstantDescs.CD_void,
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

    private static Stmt fence(String kind) {
        return new Stmt.Do(Exprs.callStatic(Exprs.describe(VarHandle.class), kind, ConstantDescs.CD_void));
    }

    /** Keeps the JIT compiler from moving or merging accesses that other threads may watch. */
    static void orderIfVolatile(Code code, Instruction instruction) {
        Detail.Access access = (Detail.Access) instruction.detail();
        if (access.isVolatile() && (access.space() == Space.GLOBAL || access.space() == Space.GENERIC)) {
            code.add(fence(instruction.op() == Op.LOAD ? "acquireFence" : "releaseFence"));
        }
    }

    private List<Expr> access(Code code, Instruction instruction, List<Expr> in, Expr lane) {
        Detail.Access access = (Detail.Access) instruction.detail();
        orderIfVolatile(code, instruction);
        List<Expr> loaded = new ArrayList<>(Collections.nCopies(
                access.count(), Scalars.literal(Constant.zero(access.element().type()))));
        for (Piece piece : bounds.pieces(instruction)) {
            Detail.Access own = (Detail.Access) piece.access().detail();
            Expr offset = code.keep(Exprs.plus(
                    in.get(1),
                    Exprs.literal((long) piece.first() * own.element().size())));
            Place checked = bounds.check(code, instruction, piece.access(), in.get(0), offset, lane);
            Place place = new Place(access.element(), checked.memory(), checked.position());
            for (int i = 0; i < own.count(); i++) {
                int index = i * bounds.step(instruction);
                if (instruction.op() == Op.LOAD) {
                    loaded.set(piece.first() + i, isScalarCode ? place.getByCall(index) : place.get(index));
                } else {
                    Expr value = in.get(2 + piece.first() + i);
                    code.add(isScalarCode ? place.setByCall(index, value) : place.set(index, value));
                }
            }
        }
        return loaded;
    }

    private List<Expr> atomic(Code code, Instruction instruction, List<Expr> in, Expr lane) {
        Detail.Atomic atomic = (Detail.Atomic) instruction.detail();
        Type type = atomic.element().type();
        Expr first = in.size() > 2 ? in.get(2) : Scalars.literal(Constant.zero(type));
        Expr second = in.size() > 3 ? in.get(3) : first;
        Local old = new Local(Scalars.classOf(type));
        Code shared = new Code();
        Expr site = frame.site(Site.of(instruction));
        Expr bits = shared.variable(Exprs.perform(
                "atomic",
                ConstantDescs.CD_long,
                frame.frame,
                site,
                in.get(0),
                in.get(1),
                Scalars.toBits(type, first),
                Scalars.toBits(type, second),
                lane));
        shared.set(old, Scalars.fromBits(type, bits));
        if (!(bounds.known(instruction) instanceof Variable variable)
                || (variable.space() != Space.LOCAL && variable.space() != Space.GLOBAL)) {
            shared.statements().forEach(code::add);
            return List.of(old);
        }
        Code plain = new Code();
        Expr segment = bounds.segment(code, instruction, in.get(0));
        Expr address = in.get(1);
        if (variable.space() == Space.LOCAL) {
            // One thread runs the whole work-group, so nothing can come between this load and this store.
            Place place = bounds.place(plain, instruction, atomic.element(), segment, in.get(1), lane);
            plain.set(old, place.get(0));
            plain.add(place.set(0, updated(atomic.kind(), type, old, first, second)));
        } else {
            address = Exprs.plus(
                    address, frame.invariant("address" + Bounds.number(instruction), Place.addressOf(segment)));
            Expr kind = Exprs.literal(atomic.kind().ordinal());
            plain.set(
                    old,
                    atomic.kind() == Detail.Atomic.Kind.ADD
                            ? Exprs.performStatic(ATOMICS, "add", old.type(), segment, in.get(1), first)
                            : Exprs.performStatic(
                                    ATOMICS, "update", old.type(), kind, segment, in.get(1), first, second));
        }
        Expr skew = Exprs.apply(
                Opcode.IAND,
                Exprs.toInt(address),
                Exprs.literal(atomic.element().size() - 1));
        Expr inside =
                bounds.holds(instruction, segment, in.get(1), atomic.element().size());
        code.usually(Exprs.and(inside, Exprs.compare(Opcode.IFEQ, skew)), plain, shared);
        return List.of(old);
    }

    private static Expr updated(Detail.Atomic.Kind kind, Type type, Expr old, Expr first, Expr second) {
        return switch (kind) {
            case LOAD -> old;
            case STORE, EXCHANGE -> first;
            case COMPARE_EXCHANGE -> Exprs.choose(Scalars.compare(Op.EQ, type, old, first), second, old);
            case ADD, AND, OR, XOR, MIN_S, MAX_S, MIN_U, MAX_U ->
                Scalars.compute(Op.valueOf(kind.name()), type, type, List.of(old, first));
        };
    }

    private Expr print(Code code, Instruction instruction, List<Expr> in, Expr lane) {
        List<Value> inputs = inputs(instruction);
        int start = frame.claim(Type.I64, in.size() - 2);
        for (int i = 2; i < in.size(); i++) {
            Expr bits = Scalars.toBits(inputs.get(i).type(), in.get(i));
            code.add(Exprs.setElement(frame.scratch(Type.I64), Exprs.literal(start + i - 2), bits));
        }
        Expr site = frame.site(Site.of(instruction));
        return code.variable(Exprs.perform(
                "print", ConstantDescs.CD_int, frame.frame, site, in.get(0), in.get(1), Exprs.literal(start), lane));
    }
}
