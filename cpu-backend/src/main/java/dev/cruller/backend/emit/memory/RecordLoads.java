package dev.cruller.backend.emit.memory;

import dev.cruller.backend.emit.value.EmitContext;
import dev.cruller.backend.emit.value.EmittedValues;
import dev.cruller.backend.emit.value.LaneByLane;
import dev.cruller.backend.emit.value.Mask;
import dev.cruller.backend.emit.value.Parts;
import dev.cruller.backend.emit.value.Vectors;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads in which each lane takes a short vector of its own, such as a texel. */
final class RecordLoads {
    private final EmitContext context;
    private final Vectors vectors;
    private final EmittedValues values;
    private final BoundsChecks bounds;
    private final LaneByLane laneByLane;

    RecordLoads(EmitContext context, EmittedValues values, BoundsChecks bounds, LaneByLane laneByLane) {
        this.context = context;
        this.vectors = context.vectors();
        this.values = values;
        this.bounds = bounds;
        this.laneByLane = laneByLane;
    }

    boolean serve(Instruction instruction) {
        Detail.Access access = (Detail.Access) instruction.detail();
        return instruction.op() == Op.LOAD
                && (bounds.space(instruction) == Space.GLOBAL || bounds.space(instruction) == Space.CONSTANT)
                && access.count() >= 4
                && access.element().size() >= Integer.BYTES
                && vectors.hasSpecies(access.size())
                && bounds.pieces(instruction).size() == 1;
    }

    /** Copies the records side by side and shuffles them apart, which beats a gather for each component. */
    void load(Code code, Instruction load, @Nullable Mask mask) {
        Detail.Access access = (Detail.Access) load.detail();
        Type type = access.element().type();
        int length = access.size() / Integer.BYTES;
        int start = context.frame().claim(Type.I32, length * context.lanes());
        Expr scratch = context.frame().scratch(Type.I32);
        ItemAccess.orderIfVolatile(code, load);
        laneByLane.forEachLane(code, load, mask, (body, inputs, lane) -> {
            CheckedElements place = bounds.check(body, load, load, inputs.get(0), inputs.get(1), lane);
            Expr at = Exprs.plus(Exprs.times(lane, length), Exprs.literal(start));
            body.add(vectors.intoArray(vectors.loadInts(access.size(), place.memory(), place.position()), scratch, at));
        });
        List<List<Expr>> parts = new ArrayList<>();
        for (int part = 0; part < vectors.parts(type); part++) {
            int first = start + part * access.count() * vectors.width(Type.I32);
            List<Expr> records = Parts.compute(
                    code,
                    access.count(),
                    v -> vectors.fromArray(Type.I32, scratch, Exprs.literal(first + v * vectors.width(Type.I32))));
            parts.add(context.shuffles().unzip(code, type, records));
        }
        values.results(load)
                .forEach((index, result) -> values.defineParts(
                        code,
                        result,
                        Parts.compute(
                                code,
                                parts.size(),
                                i -> vectors.reinterpret(type, parts.get(i).get(index)))));
    }
}
