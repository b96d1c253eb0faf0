package dev.cruller.backend.emit;

import dev.cruller.backend.analysis.IdLimits;
import dev.cruller.backend.analysis.Shape;
import dev.cruller.backend.arithmetic.Arithmetic;
import dev.cruller.backend.check.Monitor;
import dev.cruller.backend.emit.memory.Gathers;
import dev.cruller.backend.emit.value.EmitContext;
import dev.cruller.backend.emit.value.FrameAccess;
import dev.cruller.backend.emit.value.ItemPosition;
import dev.cruller.backend.emit.value.Mask;
import dev.cruller.backend.emit.value.Shuffles;
import dev.cruller.backend.emit.value.Vectors;
import dev.cruller.backend.exec.Executable;
import dev.cruller.backend.exec.Frame;
import dev.cruller.backend.exec.RegionCode;
import dev.cruller.backend.exec.ShuffledItemOrder;
import dev.cruller.backend.hotspot.Internals;
import dev.cruller.backend.hotspot.LaneOp;
import dev.cruller.backend.hotspot.VectorIntrinsic;
import dev.cruller.backend.jvm.Assembler;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.jvm.JumpTarget;
import dev.cruller.backend.jvm.Local;
import dev.cruller.backend.jvm.Routine;
import dev.cruller.backend.jvm.Stmt;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.lower.LoweredKernel;
import dev.cruller.backend.pipeline.Pipeline;
import dev.cruller.backend.vectorize.PreparedFunction;
import dev.cruller.ir.Element;
import dev.cruller.ir.Function;
import dev.cruller.ir.Type;
import java.lang.classfile.Opcode;
import java.lang.constant.ConstantDescs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The making of one kind of code for one kernel. */
public final class Emission {
    /** How many versions of a function are made for the shapes of its arguments, before one serves the rest. */
    private static final int MOST_VERSIONS = 4;

    private static final int MOST_IN_ROOMY_METHODS = 1000;

    /**
     * What vector code is made for.
     *
     * @param bits the size of the processor's vectors
     * @param lanes the work-items that run together, a multiple of the ints in one vector
     * @param ragged whether a row of work-items may end inside the lanes
     * @param tile no local id reaches this
     */
    public record Form(int bits, int lanes, boolean ragged, Extent tile) {}

    /** A version of a called function. */
    record Callee(Routine routine, List<Shape> parameters, boolean isMasked) {}

    final LoweredKernel kernel;
    final int lanes;
    final Vectors vectors;
    final FrameAccess frame;
    final EmitContext context;

    private final IdLimits limits;

    private final boolean ragged;
    private final Pipeline pipeline;
    private final Map<Function, List<Callee>> callees = new HashMap<>();
    private final List<Routine> helpers = new ArrayList<>();

    private Emission(LoweredKernel kernel, @Nullable Form form, Pipeline pipeline, boolean direct) {
        this.kernel = kernel;
        this.pipeline = pipeline;
        lanes = form == null ? 1 : form.lanes();
        ragged = form != null && form.ragged();
        limits = form == null ? IdLimits.NONE : limits(form, kernel.facts().limits());
        vectors = new Vectors(form == null ? Integer.SIZE : form.bits(), lanes, direct);
        frame = new FrameAccess(lanes, vectors, kernel, direct);
        context = new EmitContext(kernel, lanes, vectors, frame, new Shuffles(vectors, frame));
    }

    /** The lanes past the end of a row have ids too. */
    private static IdLimits limits(Form form, IdLimits ofItems) {
        Extent global = ofItems.global();
        Extent local = form.tile();
        return new IdLimits(
                new Extent(global.x() + (form.ragged() ? form.lanes() : 0), global.y(), global.z()),
                new Extent(Math.ceilDiv(local.x(), form.lanes()) * form.lanes(), local.y(), local.z()),
                ofItems.groups());
    }

    /** Makes vector code of the given form, or scalar code if there is none. Direct code uses HotSpot's {@link Internals}. */
    public static Executable compile(LoweredKernel kernel, @Nullable Form form, Pipeline pipeline, boolean direct) {
        return new Emission(kernel, form, pipeline, direct && (form == null || VectorIntrinsic.areKnown()))
                .compile(false);
    }

    /** Makes scalar code that takes the work-items in the order of the frame's {@link ShuffledItemOrder}. */
    public static Executable compileShuffled(LoweredKernel kernel, Pipeline pipeline) {
        return new Emission(kernel, null, pipeline, false).compile(true);
    }

    private Executable compile(boolean shuffled) {
        List<PreparedFunction> prepared = new ArrayList<>();
        for (Function region : kernel.regions().functions()) {
            PreparedFunction plain = prepare(region, List.of());
            // Narrower vectors have no species for their share of bytes.
            prepared.add(vectors.canMove(Element.U8) && !ragged ? plain.packed(kernel.objects()) : plain);
            if (lanes > 1) {
                Gathers.claimCells(context, prepared.getLast());
            }
        }
        List<Routine> regions = new ArrayList<>();
        for (PreparedFunction region : prepared) {
            Code code = shuffled ? forEachShuffledItem(region) : forEachItem(region);
            regions.add(new Routine("region" + regions.size(), code.statements()));
        }
        String name = "cruller." + (lanes == 1 ? "scalar." : "vector.")
                + identifier(kernel.signature().name());
        Assembler assembler =
                new Assembler(name, frame.frame, frame, List.of(Frame.class, Arithmetic.class, Monitor.class), style());

        return frame.executable(kernel, assembler.assemble(RegionCode.class, regions, helpers));
    }

