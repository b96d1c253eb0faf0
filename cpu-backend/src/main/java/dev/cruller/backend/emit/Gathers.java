package dev.cruller.backend.emit;

import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.pass.Prepared;
import dev.cruller.frontend.ir.Block;
import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Element;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Space;
import dev.cruller.frontend.ir.Type;
import dev.cruller.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads and stores whose lanes may go anywhere in an object that has {@link dev.cruller.backend.exec.Cells}. */
final class Gathers {
    private static final int LARGEST_PRIVATE = 16 << 10;

    private final Emission emission;
    private final Vectors vectors;
    private final FrameAccess frame;
    private final Values values;
    private final Bounds bounds;
    private final LaneSteps steps;
    private final Choices choices;

    Gathers(Emission emission, Values values, Bounds bounds, LaneSteps steps) {
        this.emission = emission;
        this.vectors = emission.vectors;
        this.frame = emission.frame;
        this.values = values;
        this.bounds = bounds;
        this.steps = steps;
        choices = new Choices(emission, values, bounds);
    }

    /** Moves the private and local objects that gain by it into cells. The others stay where vectors are aligned. */
    static void claimCells(Emission emission, Prepared function) {
        for (Block block : function.graph().order()) {
            for (Instruction instruction : block.instructions()) {
                int object = instruction.detail() instanceof Detail.Access ? Bounds.number(instruction) : 0;
                int size = emission.kernel.uses().cell(object);
                Variable variable = emission.kernel.objects().get(object);
                if (size == 0 || (variable.space() == Space.PRIVATE && variable.size() > LARGEST_PRIVATE)) {
                    continue;
                }
                boolean uniform = function.divergence()
                        .isUniform(Bounds.pointer(instruction).operand(1));
                boolean isPrivate = variable.space() == Space.PRIVATE;
                boolean scattered = !uniform
                        && !Choices.serve(emission, instruction)
                        && (isPrivate || Spacing.of(instruction, function) == null);
                if ((scattered && emission.vectors.canGather()) || (isPrivate && size < Integer.BYTES)) {
                    emission.frame.claimCells(object, size);
                }
            }
        }
    }

    /** Null if the access cannot be made so. It may emit code for the test. */
    VectorAccess.@Nullable Way plan(Code code, Instruction instruction, @Nullable Mask mask) {
        Detail.Access access = (Detail.Access) instruction.detail();
        int object = Bounds.number(instruction);
        Sum offset = Sum.of(Bounds.pointer(instruction).operand(1), values.function.divergence());
        boolean chosen = Choices.serve(emission, instruction);
        boolean able = instruction.op() == Op.LOAD ? vectors.canGather() : vectors.canScatter();
        if (!LaneOffsets.canSum(offset, values, emission.lanes)
                || !(chosen || (able && (bounds.livesInCells(instruction) || claimsCopy(object, access))))) {
            return null;
        }
        boolean exact = values.range(Bounds.pointer(instruction).operand(1)).fitsInt();
        LaneOffsets offsets = new LaneOffsets(vectors, values, steps);
        offsets.sum(code, offset, exact);
        // A misaligned offset turns into a great index.
        Expr turn =
                Exprs.literal(-Integer.numberOfTrailingZeros(access.element().size()));
        List<Expr> indices = Parts.compute(
                code,
                offsets.parts().size(),
                i -> Vectors.binary("ROL", offsets.parts().get(i), turn));
        if (!((chosen || bounds.livesInCells(instruction)) && bounds.isProven(instruction, access.size()))) {
            Expr limit = limit(instruction, access);
            offsets.require(Mask.of(vectors, code, i -> vectors.compare("ULT", Type.I32, indices.get(i), limit)));
        }
        Code body = new Code();
        List<List<Expr>> loaded =
                chosen ? choices.emit(body, instruction, indices, mask) : move(body, instruction, indices, mask);
        return new VectorAccess.Way(offsets.test(code, mask), body, loaded, false);
    }

    private boolean claimsCopy(int object, Detail.Access access) {
        return emission.kernel.uses().isTable(object)
                && !access.isVolatile()
                && frame.claimCells(object, access.element().size());
    }

    /** The first index at which the access would leave its object. A table without a copy has no cells. */
    private Expr limit(Instruction instruction, Detail.Access access) {
        int object = Bounds.number(instruction);
        Expr cells = bounds.isInterleaved(instruction)
                ? Exprs.literal((int) Choices.elements(emission, instruction))
                : frame.cellCount(object);
        Expr room = Exprs.plus(cells, Exprs.literal(1 - access.count()));
        Expr limit = Scalars.compute(Op.MAX_S, Type.I32, Type.I32, List.of(room, Exprs.literal(0)));
        return frame.invariant("indices" + object + "/" + access.count(), vectors.broadcast(Type.I32, limit));
    }

    private List<List<Expr>> move(Code code, Instruction instruction, List<Expr> indices, @Nullable Mask mask) {
        Detail.Access access = (Detail.Access) instruction.detail();
        Place place = new Place(access.element(), frame.cells(Bounds.number(instruction)), Exprs.literal(0));
        Expr scratch = frame.scratch(Type.I32);
        int start = frame.temporary(Type.I32, 0);
        for (int i = 0; i < indices.size(); i++) {
            Expr cells = bounds.isInterleaved(instruction)
                    ? interleave(code, instruction, indices.get(i), i)
                    : indices.get(i);
            Expr harmless = mask == null
                    ? cells
                    : vectors.blend(Type.I32, mask.part(i), cells, vectors.constant(Constant.i32(0)));
            code.add(Vectors.intoArray(harmless, scratch, Exprs.literal(start + i * vectors.width(Type.I32))));
        }
        Type type = access.element().type();
        int width = vectors.width(type);
        List<List<Expr>> loaded = new ArrayList<>();
        for (int c = 0; c < access.count(); c++) {
            int offset = c * bounds.step(instruction);
            if (instruction.op() == Op.LOAD) {
                loaded.add(Parts.compute(
                        code,
                        vectors.parts(type),
                        i -> place.fromCells(
                                vectors,
                                type,
                                vectors.gather(place.integer(), place.memory(), offset, scratch, start + i * width))));
                continue;
            }
            List<Expr> parts = values.parts(instruction.operand(1 + c));
            for (int i = 0; i < parts.size(); i++) {
                Expr cells = Vectors.reinterpret(place.integer(), parts.get(i));
                code.add(Vectors.scatter(
                        cells,
                        place.memory(),
                        offset,
                        scratch,
                        start + i * width,
                        mask == null ? null : mask.partFor(type, i)));
            }
        }
        return loaded;
    }

    private Expr interleave(Code code, Instruction instruction, Expr indices, int part) {
        Element element = ((Detail.Access) instruction.detail()).element();
        Expr first = bounds.place(code, instruction, element, Exprs.literal(0), Exprs.literal(0L), Exprs.literal(0))
                .position();
        Expr lanes = Vectors.binary("ADD", vectors.broadcast(Type.I32, first), vectors.steps(Type.I32, part, 1));
        return Vectors.binary("ADD", LaneOffsets.times(vectors, indices, emission.lanes), lanes);
    }
}
