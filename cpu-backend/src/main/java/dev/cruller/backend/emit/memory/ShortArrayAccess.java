package dev.cruller.backend.emit.memory;

import dev.cruller.backend.emit.value.EmitContext;
import dev.cruller.backend.emit.value.EmittedValues;
import dev.cruller.backend.emit.value.Mask;
import dev.cruller.backend.emit.value.Parts;
import dev.cruller.backend.emit.value.Vectors;
import dev.cruller.backend.hotspot.LaneOp;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Element;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads and stores in a private array so short that trying each element beats a gather or scatter. */
final class ShortArrayAccess {
    private static final int MOST_CHOICES = 8;

    private final EmitContext context;
    private final Vectors vectors;
    private final EmittedValues values;
    private final BoundsChecks bounds;

    ShortArrayAccess(EmitContext context, EmittedValues values, BoundsChecks bounds) {
        this.context = context;
        this.vectors = context.vectors();
        this.values = values;
        this.bounds = bounds;
    }

    /** Whether the access goes to an array that is short enough. */
    static boolean serve(EmitContext context, Instruction instruction) {
        Detail.Access access = (Detail.Access) instruction.detail();
        int object = BoundsChecks.number(instruction);
        return context.kernel().uses().column(object) != 0
                && access.count() == 1
                && elements(context, instruction) <= MOST_CHOICES;
    }

    static long elements(EmitContext context, Instruction instruction) {
        return context.kernel().objects().get(BoundsChecks.number(instruction)).size()
                / ((Detail.Access) instruction.detail()).element().size();
    }

    /** Takes the index in each lane, and gives the parts of what a load finds. */
    List<List<Expr>> emit(Code code, Instruction instruction, List<Expr> indices, @Nullable Mask mask) {
        Element element = ((Detail.Access) instruction.detail()).element();
        Type type = element.type();
        CheckedElements place = bounds.place(
                code,
                instruction,
                element,
                context.frame().memoryOf(BoundsChecks.number(instruction)),
                Exprs.literal(0L),
                Exprs.literal(0));
        List<Expr> wanted = mask == null || instruction.op() == Op.LOAD
                ? indices
                : Parts.compute(
                        code,
                        indices.size(),
                        i -> vectors.blend(Type.I32, mask.part(i), indices.get(i), vectors.constant(Constant.i32(-1))));
        List<Expr> loaded = List.of();
        for (int k = 0; k < elements(context, instruction); k++) {
            Expr index = vectors.constant(Constant.i32(k));
            Mask here = Mask.of(vectors, code, i -> vectors.compare(LaneOp.EQ, Type.I32, wanted.get(i), index));
            int first = k * context.lanes();
            List<Expr> held = Parts.compute(
                    code, vectors.parts(type), i -> place.load(vectors, type, first + i * vectors.width(type)));
            if (instruction.op() == Op.LOAD) {
                List<Expr> before = loaded;
                loaded = k == 0
                        ? held
                        : Parts.compute(
                                code,
                                held.size(),
                                i -> vectors.blend(type, here.partFor(type, i), held.get(i), before.get(i)));
                continue;
            }
            for (int i = 0; i < held.size(); i++) {
                Expr fresh = values.parts(instruction.operand(1)).get(i);
                code.add(place.store(
                        vectors,
                        first + i * vectors.width(type),
                        vectors.blend(type, here.partFor(type, i), fresh, held.get(i))));
            }
        }
        return instruction.op() == Op.LOAD ? List.of(loaded) : List.of();
    }
}
