package dev.cruller.backend.emit.value;

import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.jvm.Stmt;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.lang.classfile.Opcode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves values between variables and arrays, where single lanes can be reached. A truth value is zero or not. */
public final class Spills {
    private final Vectors vectors;
    private final FrameAccess frame;
    private final EmittedValues values;

    public Spills(EmitContext context, EmittedValues values) {
        this.vectors = context.vectors();
        this.frame = context.frame();
        this.values = values;
    }

    /** Writes the lanes of a value; if a mask is given, only those in it. */
    public void write(Code code, Value value, Expr array, Expr index, @Nullable Mask mask) {
        Type type = value.type() == Type.BOOL ? Type.I32 : value.type();
        List<Expr> parts = values.parts(value);
        for (int i = 0; i < parts.size(); i++) {
            Expr at = Exprs.plus(index, Exprs.literal(i * vectors.width(type)));
            Expr vector = value.type() == Type.BOOL ? vectors.fromMask(type, parts.get(i)) : parts.get(i);
            if (mask != null) {
                vector = vectors.blend(type, mask.partFor(type, i), vector, vectors.fromArray(type, array, at));
            }
            code.add(vectors.intoArray(vector, array, at));
        }
    }

    public Expr read(Type type, Expr array, Expr index, int part) {
        Expr vector = vectors.fromArray(type, array, Exprs.plus(index, Exprs.literal(part * vectors.width(type))));
        return type == Type.BOOL ? vectors.toMask(Type.I32, vector) : vector;
    }

    public List<Expr> read(Code code, Type type, Expr array, Expr index) {
        return Parts.compute(code, vectors.parts(type), part -> read(type, array, index, part));
    }

    /** Puts a value in a temporary: all its lanes, or only the first if it is passed as a scalar. */
    public void put(Code code, Value value, int temporary, boolean asScalar) {
        Expr array = frame.scratch(value.type());
        Expr index = Exprs.literal(frame.temporary(value.type(), temporary));
        if (asScalar) {
            code.add(Exprs.setElement(array, index, values.scalar(value)));
        } else {
            write(code, value, array, index, null);
        }
    }

    /** Defines a value by what a temporary holds, in the form that its shape asks for. */
    public void take(Code code, Value value, int temporary) {
        Expr array = frame.scratch(value.type());
        Expr index = Exprs.literal(frame.temporary(value.type(), temporary));
        if (values.shape(value).isAffine()) {
            values.defineScalar(code, value, Exprs.element(array, index));
        } else {
            values.defineParts(code, value, read(code, value.type(), array, index));
        }
    }

    public Expr lane(Type type, int temporary, Expr lane) {
        Expr value = Exprs.element(frame.scratch(type), laneIndex(type, temporary, lane));
        return type == Type.BOOL ? Exprs.apply(Opcode.IAND, value, Exprs.literal(1)) : value;
    }

    Stmt setLane(Type type, int temporary, Expr lane, Expr value) {
        return Exprs.setElement(frame.scratch(type), laneIndex(type, temporary, lane), value);
    }

    private Expr laneIndex(Type type, int temporary, Expr lane) {
        return Exprs.plus(lane, Exprs.literal(frame.temporary(type, temporary)));
    }
}