    private Assembler.Style style() {
        if (frame.direct) {
            return lanes > 1 ? Assembler.Style.INTRINSICS : Assembler.Style.RAW_MEMORY;
        }
        boolean roomy = lanes > 1 && kernel.size() * vectors.parts(Type.I32) <= MOST_IN_ROOMY_METHODS;
        return roomy ? Assembler.Style.ROOMY : Assembler.Style.PUBLIC;
    }

    private static String identifier(String name) {
        StringBuilder result = new StringBuilder();
        for (int i = 0; i < Math.min(name.length(), 200); i++) {
            result.append(Character.isLetterOrDigit(name.charAt(i)) ? name.charAt(i) : '_');
        }
        return result.toString();
    }

    private PreparedFunction prepare(Function function, List<Shape> parameters) {
        return pipeline.prepare(function, parameters, kernel, limits, lanes);
    }

    private Code forEachItem(PreparedFunction region) {
        Code code = new Code();
        Local y = code.variable(Exprs.literal(0));
        Local z = code.variable(Exprs.literal(0));
        Local rowSlot = code.variable(Exprs.literal(0));
        JumpTarget nextRow = new JumpTarget();
        Code row = code.repeat(nextRow);
        row.add(new Stmt.Put(frame.intField("y"), y));
        row.add(new Stmt.Put(frame.intField("z"), z));
        Local x = row.variable(Exprs.literal(0));
        JumpTarget nextItem = new JumpTarget();
        Code item = row.repeat(nextItem);
        item.add(new Stmt.Put(frame.intField("x"), x));
        Expr slot = kernel.regions().overlapItems() ? item.variable(Exprs.plus(rowSlot, x)) : Exprs.literal(0);
        new ControlFlow(this, region, new ItemPosition(List.of(x, y, z), slot))
                .emitRegion(item, ragged ? restOfRow(item, x) : null);
        advance(item, x, lanes, "width", nextItem);
        row.set(rowSlot, Exprs.plus(rowSlot, frame.fixedInt("pitch")));
        advance(row, y, 1, "height", nextRow);
        row.set(y, Exprs.literal(0));
        advance(row, z, 1, "depth", nextRow);
        return code;
    }

    private Code forEachShuffledItem(PreparedFunction region) {
        Code code = new Code();
        JumpTarget again = new JumpTarget();
        Code turn = code.repeat(again);
        Expr order = Exprs.field(frame.frame, "itemOrder", Exprs.describe(ShuffledItemOrder.class));
        Local left = turn.variable(Exprs.perform("draw", ConstantDescs.CD_int, order));
        List<Expr> id = new ArrayList<>();
        for (String axis : List.of("x", "y", "z")) {
            id.add(turn.variable(frame.intField(axis)));
        }
        Expr slot = turn.variable(Exprs.call("slot", ConstantDescs.CD_int, frame.frame));
        new ControlFlow(this, region, new ItemPosition(id, slot)).emitRegion(turn, null);
        turn.when(Exprs.compare(Opcode.IFNE, left)).jump(again);
        return code;
    }

    private Mask restOfRow(Code code, Expr x) {
        Expr rest = code.variable(vectors.broadcast(Type.I32, Exprs.apply(Opcode.ISUB, frame.fixedInt("width"), x)));
        return Mask.of(
                vectors, code, part -> vectors.compare(LaneOp.LT, Type.I32, vectors.steps(Type.I32, part, 1), rest));
    }

    private void advance(Code code, Local counter, int step, String limit, JumpTarget again) {
        code.set(counter, Exprs.plus(counter, Exprs.literal(step)));
        code.when(Exprs.compare(Opcode.IF_ICMPLT, counter, frame.fixedInt(limit)))
                .jump(again);
    }

    Callee callee(Function function, List<Shape> shapes, boolean isMasked) {
        List<Callee> versions = callees.computeIfAbsent(function, _ -> new ArrayList<>());
        boolean general = versions.size() >= MOST_VERSIONS;
        List<Shape> parameters = general ? Collections.nCopies(shapes.size(), Shape.VARYING) : shapes;
        for (Callee version : versions) {
            if (version.isMasked() == (isMasked || general)
                    && version.parameters().equals(parameters)) {
                return version;
            }
        }
        Code code = new Code();
        Routine routine = new Routine(identifier(function.name()) + "_" + helpers.size(), code.statements());
        Callee version = new Callee(routine, parameters, isMasked || general);
        helpers.add(routine);
        versions.add(version);
        Expr slot = frame.invariant("slot", Exprs.call("slot", ConstantDescs.CD_int, frame.frame));
        ItemPosition item =
                new ItemPosition(List.of(frame.fixedInt("x"), frame.fixedInt("y"), frame.fixedInt("z")), slot);
        new ControlFlow(this, prepare(function, parameters), item).emitCallee(code, version.isMasked());
        return version;
    }
}
