package dev.cruller.backend.instrument;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.footprint.RaceProof;
import dev.cruller.backend.footprint.Sketcher;
import dev.cruller.backend.launch.Launch;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Variable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells which accesses of a kernel the race check must see, because a {@link RaceProof} does not clear them. */
final class RacingAccesses {
    /** Barriers do not order an async copy, so a kernel that has one is all one phase. */
    private static final BitSet ONE_PHASE = BitSet.valueOf(new long[] {1});

    /** Making a kernel's code again costs far more than hooks that are not needed, if it has this many instructions. */
    private static final int LARGE = 400;

    private static final int INSTRUCTIONS_FOR_A_SPARE_HOOK = 25;

    private final ObjectTable objects;
    private final CheckPlan plan;
    private final MemorySurvey survey;
    private final RaceProof proof;
    private final Map<Instruction, Integer> reads = new HashMap<>();
    private final Map<Instruction, Integer> writes = new HashMap<>();
    private final BitSet global = new BitSet();
    private final BitSet racing = new BitSet();

    /** The functions must have no hooks yet, and the kernel is the first. */
    RacingAccesses(List<Function> functions, ObjectTable objects, CheckPlan plan, MemorySurvey survey, Launch launch) {
        this.objects = objects;
        this.plan = plan;
        this.survey = survey;
        proof = new RaceProof(survey.copiesAsynchronously());
        if (plan.findsRaces()) {
            addAll(functions.getFirst(), functions.subList(1, functions.size()));
            proof.finish();
            if (plan.watchesFamily()) {
                // The proof knows nothing of other launches.
                racing.or(global);
            } else if (!survey.handsOver()
                    && size(functions) >= Math.max(LARGE, INSTRUCTIONS_FOR_A_SPARE_HOOK * global.cardinality())) {
                racing.or(global);
                plan.noteEveryGlobalHooked();
            }
            racing.or(plan.takeAsOnlyRacing(proof, launch, racing));
        }
    }

    private static int size(List<Function> functions) {
        int size = 0;
        for (Function function : functions) {
            for (Block block : function.blocks()) {
                size += block.instructions().size();
            }
        }
        return size;
    }

    boolean isEmpty() {
        return racing.isEmpty();
    }

    boolean hasRead(Instruction access) {
        return reads.get(access) instanceof Integer number && racing.get(number);
    }

    boolean hasWrite(Instruction access) {
        return writes.get(access) instanceof Integer number && racing.get(number);
    }

    private void addAll(Function kernel, List<Function> callees) {
        Graph graph = new Graph(kernel);
        Phases phases = new Phases(graph);
        Sketcher sketcher = new Sketcher(proof.sketch(), graph, objects);
        Set<Instruction> ownReads = OwnReads.of(kernel, callees, objects);
        for (Block block : graph.order()) {
            BitSet current = phases.atEntry(block);
            for (Instruction instruction : block.instructions()) {
                current = phases.after(instruction, current);
                add(instruction, current, ownReads, sketcher);
            }
        }
        for (Function callee : callees) {
            Set<Instruction> calleesOwn = OwnReads.of(callee, callees, objects);
            for (Block block : callee.blocks()) {
                block.instructions().forEach(instruction -> add(instruction, phases.ofCalls(), calleesOwn, null));
            }
        }
    }

    private void add(Instruction instruction, BitSet phases, Set<Instruction> ownReads, @Nullable Sketcher sketcher) {
        AccessedBytes read = AccessedBytes.read(instruction, objects);
        AccessedBytes written = AccessedBytes.written(instruction, objects);
        if (written != null && survey.isShared(written)) {
            writes.put(instruction, add(instruction, written, true, phases, sketcher));
        }
        if (read != null
                && (written == null || instruction.op() == Op.COPY)
                && survey.isShared(read)
                && !ownReads.contains(instruction)) {
            reads.put(instruction, add(instruction, read, false, phases, sketcher));
        }
    }

    private int add(
            Instruction instruction, AccessedBytes bytes, boolean writes, BitSet phases, @Nullable Sketcher sketcher) {
        // Atomics whose scopes may be too narrow are compared with each other, as plain accesses are.
        boolean isAtomic = !plan.hasNarrowAtomics()
                && (instruction.op() == Op.ATOMIC
                        || (!writes && instruction.detail() instanceof Detail.Access access && access.isVolatile()));
        Variable known = bytes.known();
        RaceProof.Traits traits = new RaceProof.Traits(
                known == null ? -1 : objects.number(known),
                known == null ? -1 : objects.parameterOf(known),
                bytes.mayBe(Space.LOCAL),
                bytes.space() != Space.LOCAL,
                writes,
                isAtomic,
                survey.copiesAsynchronously() ? ONE_PHASE : phases);
        int number =
                sketcher != null && known != null && survey.isWritten(known) && bytes.size() instanceof Constant size
                        ? place(traits, sketcher, instruction.block(), bytes, size.bits())
                        : proof.add(traits);
        global.set(number, traits.mayBeGlobal());
        return number;
    }

    /** The offset comes first, since a scope bounds only the loops that terms count. */
    private int place(RaceProof.Traits traits, Sketcher sketcher, Block block, AccessedBytes bytes, long size) {
        int offset = sketcher.term(bytes.offset());
        return proof.add(traits, sketcher.scope(block), offset, size);
    }
}
