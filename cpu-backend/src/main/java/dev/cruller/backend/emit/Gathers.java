package dev.cruller.backend.emit;

import dev.cruller.backend.flow.Interval;
import dev.cruller.backend.flow.Shape;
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
import java.lang.classfile.Opcode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Loads and stores whose lanes may go anywhere in an object that has {@link dev.cruller.backend.exec.Cells}. */
final class Gathers {
    /** Offsets are summed in 32 bits, so each of a few terms must stay below this. */
    private static final int GREATEST_TERM = 1 << 27;

    private static final int MOST_TERMS = 12;
    private static final int MOST_CHOICES = 8;
    private static final int LARGEST_PRIVATE = 16 << 10;

    private final Emission emission;
    private final Vectors vectors;
    private final FrameAccess frame;
    private final Values values;
    private final Bounds bounds;
    private final LaneSteps steps;

    Gathers(Emission emission, Values values, Bounds bounds, LaneSteps steps) {
        this.emission = emission;
        this.vectors = emission.vectors;
        this.frame = emission.frame;
        this.values = values;
        this.bounds = bounds;
        this.steps = steps;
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
                        && !isChosen(emission, instruction)
                        && (isPrivate || Spacing.of(instruction, function) == null);
                if ((scattered && emission.vectors.canGather()) || (isPrivate && size < Integer.BYTES)) {
                    emission.frame.claimCells(object, size);
                }
            }
        }
    }

    /** Whether the access goes to a private array so short that trying each element beats a gather or scatter. */
    private static boolean isChosen(Emission emission, Instruction instruction) {
        Detail.Access access = (Detail.Access) instruction.detail();
        int object = Bounds.number(instruction);
        return emission.kernel.uses().column(object) != 0
                && access.count() == 1
                && elements(emission, instruction) <= MOST_CHOICES;
    }

    private static long elements(Emission emission, Instruction instruction) {
        return emission.kernel.objects().get(Bounds.number(instruction)).size()
                / ((Detail.Access) instruction.detail()).element().size();
    }

    /** Null if the access cannot be made so. It may emit code for the test. */
    VectorAccess.@Nullable Way plan(Code code, Instruction instruction, @Nullable Mask mask) {
        Detail.Access access = (Detail.Access) instruction.detail();
        int object = Bounds.number(instruction);
        Sum offset = Sum.of(Bounds.pointer(instruction).operand(1), values.function.divergence());
        boolean chosen = isChosen(emission, instruction);
        boolean able = instruction.op() == Op.LOAD ? vectors.canGather() : vectors.canScatter();
        if (!isSummable(offset)
                || !(chosen || (able && (bounds.livesInCells(instruction) || claimsCopy(object, access))))) {
            return null;
        }
        boolean exact = values.range(Bounds.pointer(instruction).operand(1)).fitsInt();
        Offsets offsets = sum(code, offset, exact);
        // A misaligned offset turns into a great index.
        Expr turn =
                Exprs.literal(-Integer.numberOfTrailingZeros(access.element().size()));
        List<Expr> indices =
                Parts.compute(code, offsets.parts.size(), i -> Vectors.binary("ROL", offsets.parts.get(i), turn));
        if (!((chosen || bounds.livesInCells(instruction)) && bounds.isProven(instruction, access.size()))) {
            Expr limit = limit(instruction, access);
            offsets.require(Mask.of(vectors, code, i -> vectors.compare("ULT", Type.I32, indices.get(i), limit)));
        }
        Code body = new Code();
        List<List<Expr>> loaded =
                chosen ? choose(body, instruction, indices, mask) : move(body, instruction, indices, mask);
        return new VectorAccess.Way(offsets.test(code, mask), body, loaded, false);
    }

    private boolean claimsCopy(int object, Detail.Access access) {
        return emission.kernel.uses().isTable(object)
                && !access.isVolatile()
                && frame.claimCells(object, access.element().size());
    }

    private boolean isSummable(Sum offset) {
        for (Sum.Term term : offset.terms()) {
            long stride = values.shape(term.value()).stride();
            if (!new Interval(term.scale(), term.scale()).within(-GREATEST_TERM, GREATEST_TERM)
                    || !new Interval(stride, stride).within(-GREATEST_TERM, GREATEST_TERM)
                    || Math.abs(stride * term.scale()) > GREATEST_TERM / emission.lanes
                    || term.scale() == 0) {
                return false;
            }
        }
        return offset.terms().size() <= MOST_TERMS;
    }

    /** The offsets of the lanes in 32 bits, and what must hold for those to be right. */
    private final class Offsets {
        List<Expr> parts = List.of();
        Expr scalarTest = Exprs.literal(1);
        final List<Mask> laneTests = new ArrayList<>();

        void add(Code code, IntFunction<Expr> term) {
            List<Expr> before = parts;
            parts = Parts.compute(
                    code,
                    vectors.parts(Type.I32),
                    i -> before.isEmpty() ? term.apply(i) : Vectors.binary("ADD", before.get(i), term.apply(i)));
        }

        void require(Mask holds) {
            laneTests.add(holds);
        }

        Expr test(Code code, @Nullable Mask active) {
            if (laneTests.isEmpty()) {
                return scalarTest;
            }
            Mask all = Mask.of(vectors, code, i -> {
                Expr holds = laneTests.getFirst().part(i);
                for (Mask other : laneTests.subList(1, laneTests.size())) {
                    holds = Vectors.logic("and", holds, other.part(i));
                }
                return active == null ? holds : Vectors.logic("andNot", active.part(i), holds);
            });
            return Exprs.and(scalarTest, active == null ? all.all() : Exprs.compare(Opcode.IFEQ, all.any()));
        }
    }

    private Offsets sum(Code code, Sum offset, boolean exact) {
        Offsets offsets = new Offsets();
        Expr start = Exprs.literal(0L);
        long stride = 0;
        for (Sum.Term term : offset.terms()) {
            Shape shape = values.shape(term.value());
            if (shape.isAffine()) {
                Expr first = values.scalar(term.value());
                start = Exprs.plus(start, term.at(first));
                stride += shape.stride() * term.scale();
                offsets.scalarTest = Exprs.and(offsets.scalarTest, steps.staysUnwrapped(term, first, shape.stride()));
            } else {
                addVarying(code, offsets, term, exact);
            }
        }
        if (!Exprs.isLiteral(start, 0)) {
            Expr wide = code.keep(start);
            Expr each = code.variable(vectors.broadcast(Type.I32, Exprs.toInt(wide)));
            offsets.add(code, _ -> each);
            Expr small = Scalars.compare(
                    Op.LT_U,
                    Type.I64,
                    Exprs.plus(wide, Exprs.literal((long) GREATEST_TERM)),
                    Exprs.literal(2L * GREATEST_TERM));
            offsets.scalarTest = exact ? offsets.scalarTest : Exprs.and(offsets.scalarTest, small);
        }
        long apart = stride;
        if (apart != 0 || offsets.parts.isEmpty()) {
            offsets.add(code, i -> vectors.steps(Type.I32, i, apart));
        }
        return offsets;
    }

    private void addVarying(Code code, Offsets offsets, Sum.Term term, boolean exact) {
        Type type = term.value().type();
        List<Expr> parts = values.parts(term.value());
        long greatest = GREATEST_TERM / Math.abs(term.scale());
        long least = term.widening() == Sum.Widening.UNSIGNED ? 0 : -greatest;
        if (!exact && !values.range(term.value()).within(least, greatest)) {
            List<Expr> small = new ArrayList<>();
            for (Expr part : parts) {
                Expr raised =
                        least == 0 ? part : Vectors.binary("SUB", part, vectors.constant(new Constant(type, least)));
                small.add(vectors.compare("ULE", type, raised, vectors.constant(new Constant(type, greatest - least))));
            }
            offsets.require(type.isWide() ? Mask.ofWide(vectors, code, small) : Mask.of(vectors, code, small::get));
        }
        List<Expr> ints = type.isWide() ? Parts.narrow(vectors, code, "L2I", Type.I32, parts) : parts;
        offsets.add(code, i -> times(ints.get(i), (int) term.scale()));
    }

    private Expr times(Expr ints, int factor) {
        return factor == 1
                ? ints
                : Integer.bitCount(factor) == 1
                        ? Vectors.binary("LSHL", ints, Exprs.literal(Integer.numberOfTrailingZeros(factor)))
                        : Vectors.binary("MUL", ints, vectors.constant(Constant.i32(factor)));
    }

    /** The first index at which the access would leave its object. A table without a copy has no cells. */
    private Expr limit(Instruction instruction, Detail.Access access) {
        int object = Bounds.number(instruction);
        Expr cells = bounds.isInterleaved(instruction)
                ? Exprs.literal((int) elements(emission, instruction))
                : frame.cellCount(object);
        Expr room = Exprs.plus(cells, Exprs.literal(1 - access.count()));
        Expr limit = Scalars.compute(Op.MAX_S, Type.I32, Type.I32, List.of(room, Exprs.literal(0)));
        return frame.invariant("indices" + object + "/" + access.count(), vectors.broadcast(Type.I32, limit));
    }

    private List<List<Expr>> choose(Code code, Instruction instruction, List<Expr> indices, @Nullable Mask mask) {
        Element element = ((Detail.Access) instruction.detail()).element();
        Type type = element.type();
        Place place = bounds.place(
                code,
                instruction,
                element,
                frame.segment(Bounds.number(instruction)),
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
        return Vectors.binary("ADD", times(indices, emission.lanes), lanes);
    }
}
