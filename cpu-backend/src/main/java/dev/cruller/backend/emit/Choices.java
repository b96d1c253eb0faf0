package dev.cruller.backend.emit;

import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Element;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads and stores in a private array so short that trying each element beats a gather or scatter. */
final class Choices {
    private static final int MOST_CHOICES = 8;

    private final Emission emission;
    private final Vectors vectors;
    private final Values values;
    private final Bounds bounds;

    Choices(Emission emission, Values values, Bounds bounds) {
        this.emission = emission;
        this.vectors = emission.vectors;
        this.values = values;
        this.bounds = bounds;
    }

    /** Whether the access goes to an array that is short enough. */
    static boolean serve(Emission emission, Instruction instruction) {
        Detail.Access access = (Detail.Access) instruction.detail();
        int object = Bounds.number(instruction);
        return emission.kernel.uses().column(object) != 0
                && access.count() == 1
                && elements(emission, instruction) <= MOST_CHOICES;
    }

    static long elements(Emission emission, Instruction instruction) {
        return emission.kernel.objects().get(Bounds.number(instruction)).size()
                / ((Detail.Access) instruction.detail()).element().size();
    }

    /** Takes the index in each lane, and gives the parts of what a load finds. */
    List<List<Expr>> emit(Code code, Instruction instruction, List<Expr> indices, @Nullable Mask mask) {
        Element element = ((Detail.Access) instruction.detail()).element();
        Type type = element.type();
        Place place = bounds.place(
                code,
                instruction,
                element,
                emission.frame.segment(Bounds.number(instruction)),
                Exprs.literal(0L),
                Exprs.literal(0));
        List<Expr> wanted = mask == null || instruction.op() == Op.LOAD
                ? indices
                : Parts.compute(
                        code,
                        indices.size(),
                        i -> vectors.blend(Type.I32, mask.part(i), indices.get(i), vectors.constant(Constant.i32(-1))));
        List<Expr> loaded = List.of();
        for (int k = 0; k < elements(emission, instruction); k++) {
            Expr index = vectors.constant(Constant.i32(k));
            Mask here = Mask.of(vectors, code, i -> vectors.compare("EQ", Type.I32, wanted.get(i), index));
            int first = k * emission.lanes;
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
