package dev.cruller.backend.emit.memory;

import dev.cruller.backend.emit.value.FrameAccess;
import dev.cruller.backend.emit.value.ScalarArithmetic;
import dev.cruller.backend.exec.Atomics;
import dev.cruller.backend.exec.Site;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.jvm.Local;
import dev.cruller.backend.jvm.Stmt;
import dev.cruller.backend.vectorize.MergedAccess;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Variable;
import java.lang.classfile.Opcode;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The loads, stores and atomics of one work-item, each checked on its own. */
public final class ItemAccess {
    private static final ClassDesc ATOMICS = Exprs.describe(Atomics.class);

    private final FrameAccess frame;
    private final BoundsChecks bounds;

    /** In vector code, C2 has often run out of room for inlining anything but the JDK's own methods. */
    private final boolean callsSegments;

    public ItemAccess(FrameAccess frame, BoundsChecks bounds, boolean isScalarCode) {
        this.callsSegments = isScalarCode && !frame.direct;
        this.frame = frame;
        this.bounds = bounds;
    }

    public static Stmt fence(String kind) {
        return new Stmt.Do(Exprs.callStatic(Exprs.describe(VarHandle.class), kind, ConstantDescs.CD_void));
    }

    /**
     * C2 takes a gather, a scatter or a masked store for a plain access of one vector. It would then drop an earlier
     * store to that address, or move a load past one to another. This fence stops it, and is no instruction on x86.
     */
    static Stmt keepStoresApart(FrameAccess frame) {
        return frame.direct ? RawAccess.fence("storeStoreFence") : fence("storeStoreFence");
    }

    /** Keeps the JIT compiler from moving or merging accesses that other threads may watch. */
    static void orderIfVolatile(Code code, Instruction instruction) {
        Detail.Access access = (Detail.Access) instruction.detail();
        if (access.isVolatile() && (access.space() == Space.GLOBAL || access.space() == Space.GENERIC)) {
            code.add(fence(instruction.op() == Op.LOAD ? "acquireFence" : "releaseFence"));
        }
    }

    public List<Expr> access(Code code, Instruction instruction, List<Expr> in, Expr lane) {
        Detail.Access access = (Detail.Access) instruction.detail();
        orderIfVolatile(code, instruction);
        List<Expr> loaded = new ArrayList<>(Collections.nCopies(
                access.count(),
                ScalarArithmetic.literal(Constant.zero(access.element().type()))));
        for (MergedAccess piece : bounds.pieces(instruction)) {
            Detail.Access own = (Detail.Access) piece.access().detail();
            Expr offset = code.keep(Exprs.plus(
                    in.get(1),
                    Exprs.literal((long) piece.first() * own.element().size())));
            CheckedElements checked = bounds.check(code, instruction, piece.access(), in.get(0), offset, lane);
            CheckedElements place = new CheckedElements(access.element(), checked.memory(), checked.position());
            for (int i = 0; i < own.count(); i++) {
                int index = i * bounds.step(instruction);
                if (instruction.op() == Op.LOAD) {
                    loaded.set(piece.first() + i, callsSegments ? place.getByCall(index) : place.get(index));
                } else {
                    Expr value = in.get(2 + piece.first() + i);
                    code.add(callsSegments ? place.setByCall(index, value) : place.set(index, value));
                }
            }
        }
        return loaded;
    }

    public List<Expr> atomic(Code code, Instruction instruction, List<Expr> in, Expr lane) {
        Detail.Atomic atomic = (Detail.Atomic) instruction.detail();
        Type type = atomic.element().type();
        Expr first = atomic.kind().valueCount() > 0 ? in.get(2) : ScalarArithmetic.literal(Constant.zero(type));
        Expr second = atomic.kind().valueCount() > 1 ? in.get(3) : first;
        Local old = new Local(ScalarArithmetic.classOf(type));
        Code shared = new Code();
        Expr site = frame.site(Site.of(instruction));
        Expr bits = shared.variable(Exprs.perform(
                "atomic",
                ConstantDescs.CD_long,
                frame.frame,
                site,
                in.get(0),
                in.get(1),
                ScalarArithmetic.toBits(type, first),
                ScalarArithmetic.toBits(type, second),
                lane));
        shared.set(old, ScalarArithmetic.fromBits(type, bits));
        if (!(bounds.known(instruction) instanceof Variable variable)
                || (variable.space() != Space.LOCAL && variable.space() != Space.GLOBAL)
                || atomic.element().size() < Integer.BYTES) {
            shared.statements().forEach(code::add);
            return List.of(old);
        }
        Code plain = new Code();
        int object = BoundsChecks.number(instruction);
        Expr address = in.get(1);
        if (variable.space() == Space.LOCAL) {
            // One thread runs the whole work-group, so nothing can come between this load and this store.
            CheckedElements place =
                    bounds.place(plain, instruction, atomic.element(), frame.memoryOf(object), in.get(1), lane);
            plain.set(old, place.get(0));
            plain.add(place.set(0, updated(atomic.kind(), type, old, first, second)));
        } else {
            address = Exprs.plus(address, frame.addressOf(object));
            plain.set(old, shared(atomic.kind(), object, in.get(1), first, second));
        }

        Expr skew = Exprs.apply(
                Opcode.IAND,
                Exprs.toInt(address),
                Exprs.literal(atomic.element().size() - 1));
        Expr inside =
                bounds.holds(instruction, in.get(0), in.get(1), atomic.element().size());
        code.usually(Exprs.and(inside, Exprs.compare(Opcode.IFEQ, skew)), plain, shared);
        return List.of(old);
    }

    /** An atomic operation on global memory, at an offset that was checked. */
    private Expr shared(Detail.Atomic.Kind kind, int object, Expr offset, Expr first, Expr second) {
        ClassDesc type = first.type();
        String method = !frame.direct
                ? ""
                : switch (kind) {
                    case ADD -> "getAndAdd";
                    case EXCHANGE -> "getAndSet";
                    case COMPARE_EXCHANGE -> "compareAndExchange";
                    case AND -> "getAndBitwiseAnd";
                    case OR -> "getAndBitwiseOr";
                    case XOR -> "getAndBitwiseXor";
                    default -> "";
                };
        if (!method.isEmpty()) {
            return RawAccess.change(
                    method + (type.equals(ConstantDescs.CD_int) ? "Int" : "Long"),
                    type,
                    Exprs.plus(frame.addressOf(object), offset),
                    kind == Detail.Atomic.Kind.COMPARE_EXCHANGE ? new Expr[] {first, second} : new Expr[] {first});
        }
        Expr segment = frame.segment(object);
        return kind == Detail.Atomic.Kind.ADD
                ? Exprs.performStatic(ATOMICS, "add", type, segment, offset, first)
                : Exprs.performStatic(
                        ATOMICS, "update", type, Exprs.literal(kind.ordinal()), segment, offset, first, second);
    }

    private static Expr updated(Detail.Atomic.Kind kind, Type type, Expr old, Expr first, Expr second) {
        return switch (kind) {
            case LOAD -> old;
            case STORE, EXCHANGE -> first;
            case COMPARE_EXCHANGE -> Exprs.choose(ScalarArithmetic.compare(Op.EQ, type, old, first), second, old);
            case ADD, AND, OR, XOR, MIN_S, MAX_S, MIN_U, MAX_U ->
                ScalarArithmetic.compute(Op.valueOf(kind.name()), type, type, List.of(old, first));
        };
    }
}
