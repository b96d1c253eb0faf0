package dev.cruller.backend.emit.memory;

import dev.cruller.backend.emit.value.EmitContext;
import dev.cruller.backend.emit.value.EmittedValues;
import dev.cruller.backend.emit.value.FrameAccess;
import dev.cruller.backend.emit.value.Mask;
import dev.cruller.backend.emit.value.Parts;
import dev.cruller.backend.emit.value.ScalarArithmetic;
import dev.cruller.backend.emit.value.TermSum;
import dev.cruller.backend.emit.value.Vectors;
import dev.cruller.backend.hotspot.LaneOp;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.vectorize.PreparedFunction;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Element;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads and stores whose lanes may go anywhere in an object that has {@link dev.cruller.backend.exec.Cells}. */
public final class Gathers {
    private static final int LARGEST_PRIVATE = 16 << 10;

    private final EmitContext context;
    private final Vectors vectors;
    private final FrameAccess frame;
    private final EmittedValues values;
    private final BoundsChecks bounds;
    private final LaneSteps steps;
    private final ShortArrayAccess choices;

    Gathers(EmitContext context, EmittedValues values, BoundsChecks bounds, LaneSteps steps) {
        this.context = context;
        this.vectors = context.vectors();
        this.frame = context.frame();
        this.values = values;
        this.bounds = bounds;
        this.steps = steps;
        choices = new ShortArrayAccess(context, values, bounds);
    }

    /** Moves the private and local objects that gain by it into cells. The others stay where vectors are aligned. */
    public static void claimCells(EmitContext context, PreparedFunction function) {
        for (Block block : function.graph().order()) {
            for (Instruction instruction : block.instructions()) {
                int object = instruction.detail() instanceof Detail.Access ? BoundsChecks.number(instruction) : 0;
                int size = context.kernel().uses().cell(object);
                Variable variable = context.kernel().objects().get(object);
                if (size == 0 || (variable.space() == Space.PRIVATE && variable.size() > LARGEST_PRIVATE)) {
                    continue;
                }
                boolean uniform = function.divergence()
                        .isUniform(BoundsChecks.pointer(instruction).operand(1));
                boolean isPrivate = variable.space() == Space.PRIVATE;
                boolean scattered = !uniform
                        && !ShortArrayAccess.serve(context, instruction)
                        && (isPrivate || Spacing.of(instruction, function) == null);
                if ((scattered && context.vectors().canGather()) || (isPrivate && size < Integer.BYTES)) {
                    context.frame().claimCells(object, size);
                }
            }
        }
    }

    /** Null if the access cannot be made so. It may emit code for the test. */
    VectorAccess.@Nullable Way plan(Code code, Instruction instruction, @Nullable Mask mask) {
        Detail.Access access = (Detail.Access) instruction.detail();
        int object = BoundsChecks.number(instruction);
        TermSum offset = TermSum.of(BoundsChecks.pointer(instruction).operand(1), values.function.divergence());
        boolean chosen = ShortArrayAccess.serve(context, instruction);
        boolean able = instruction.op() == Op.LOAD ? vectors.canGather() : vectors.canScatter();
        if (!LaneOffsets.canSum(offset, values, context.lanes())
                || !(chosen || (able && (bounds.livesInCells(instruction) || claimsCopy(object, access))))) {
            return null;
        }
        boolean exact =
                values.range(BoundsChecks.pointer(instruction).operand(1)).fitsInt();
        LaneOffsets offsets = new LaneOffsets(vectors, values, steps);
        offsets.sum(code, offset, exact);
        // A misaligned offset turns into a great index.
        Expr turn =
                Exprs.literal(-Integer.numberOfTrailingZeros(access.element().size()));
        List<Expr> indices = Parts.compute(
                code,
                offsets.parts().size(),
                i -> vectors.binary(LaneOp.ROL, offsets.parts().get(i), turn));
        if (!((chosen || bounds.livesInCells(instruction)) && bounds.needsNoCheck(instruction, access.size()))) {
            Expr limit = limit(instruction, access);
            offsets.require(Mask.of(vectors, code, i -> vectors.compare(LaneOp.ULT, Type.I32, indices.get(i), limit)));
        }
        Code body = new Code();
        List<List<Expr>> loaded =
                chosen ? choices.emit(body, instruction, indices, mask) : move(body, instruction, indices, mask);
        return new VectorAccess.Way(offsets.test(code, mask), body, loaded, false);
    }

    private boolean claimsCopy(int object, Detail.Access access) {
        return context.kernel().uses().isTable(object)
                && !access.isVolatile()
                && frame.claimCells(object, access.element().size());
    }

    /** The first index at which the access would leave its object. A table without a copy has no cells. */
    private Expr limit(Instruction instruction, Detail.Access access) {
        int object = BoundsChecks.number(instruction);
        Expr cells = bounds.isInterleaved(instruction)
                ? Exprs.literal((int) ShortArrayAccess.elements(context, instruction))
                : frame.cellCount(object);
        Expr room = Exprs.plus(cells, Exprs.literal(1 - access.count()));
        Expr limit = ScalarArithmetic.compute(Op.MAX_S, Type.I32, Type.I32, List.of(room, Exprs.literal(0)));
        return frame.invariant("indices" + object + "/" + access.count(), vectors.broadcast(Type.I32, limit));
    }

    private List<List<Expr>> move(Code code, Instruction instruction, List<Expr> indices, @Nullable Mask mask) {
        Detail.Access access = (Detail.Access) instruction.detail();
        CheckedElements place =
                new CheckedElements(access.element(), frame.cells(BoundsChecks.number(instruction)), Exprs.literal(0));
        Expr scratch = frame.scratch(Type.I32);
        int start = frame.temporary(Type.I32, 0);
        for (int i = 0; i < indices.size(); i++) {
            Expr cells = bounds.isInterleaved(instruction)
                    ? interleave(code, instruction, indices.get(i), i)
                    : indices.get(i);
            Expr harmless = mask == null
                    ? cells
                    : vectors.blend(Type.I32, mask.part(i), cells, vectors.constant(Constant.i32(0)));
            code.add(vectors.intoArray(harmless, scratch, Exprs.literal(start + i * vectors.width(Type.I32))));
        }
        Type type = access.element().type();
        int width = vectors.width(type);
        if (bounds.livesInCells(instruction)) {
            code.add(ItemAccess.keepStoresApart(frame));
        }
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
                Expr cells = vectors.reinterpret(place.integer(), parts.get(i));
                code.add(vectors.scatter(
                        cells,
                        place.memory(),
                        offset,
                        scratch,
                        start + i * width,
                        mask == null ? null : mask.partFor(type, i)));
                code.add(ItemAccess.keepStoresApart(frame));
            }
        }
        return loaded;
    }

    private Expr interleave(Code code, Instruction instruction, Expr indices, int part) {
        Element element = ((Detail.Access) instruction.detail()).element();
        Expr first = bounds.place(code, instruction, element, Exprs.literal(0), Exprs.literal(0L), Exprs.literal(0))
                .position();
        Expr lanes = vectors.binary(LaneOp.ADD, vectors.broadcast(Type.I32, first), vectors.steps(Type.I32, part, 1));
        return vectors.binary(LaneOp.ADD, LaneOffsets.times(vectors, indices, context.lanes()), lanes);
    }
}
